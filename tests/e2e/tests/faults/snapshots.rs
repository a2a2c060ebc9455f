//! For each bundled component, a snapshot and a restore at any event change nothing after it.

use anyhow::{Context, Result, ensure};
use parlor_engine::HandledEvent;
use parlor_model::{MatchTime, Referee, Rules, Seat};
use parlor_sandbox::Module;
use rand::{RngExt, SeedableRng};

use crate::Random;
use crate::games::GAMES;
use crate::simulation::{self, Played};

const MATCHES: u64 = 4;
const EVENTS: usize = 250;

/// Runs a match again, moving it to a new instance after the events that `moves` picks.
fn rerun(module: &Module, played: &Played, mut moves: impl FnMut() -> bool) -> Result<()> {
    let (mut unmoved, mut moved) = (module.referee()?, module.referee()?);
    unmoved.start(&played.setup)?;
    let mut wake_at = moved.start(&played.setup)?.wake_at;
    let mut then = MatchTime(0);
    for (index, HandledEvent { now, event, step }) in played.events.iter().enumerate() {
        if moves() {
            let snapshot = moved.snapshot()?;
            moved = module.referee()?;
            ensure!(moved.restore(&snapshot)? == wake_at, "the wake-up differs before event {index}");
            compare_catch_ups(&mut *moved, &mut *unmoved, played, then).with_context(|| format!("before {index}"))?;
        }
        let again = moved.handle(*now, event)?;
        ensure!(again == *step, "event {index}, {event:?}, gave {again:?} in place of {step:?}");
        unmoved.handle(*now, event)?;
        (wake_at, then) = (step.wake_at, *now);
    }
    // A finished match stays on show, also after a restart.
    let mut restored = module.referee()?;
    restored.restore(&moved.snapshot()?)?;
    compare_catch_ups(&mut *restored, &mut *unmoved, played, then)
}

fn compare_catch_ups(one: &mut dyn Referee, other: &mut dyn Referee, played: &Played, now: MatchTime) -> Result<()> {
    for viewer in Seat::all(played.setup.seats.into()).map(Some).chain([None]) {
        ensure!(one.catch_up(viewer, now)? == other.catch_up(viewer, now)?, "the catch-up of {viewer:?} differs");
    }
    Ok(())
}

#[test]
fn a_snapshot_and_a_restore_at_any_event_change_nothing_after_it() -> Result<()> {
    for (module, seed) in GAMES.iter().flat_map(|module| (0..MATCHES).map(move |seed| (module, seed))) {
        let context = || format!("{} with seed {seed}", module.manifest().id);
        let played = simulation::play(module, seed, EVENTS).with_context(context)?;
        assert!(played.actions().len() >= 2, "{}: the bots hardly played", context());
        let mut random = Random::seed_from_u64(seed);
        rerun(module, &played, || true).with_context(context)?;
        rerun(module, &played, || random.random_ratio(1, 20)).with_context(context)?;
    }
    Ok(())
}
