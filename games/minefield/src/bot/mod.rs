//! A computer player. Its search also serves the screen's "Suggest a hand".

mod candidates;
mod discard;
mod rating;
mod search;

use parlor_sdk::{BotSetup, MatchTime, Random, Table};

pub(crate) use self::search::Search;
use crate::Minefield;
use crate::knowledge::Knowledge;
use crate::protocol::{Action, Message};

// The bot moves after a fixed pause, so that a person can follow, and its speed says nothing about its tiles.
const HAND_PAUSE: u64 = 1_500;
const DISCARD_PAUSE: u64 = 600;

pub struct Bot {
    known: Option<Knowledge>,
    search: Option<Search>,
    /// When the next move is to be made.
    due: Option<MatchTime>,
    random: Random,
}

impl parlor_sdk::Bot<Minefield> for Bot {
    fn open(setup: BotSetup, _: &Table<Minefield>) -> Self {
        Self { known: None, search: None, due: None, random: setup.random }
    }

    fn message(&mut self, message: Message, _: &mut Table<Minefield>) {
        Knowledge::apply(&mut self.known, message);
    }

    fn advance(&mut self, table: &mut Table<Minefield>) {
        let Some(known) = self.known.as_ref().filter(|_| table.pending().len() == 0) else { return };
        let now = table.now();
        let action = if known.must_build() {
            let due = *self.due.get_or_insert(now + HAND_PAUSE);
            let hand = self.search.get_or_insert_with(|| Search::new(known)).advance();
            hand.filter(|_| now >= due).map(|hand| Action::Hand { hand: hand.into() })
        } else if known.must_discard() {
            self.search = None;
            let due = *self.due.get_or_insert(now + DISCARD_PAUSE);
            (now >= due).then(|| Action::Discard { tile: discard::choose(known, &mut self.random) })
        } else {
            (self.search, self.due) = (None, None);
            None
        };
        if let Some(action) = action {
            table.act(action);
            (self.search, self.due) = (None, None);
        }
    }

    fn wake_at(&self, table: &Table<Minefield>) -> Option<MatchTime> {
        if self.search.as_ref().is_some_and(Search::is_running) { Some(table.now()) } else { self.due }
    }
}
