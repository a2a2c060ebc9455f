//! A game's bot. `wit/game.wit` documents the fields.

use parlor_checks as checks;
use parlor_engine::BotReaction;
use parlor_model::{Fault, MatchTime, News, Seat, Seed, Table};

use crate::budget::Budget;
use crate::instance::Instance;

/// An instance of a game's bot.
pub struct Bot {
    instance: Instance,
    /// What its last update used.
    last_fuel: Option<u64>,
}

impl Bot {
    pub(crate) fn open(
        mut instance: Instance,
        seat: Seat,
        level: u8,
        seed: Seed,
        table: &Table,
    ) -> Result<Self, Fault> {
        instance.call(Budget::CALL, |game, store| game.open_bot(store, seat, level, seed, table), checks::nothing)?;
        Ok(Self { instance, last_fuel: None })
    }

    /// `now` must never decrease.
    pub fn update(&mut self, now: MatchTime, news: &[News]) -> Result<BotReaction, Fault> {
        let before = self.fuel_used();
        let reaction = self.instance.call(
            Budget::REACTION.for_news(news),
            |game, store| game.update_bot(store, now, news, self.last_fuel),
            |reaction, usage| checks::actions(&reaction.actions, usage),
        );
        self.last_fuel = Some(self.fuel_used() - before);
        reaction
    }

    /// The fuel that all calls so far have used, failed ones included.
    pub fn fuel_used(&self) -> u64 {
        self.instance.fuel_used()
    }
}

impl parlor_engine::Bot for Bot {
    fn update(&mut self, now: MatchTime, news: &[News]) -> Result<BotReaction, Fault> {
        Self::update(self, now, news)
    }

    fn fuel_used(&self) -> u64 {
        Self::fuel_used(self)
    }
}
