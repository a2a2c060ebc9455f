//! The rules, which the referee, the screen and the bot all run.

use std::f32::consts::TAU;

use parlor_sdk::{MatchTime, Random, Refusal, Seat};
use serde::{Deserialize, Serialize};

pub const WIDTH: f32 = 800.0;
pub const HEIGHT: f32 = 520.0;
pub const NET_RADIUS: f32 = 36.0;
pub const START: MatchTime = MatchTime(3_000);
pub const END: MatchTime = MatchTime(33_000);
/// Milliseconds from one swing of a net to the next, at the least.
pub const RECOVERY: u64 = 500;
const FIREFLIES: usize = 72;
/// Milliseconds from one firefly's lighting up to the next one's.
const INTERVAL: u64 = 400;
const LIFETIME: u64 = 4_500;
/// How far a firefly strays from its home.
const RANGE: f32 = 90.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    pub seat: Seat,
    pub place: Point,
    pub at: MatchTime,
}

/// Its place is a function of time, so nothing is sent while it flies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Firefly {
    home: Point,
    /// Loops a second, along each axis.
    pace: Point,
    lit: MatchTime,
    pub caught: Option<Swing>,
}

impl Firefly {
    fn new(lit: MatchTime, random: &mut Random) -> Self {
        let mut between = |low: f32, high: f32| low + (high - low) * random.fraction() as f32;
        let home = Point { x: between(RANGE, WIDTH - RANGE), y: between(RANGE, HEIGHT - RANGE) };
        Self { home, pace: Point { x: between(0.15, 0.4), y: between(0.15, 0.4) }, lit, caught: None }
    }

    /// How much of its life has passed, from 0 to 1, while it is lit and free.
    pub fn age(&self, time: MatchTime) -> Option<f32> {
        let free = self.caught.is_none_or(|swing| time < swing.at);
        (free && (self.lit..END.min(self.lit + LIFETIME)).contains(&time))
            .then(|| time.since(self.lit) as f32 / LIFETIME as f32)
    }

    pub fn place(&self, time: MatchTime) -> Point {
        let stray = |pace: f32| RANGE * (TAU * pace * time.0 as f32 / 1_000.0).sin();
        Point { x: self.home.x + stray(self.pace.x), y: self.home.y + stray(self.pace.y) }
    }
}

/// The state of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Meadow {
    pub fireflies: Vec<Firefly>,
    /// Each seat's latest swing.
    pub swings: Vec<Option<Swing>>,
}

impl Meadow {
    pub fn new(seats: usize, random: &mut Random) -> Self {
        let fireflies = (0..FIREFLIES as u64).map(|index| Firefly::new(START + index * INTERVAL, random)).collect();
        Self { fireflies, swings: vec![None; seats] }
    }

    /// When a seat can next swing.
    pub fn ready_at(&self, seat: Seat) -> MatchTime {
        self.swings.get(seat.index()).copied().flatten().map_or(START, |last| last.at + RECOVERY)
    }

    pub fn check(&self, Swing { seat, place, at }: Swing) -> Result<(), Refusal> {
        if !(START..END).contains(&at) || seat.index() >= self.swings.len() {
            Err("The hunt is not on.".into())
        } else if at < self.ready_at(seat) {
            Err("Your net is not ready.".into())
        } else if !(0.0..=WIDTH).contains(&place.x) || !(0.0..=HEIGHT).contains(&place.y) {
            Err(format!("The meadow is {WIDTH} wide and {HEIGHT} high.").into())
        } else {
            Ok(())
        }
    }

    /// Makes a swing that has passed the [`check`](Self::check). It takes any firefly that was free at its stamp, even
    /// from a later swing that was heard of first.
    pub fn swing(&mut self, swing: Swing) {
        self.swings[swing.seat.index()] = Some(swing);
        for firefly in self.fireflies.iter_mut().filter(|firefly| firefly.age(swing.at).is_some()) {
            let place = firefly.place(swing.at);
            if (place.x - swing.place.x).hypot(place.y - swing.place.y) <= NET_RADIUS {
                firefly.caught = Some(swing);
            }
        }
    }

    pub fn score(&self, seat: Seat) -> usize {
        self.fireflies.iter().filter(|firefly| firefly.caught.is_some_and(|swing| swing.seat == seat)).count()
    }
}
