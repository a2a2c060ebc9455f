//! What a turn-based game's view is drawn from.

use std::ops::Deref;

use super::TurnBased;
use crate::{Outcome, ScreenContext, Seat};

/// What a turn-based game's view and input know besides the state. The viewer, the nicks, the options and the
/// player's [`Settings`](super::Settings) come from the [`ScreenContext`] that it dereferences to.
pub struct Scene<'a, T: TurnBased> {
    pub(super) context: &'a ScreenContext<T>,
    pub(super) state: &'a T,
    pub(super) outcome: Option<&'a Outcome>,
    /// A move is on its way whose result only the referee knows.
    pub(super) in_doubt: bool,
}

impl<T: TurnBased> Scene<'_, T> {
    /// Whether the viewer can move now. Enable the view's controls with it.
    pub fn my_turn(&self) -> bool {
        self.outcome.is_none() && !self.in_doubt && self.viewer().is_some_and(|seat| self.state.awaits(seat))
    }

    /// How the match ended, once the referee has said so.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome
    }

    /// A line on where the match stands, such as `Your move`, `Waiting for Ada`, `Ada wins` or `It's a tie`.
    pub fn status(&self) -> String {
        match self.outcome {
            Some(Outcome::Void(reason)) => format!("No result: {reason}"),
            Some(Outcome::Ranking(places)) => match places.as_slice() {
                [winners, _, ..] if winners.len() > 1 => format!("{} win", self.names(winners)),
                [winners, _, ..] if winners.first().copied() == self.viewer() => "You win".into(),
                [winners, _, ..] => format!("{} wins", self.names(winners)),
                [seats] if seats.len() > 1 => "It's a tie".into(),
                _ => "Game over".into(),
            },
            None if self.my_turn() => "Your move".into(),
            None => {
                let others = Seat::all(self.players().len()).filter(|&seat| Some(seat) != self.viewer());
                let awaited: Vec<Seat> = others.filter(|&seat| self.state.awaits(seat)).collect();
                if awaited.is_empty() { "Waiting".into() } else { format!("Waiting for {}", self.names(&awaited)) }
            }
        }
    }

    fn names(&self, seats: &[Seat]) -> String {
        let nicks: Vec<&str> = seats.iter().map(|&seat| self.nick(seat)).collect();
        match nicks.as_slice() {
            [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
            _ => nicks.concat(),
        }
    }
}

impl<T: TurnBased> Deref for Scene<'_, T> {
    type Target = ScreenContext<T>;

    fn deref(&self) -> &ScreenContext<T> {
        self.context
    }
}
