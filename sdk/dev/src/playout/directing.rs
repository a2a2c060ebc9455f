//! Tells the [directed](super::Lineup::Directed) seats of a [`Playout`] what to do.

use parlor_model::views::{Input, View};
use parlor_model::{Body, Seat};

use super::Playout;
use crate::failure::Failure;

/// How long a directed seat waits for its turn.
const PATIENCE_MILLIS: u64 = 600_000;

impl Playout {
    /// Plays on while it is only the move of bots, or of nobody. In a game that does not say, nothing is played.
    pub(crate) fn let_bots_move(&mut self) -> Result<(), Failure> {
        let until = self.now + PATIENCE_MILLIS;
        let is_up_to_bots = |playout: &Self| {
            let awaited = playout.referee.engine.progress.awaiting();
            awaited.is_some_and(|seats| seats.into_iter().all(|seat| playout.bots().any(|bot| bot == seat)))
        };
        while is_up_to_bots(self) && self.step(until)? {}
        Ok(())
    }

    /// Sends an action as a program on the wire would. The seat's screen starts again, since it did not number it.
    pub(crate) fn act(&mut self, seat: Seat, body: Body) -> Result<(), Failure> {
        self.referee.engine.enqueue(self.now, seat, None, body);
        self.reset(Some(seat))
    }

    /// Moves the match to a new instance through its snapshot, and starts every screen and bot again.
    pub(crate) fn restore(&mut self) -> Result<(), Failure> {
        self.referee = self.referee.restored_in(&self.game)?;
        self.viewers().into_iter().try_for_each(|viewer| self.reset(viewer))
    }

    /// Gives a person's own screen this input, and returns what it then shows. A bot has no screen.
    pub(crate) fn touch(&mut self, seat: Seat, inputs: Vec<Input>) -> Result<Option<View>, Failure> {
        self.seats[seat.index()].player.as_mut().map_or(Ok(None), |player| player.touch(self.now, inputs))
    }
}
