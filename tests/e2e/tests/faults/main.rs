//! `docs/durability.md` says what these tests show.

mod crowd;
mod disk;
mod frames;
mod games;
mod hosting;
mod kills;
mod month;
mod outages;
mod power_cuts;
mod several_hosts;
mod simulation;
mod snapshots;
mod store;

use anyhow::{Context, Result};

type Random = rand_chacha::ChaCha8Rng;

/// A number from the environment, for longer runs.
fn setting(name: &str) -> Result<Option<u64>> {
    let text = std::env::var(name).ok().filter(|text| !text.trim().is_empty());
    text.map(|text| text.trim().parse().with_context(|| format!("{name} must be a whole number, not {text:?}")))
        .transpose()
}
