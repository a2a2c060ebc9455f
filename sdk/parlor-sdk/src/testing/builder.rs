//! Sets a test match up.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use super::Match;
use super::channel::Lag;
use crate::contract::bindings::exports::parlor::game1_0_0::about::Manifest;
use crate::contract::bindings::exports::parlor::game1_1_0::staging::Conditions;
use crate::{Game, Seat};

/// How a [`Match`] begins. Unless told otherwise it has seed 0, the fewest seats that the game allows, a person in
/// each of them, the default options and settings, no lag, and a frame every 16 ms.
#[must_use]
pub struct MatchBuilder<G> {
    pub(super) manifest: Manifest,
    pub(super) seed: u64,
    pub(super) seats: usize,
    pub(super) options: String,
    pub(super) settings: BTreeMap<Seat, String>,
    pub(super) bots: BTreeMap<Seat, u8>,
    pub(super) conditions: Conditions,
    pub(super) days_per_move: Option<u32>,
    pub(super) lag: Lag,
    pub(super) frame_interval: u64,
    pub(super) restores_at_every_event: bool,
    game: PhantomData<G>,
}

impl<G: Game> MatchBuilder<G> {
    pub(super) fn new() -> Self {
        let manifest = G::manifest().core;
        Self {
            seed: 0,
            seats: manifest.min_seats.into(),
            options: "{}".into(),
            settings: BTreeMap::new(),
            bots: BTreeMap::new(),
            conditions: Conditions { language: "en".into(), touch: false, rated: false, width: 800.0, height: 600.0 },
            days_per_move: None,
            lag: Lag::default(),
            frame_interval: 16,
            restores_at_every_event: false,
            manifest,
            game: PhantomData,
        }
    }

    /// Decides the referee's seed, the bots' seeds and the jitter.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many seats are taken at the start. Their nicks are `Player 1`, `Player 2` and so on.
    pub fn seats(self, seats: usize) -> Self {
        Self { seats, ..self }
    }

    /// The room's options, as a JSON object. Defaults are filled in, and only the referee gets the secret ones.
    pub fn options(self, json: impl Into<String>) -> Self {
        Self { options: json.into(), ..self }
    }

    /// A player's settings, as a JSON object. Defaults are filled in.
    pub fn settings(mut self, seat: Seat, json: impl Into<String>) -> Self {
        self.settings.insert(seat, json.into());
        self
    }

    /// Gives a seat to the game's bot, at an index into its levels. A bot has no lag and no screen.
    pub fn bot(mut self, seat: Seat, level: u8) -> Self {
        self.bots.insert(seat, level);
        self
    }

    /// Every person's language, in place of `en`.
    pub fn language(mut self, tag: &str) -> Self {
        self.conditions.language = tag.into();
        self
    }

    /// Every person uses a phone that is held upright, in place of a mouse and 800 by 600 pixels.
    pub fn phone(mut self) -> Self {
        self.conditions = Conditions { touch: true, width: 390.0, height: 680.0, ..self.conditions };
        self
    }

    /// Tells the screens that the match is rated.
    pub fn rated(mut self) -> Self {
        self.conditions.rated = true;
        self
    }

    /// Tells the game that it is played over days.
    pub fn days_per_move(self, days: u32) -> Self {
        Self { days_per_move: Some(days), ..self }
    }

    /// Every person's lag, in milliseconds. Each way takes half of `round_trip`, and up to `jitter` more.
    pub fn lag(self, round_trip: u64, jitter: u64) -> Self {
        Self { lag: Lag { round_trip, jitter }, ..self }
    }

    /// Replaces the manifest's rewind window.
    pub fn rewind(mut self, millis: u32) -> Self {
        self.manifest.rewind = millis;
        self
    }

    /// The milliseconds from one frame of a screen to the next.
    pub fn frame_interval(self, millis: u64) -> Self {
        Self { frame_interval: millis, ..self }
    }

    /// Replaces the referee, before every event, with one restored from its snapshot. Nothing should change.
    pub fn restore_at_every_event(self) -> Self {
        Self { restores_at_every_event: true, ..self }
    }

    /// Starts the match at time 0, or says what the manifest or the referee has against it.
    pub fn start(self) -> Result<Match<G>, String> {
        let Manifest { min_seats, max_seats, bot_levels, .. } = &self.manifest;
        if !(usize::from(*min_seats)..=usize::from(*max_seats)).contains(&self.seats) {
            return Err(format!("the game has {min_seats} to {max_seats} seats, not {}", self.seats));
        }
        if let Some(level) = self.bots.values().find(|&&level| usize::from(level) >= bot_levels.len()) {
            return Err(format!("the game has no bot of level {level}"));
        }
        if self.days_per_move.is_some() && G::manifest().extras.days_option.is_none() {
            return Err("the game does not allow correspondence play".into());
        }
        Match::start(self)
    }
}
