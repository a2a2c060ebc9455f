//! A match among a game's own bots in simulated time, with lag and absences.

use std::sync::Arc;

use anyhow::Result;
use parlor_engine::{BotMatch, Engine, HandledEvent};
use parlor_model::{Body, Event, Presence, RunMode, Seat, Seed, Setup, Table};
use parlor_sandbox::Module;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::Random;
use crate::games::random_options;

pub(crate) struct Played {
    pub(crate) setup: Setup,
    pub(crate) events: Vec<HandledEvent>,
}

impl Played {
    pub(crate) fn actions(&self) -> Vec<&Body> {
        let events = self.events.iter().map(|handled| &handled.event);
        events.filter_map(|event| if let Event::Action { body, .. } = event { Some(body) } else { None }).collect()
    }
}

/// Plays until the outcome. After `length` events the players begin to leave.
pub(crate) fn play(module: &Arc<Module>, seed: u64, length: usize) -> Result<Played> {
    let manifest = module.manifest();
    let mut random = Random::seed_from_u64(seed);
    let seats = random.random_range(manifest.min_seats..=manifest.max_seats.min(manifest.min_seats + 3));
    let options = manifest.complete_options(&random_options(manifest, &mut random))?;
    let table = Table { options: options.clone(), rewind: manifest.rewind, ..Table::default() };
    let bots = Seat::all(seats.into()).map(|seat| {
        let level = random.random_range(0..manifest.bot_levels.len()) as u8;
        module.bot(seat, level, Seed(random.random()), &table)
    });
    let bots = bots.collect::<Result<Vec<_>, _>>()?;
    let setup = Setup { seats, options, seed: Seed(random.random()), rewind: manifest.rewind };
    let (engine, _) = Engine::start(module.clone(), &setup, RunMode::Live)?;
    let mut game = BotMatch::new(engine, bots);
    let mut events = Vec::new();
    while game.engine.is_running() {
        let seated = Seat::all(seats.into()).zip(&game.engine.progress.seats).filter(|(_, it)| it.is_played());
        let seated = seated.map(|(seat, progress)| (seat, progress.presence));
        let Some((anyone, presence)) = seated.choose(&mut random) else { break };
        let handled = match (random.random_range(0..100), presence) {
            _ if events.len() >= length => None,
            (0, Presence::Here) => Some(game.handle(Event::Away(anyone))?),
            (0..20, Presence::Away) => Some(game.handle(Event::Back(anyone))?),
            _ => game.next_event(|| random.random_range(0..60))?,
        };
        events.push(handled.map_or_else(|| game.handle(Event::Left(anyone)), Ok)?);
    }
    Ok(Played { setup, events })
}
