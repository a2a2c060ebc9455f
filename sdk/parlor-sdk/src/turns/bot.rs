//! The bot of a turn-based game.

use super::{TurnBased, Update};
use crate::{Bot, BotSetup, MatchTime, Table};

/// How many milliseconds a bot seems to think, so that people can follow the play.
const PAUSE: std::ops::Range<u64> = 500..1_100;

/// The bot of a [`TurnBased`] game.
pub struct TurnBot<T> {
    setup: BotSetup,
    /// The state, while it awaits this bot.
    awaiting: Option<T>,
    moves_at: Option<MatchTime>,
}

impl<T: TurnBased> Bot<T> for TurnBot<T> {
    fn open(setup: BotSetup, _table: &Table<T>) -> Self {
        Self { setup, awaiting: None, moves_at: None }
    }

    fn message(&mut self, Update { state, outcome }: Update<T>, _table: &mut Table<T>) {
        self.awaiting = Some(state).filter(|state| outcome.is_none() && state.awaits(self.setup.seat));
    }

    fn advance(&mut self, table: &mut Table<T>) {
        let BotSetup { seat, level, random } = &mut self.setup;
        let Some(state) = self.awaiting.as_ref().filter(|_| table.pending().len() == 0) else {
            self.moves_at = None;
            return;
        };
        if *self.moves_at.get_or_insert_with(|| table.now() + random.range(PAUSE)) <= table.now() {
            self.moves_at = None;
            if let Some(chosen) = state.bot(*seat, *level, random) {
                table.act(chosen);
            }
        }
    }

    fn wake_at(&self, _table: &Table<T>) -> Option<MatchTime> {
        self.moves_at
    }
}
