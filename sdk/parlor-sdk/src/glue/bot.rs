//! Runs a game's bot on the contract's calls.

use super::seeded;
use crate::contract::bindings::exports::parlor::game1_0_0::bot as wit;
use crate::game::Heard;
use crate::{Bot, BotSetup, Game, Seat, Table};

pub(crate) struct RunningBot<G: Game> {
    pub(crate) bot: G::Bot,
    pub(super) table: Table<G>,
}

impl<G: Game> RunningBot<G> {
    pub(crate) fn open(seat: u8, level: u8, seed: &[u8], table: wit::Table) -> Self {
        let table = Table::new(table);
        let setup = BotSetup { seat: Seat(seat), level: level.into(), random: seeded(seed) };
        Self { bot: G::Bot::open(setup, &table), table }
    }

    pub(crate) fn update(&mut self, now: u64, news: Vec<wit::News>) -> wit::Reaction {
        let Self { bot, table } = self;
        table.advance(now);
        for news in news {
            match table.hear(news) {
                Some(Heard::Message(message)) => bot.message(message, table),
                Some(Heard::Refused(action, reason)) => bot.refused(action, &reason, table),
                None => {}
            }
            table.end_news();
        }
        bot.advance(table);
        wit::Reaction { wake_at: bot.wake_at(table).map(|time| time.0), actions: table.take_actions() }
    }
}
