//! What the rules know of the move that they are playing.

use super::TurnBased;
use crate::{MatchTime, Random, Refusal, Seat};

/// What the rules may use besides the state: the time, and chance.
#[derive(Debug)]
pub struct Turn {
    now: MatchTime,
    pub(super) random: Random,
    pub(super) used_chance: bool,
}

impl Turn {
    /// One for calling a game's rules directly, in a test or in a bot's search.
    ///
    /// ```
    /// # use parlor_sdk::{MatchTime, Random, turns::Turn};
    /// let mut turn = Turn::new(MatchTime(500), Random::from_number(1));
    /// let deadline = turn.now() + 30_000;
    /// let die = turn.random().range(1..7);
    /// assert!(deadline == MatchTime(30_500) && die <= 6);
    /// ```
    pub fn new(now: MatchTime, random: Random) -> Self {
        Self { now, random, used_chance: false }
    }

    /// The present.
    pub fn now(&self) -> MatchTime {
        self.now
    }

    /// The match's generator. A move that asks for it is not shown until the referee has made it.
    pub fn random(&mut self) -> &mut Random {
        self.used_chance = true;
        &mut self.random
    }

    /// The state after a move. The referee and the screen both go through here.
    pub(super) fn after<T: TurnBased>(&mut self, state: &T, seat: Seat, chosen: T::Move) -> Result<T, Refusal> {
        if !state.awaits(seat) {
            return Err("It is not your move.".into());
        }
        let mut next = state.clone();
        next.play(seat, chosen, self)?;
        Ok(next)
    }
}
