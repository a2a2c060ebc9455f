//! What the rules know of the move that they are playing.

use std::fmt::Display;

use super::log::{Entry, LogLine};
use super::{TimeControl, TurnBased};
use crate::{MatchTime, Random, Refusal, Seat};

/// What the rules may use besides the state: the time, chance, the clocks and the game log.
#[derive(Debug)]
pub struct Turn {
    now: MatchTime,
    pub(super) stamp: MatchTime,
    pub(super) random: Random,
    pub(super) used_chance: bool,
    /// The lines that it has added. A search keeps none, and so formats none.
    pub(super) log: Option<Vec<Entry>>,
    pub(super) time_control: Option<TimeControl>,
}

impl Turn {
    /// One for calling a game's rules directly, in a test or in a bot's search.
    ///
    /// ```
    /// # use parlor_sdk::{MatchTime, Random, turns::Turn};
    /// let mut turn = Turn::new(MatchTime(500), Random::from_number(1));
    /// let deadline = turn.now() + 30_000;
    /// let die = turn.roll(6);
    /// assert!(deadline == MatchTime(30_500) && (1..=6).contains(&die));
    /// ```
    pub fn new(now: MatchTime, random: Random) -> Self {
        Self { now, stamp: now, random, used_chance: false, log: None, time_control: None }
    }

    pub(super) fn logged(now: MatchTime, random: Random) -> Self {
        Self { log: Some(Vec::new()), ..Self::new(now, random) }
    }

    /// The present.
    pub fn now(&self) -> MatchTime {
        self.now
    }

    /// When the player made the move. That is before the present by their lag.
    pub fn stamp(&self) -> MatchTime {
        self.stamp
    }

    /// The match's generator. A move that asks for it is not shown until the referee has made it.
    pub fn random(&mut self) -> &mut Random {
        self.used_chance = true;
        &mut self.random
    }

    /// Rolls a die: a number from 1 to `sides`.
    pub fn roll(&mut self, sides: u8) -> u8 {
        self.random().index(sides.into()) as u8 + 1
    }

    /// Gives every seat a clock with this time on it. A clock runs while its seat is awaited, and
    /// [`Scene::clock`](super::Scene::clock) shows it. A correspondence match has no clocks.
    pub fn start_clocks(&mut self, control: TimeControl) {
        self.time_control = Some(control);
    }

    /// Adds a line to the game log, which everyone reads. With a seat, its player's nick goes before the text.
    pub fn log(&mut self, seat: impl Into<Option<Seat>>, text: impl Display) {
        if let Some(log) = &mut self.log {
            log.push(Entry { line: LogLine { seat: seat.into(), text: text.to_string() }, secret: None });
        }
    }

    /// Adds a line of which only its seat is sent `secret`, as `draws the queen`. The others read `public`, as
    /// `draws a card`.
    pub fn log_secret(&mut self, seat: Seat, secret: impl Display, public: impl Display) {
        if let Some(log) = &mut self.log {
            let line = LogLine { seat: Some(seat), text: public.to_string() };
            log.push(Entry { line, secret: Some(secret.to_string()) });
        }
    }

    /// The state after a move. The referee and the screen both go through here.
    pub(super) fn after<T: TurnBased>(&mut self, state: &T, seat: Seat, chosen: T::Move) -> Result<T, Refusal> {
        if !state.awaits(seat) && !state.allows_out_of_turn(seat, &chosen) {
            return Err("It is not your move.".into());
        }
        let mut next = state.clone();
        next.play(seat, chosen, self)?;
        Ok(next)
    }
}
