//! How a test sets its match up.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use parlor_model::{Conditions, Options, Seat, complete_fields};
use serde::Deserialize;

use crate::game::Game;
use crate::playout::{Choices, Display, Lineup, Plan, Playout};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Start {
    seats: Option<u8>,
    options: Options,
    settings: Options,
    seed: u64,
    /// The name of the level of each seat that has a bot.
    bots: BTreeMap<u8, String>,
    /// Makes it a correspondence match, with this many days for a move.
    days: Option<u8>,
    lag: u16,
    phone: bool,
    language: Option<String>,
}

impl Start {
    pub(super) fn play(self, game: Arc<Game>) -> Result<Playout> {
        let manifest = game.module.manifest();
        let (least, most) = (manifest.min_seats, manifest.max_seats);
        ensure!(self.seats.is_none_or(|seats| (least..=most).contains(&seats)), "the game has {least} to {most} seats");
        let mut plan = Plan::plain(&game, self.seed, &Choices { seats: self.seats, options: Some(self.options) })?;
        if let Some(days) = self.days {
            let key = manifest.days_option.clone().context("the game allows no correspondence")?;
            plan.options.insert(key, days.into());
        }
        for (seat, name) in self.bots {
            ensure!(seat < plan.seats, "there is no seat {seat} for a bot");
            let levels = &manifest.bot_levels;
            let level = levels.iter().position(|level| *level == name);
            let level = level.with_context(|| format!("there is no bot level {name:?}. The game has {levels:?}"))?;
            plan.levels.insert(Seat(seat), level as u8);
        }
        let people = Seat::all(u64::BITS as usize).filter(|seat| !plan.levels.contains_key(seat));
        plan.lineup = Lineup::Directed(people.collect());
        plan.lag = self.lag.into();
        plan.settings = complete_fields(manifest.settings.iter(), &self.settings).context("the settings")?;
        let conditions =
            Conditions { language: self.language.unwrap_or(plan.conditions.language), ..Conditions::default() };
        plan.conditions = if self.phone { Display::PHONE } else { Display::WINDOW }.apply(&conditions);
        let mut playout = Playout::start(game, plan)?;
        playout.run_until(playout.now)?;
        Ok(playout)
    }
}
