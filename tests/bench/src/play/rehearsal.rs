//! A match between a game's strongest bots, on simulated time, to learn their moves.

use std::sync::Arc;

use anyhow::Context;
use parlor_engine::{BotMatch, Engine};
use parlor_model::{Event, Options, RunMode, Seat, Seed, Setup, Table};
use parlor_sandbox::Module;

use super::script::Moves;

/// Plays to the end, or until there are `most` moves.
pub(super) fn play(module: &Arc<Module>, options: &Options, seats: u8, most: usize) -> anyhow::Result<Moves> {
    let manifest = module.manifest();
    let options = manifest.complete_options(options)?;
    let table = Table { options: options.clone(), rewind: manifest.rewind, ..Table::default() };
    let strongest = manifest.bot_levels.len() as u8 - 1;
    let bots = Seat::all(seats.into()).map(|seat| module.bot(seat, strongest, Seed([seat.0; 32]), &table));
    let setup = Setup { seats, options, seed: Seed([0; 32]), rewind: manifest.rewind };
    let (engine, _) = Engine::start(module.clone(), &setup, RunMode::Live)?;
    let mut rehearsal = BotMatch::new(engine, bots.collect::<Result<Vec<_>, _>>()?);
    let mut moves = Vec::new();
    while rehearsal.engine.is_running() && moves.len() < most {
        let standstill = || format!("a match of {} between bots came to a standstill", manifest.id);
        let handled = rehearsal.next_event(|| 0)?.with_context(standstill)?;
        if let Event::Action { seat, body, .. } = handled.event {
            anyhow::ensure!(handled.step.refusal.is_none(), "a bot's move was refused: {:?}", handled.step.refusal);
            moves.push((seat, body));
        }
    }
    Ok(moves.into())
}
