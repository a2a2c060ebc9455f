//! The part of a game that plays a seat on the host.

use crate::{Game, MatchTime, Pending, Random, Seat, Table};

/// A player that runs on the host and knows only what its seat is told.
///
/// A bot can be thrown away and opened again at any time, with the catch-up as its first messages.
pub trait Bot<G: Game> {
    /// A bot that has heard nothing yet.
    fn open(setup: BotSetup, table: &Table<G>) -> Self;

    /// Takes a message from the referee. Decide in [`advance`](Self::advance), when the whole batch is in.
    fn message(&mut self, message: G::Message, table: &mut Table<G>);

    /// One of the bot's actions was refused.
    fn refused(&mut self, _action: Pending<G::Action>, _reason: &str, _table: &mut Table<G>) {}

    /// Thinks and acts. It is called after each batch of messages, and at [`wake_at`](Self::wake_at).
    fn advance(&mut self, table: &mut Table<G>);

    /// When [`advance`](Self::advance) should run without news. Ask for the present to slice long work.
    fn wake_at(&self, _table: &Table<G>) -> Option<MatchTime> {
        None
    }
}

/// Which bot this is.
#[derive(Debug)]
#[non_exhaustive]
pub struct BotSetup {
    /// The seat that it plays.
    pub seat: Seat,
    /// An index into the manifest's [`bot_levels`](crate::Manifest::bot_levels).
    pub level: usize,
    /// The bot's own randomness, unrelated to the referee's.
    pub random: Random,
}

/// The bot of a game whose manifest lists no levels.
#[derive(Debug)]
pub struct NoBot;

impl<G: Game> Bot<G> for NoBot {
    fn open(_: BotSetup, _: &Table<G>) -> Self {
        Self
    }

    fn message(&mut self, _: G::Message, _: &mut Table<G>) {}

    fn advance(&mut self, _: &mut Table<G>) {}
}
