//! The referee of a turn-based game.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Departure, Turn, TurnBased, Update, secret};
use crate::contract::to_json;
use crate::{Audience, MatchTime, Outcome, Random, Referee, Refusal, Seat, Setup, Step};

/// The referee of a [`TurnBased`] game.
#[derive(Serialize, Deserialize)]
pub struct TurnReferee<T> {
    // These names are in the snapshots of running matches, which a game's `migrate` cannot reach. Never change them.
    game: T,
    random: Random,
    seats: usize,
    gone: BTreeSet<Seat>,
    rewind: u64,
    outcome: Option<Outcome>,
}

impl<T: TurnBased> TurnReferee<T> {
    /// The whole state, secrets included, for a test to look at.
    pub fn state(&self) -> &T {
        &self.game
    }

    /// Lets the game change its state, and keeps what it used of the generator.
    fn change<R>(&mut self, now: MatchTime, change: impl FnOnce(&mut T, &mut Turn) -> R) -> R {
        let mut turn = Turn::new(now, self.random.clone());
        let result = change(&mut self.game, &mut turn);
        self.random = turn.random;
        result
    }

    fn update_for(&self, viewer: Option<Seat>) -> Update<T> {
        let mut state = self.game.clone();
        state.conceal(viewer);
        Update { state, outcome: self.outcome.clone() }
    }

    /// Tells everyone what they may know, in one message for all who may know the same.
    fn announce(&mut self, step: &mut Step<T>) {
        self.outcome = self.outcome.take().or_else(|| self.game.outcome());
        let public = to_json(&self.update_for(None));
        let seated = Seat::all(self.seats).filter(|seat| !self.gone.contains(seat));
        let mut audiences = BTreeMap::new();
        if secret::hides_all::<T>() {
            audiences.insert(public, seated.fold(Audience::SPECTATORS, Audience::with));
        } else {
            audiences.insert(public, Audience::SPECTATORS);
            for seat in seated {
                let audience = audiences.entry(to_json(&self.update_for(Some(seat)))).or_insert(seat.into());
                *audience = audience.with(seat);
            }
        }
        for (json, audience) in audiences {
            step.send_json(audience, json);
        }
        if let Some(outcome) = &self.outcome {
            step.finish(outcome.clone());
        }
    }
}

impl<T: TurnBased> Referee<T> for TurnReferee<T> {
    const STATE_VERSION: u32 = T::STATE_VERSION;

    fn start(setup: Setup<T>, step: &mut Step<T>) -> Self {
        let Setup { seats, options, random, rewind } = setup;
        let mut turn = Turn::new(step.now(), random);
        let game = T::start(seats, options, &mut turn);
        let mut referee = Self { game, random: turn.random, seats, gone: BTreeSet::new(), rewind, outcome: None };
        referee.announce(step);
        referee
    }

    fn act(&mut self, seat: Seat, chosen: T::Move, at: MatchTime, step: &mut Step<T>) -> Result<(), Refusal> {
        if self.game.deadline().is_some_and(|deadline| at >= deadline) {
            return Err("The time for that move was up.".into());
        }
        // A refused move must not use up chance either, or a player could skip a bad roll.
        let mut turn = Turn::new(step.now(), self.random.clone());
        self.game = turn.after(&self.game, seat, chosen)?;
        self.random = turn.random;
        self.announce(step);
        Ok(())
    }

    fn wake_at(&self) -> Option<MatchTime> {
        Some(self.game.deadline()? + self.rewind).filter(|_| self.outcome.is_none())
    }

    fn wake(&mut self, step: &mut Step<T>) {
        self.change(step.now(), T::timed_out);
        self.announce(step);
    }

    fn joined(&mut self, seat: Seat, step: &mut Step<T>) {
        self.seats = seat.index() + 1;
        self.change(step.now(), |game, turn| game.joined(seat, turn));
        self.announce(step);
    }

    fn left(&mut self, seat: Seat, step: &mut Step<T>) {
        self.gone.insert(seat);
        if self.change(step.now(), |game, turn| game.left(seat, turn)) == Departure::Forfeit {
            self.outcome = Some(Outcome::by_score(Seat::all(self.seats).map(|seat| !self.gone.contains(&seat))));
        }
        self.announce(step);
    }

    fn catch_up(&self, viewer: Option<Seat>, _now: MatchTime) -> Vec<Update<T>> {
        vec![self.update_for(viewer)]
    }

    fn migrate(version: u32, mut state: Value) -> Result<Value, Refusal> {
        let game = state.get_mut("game").ok_or("the snapshot is not that of a turn-based game")?;
        *game = T::migrate(version, game.take())?;
        Ok(state)
    }
}
