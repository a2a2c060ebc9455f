//! The replay of a stored match, and who may have it.

use parlor_model::storage::StoredMatch;
use parlor_model::{PlayerId, Seat};
use parlor_replay::Recording;
pub use parlor_replay::{Allowance, Happening, Modules, Replay, ReplayError, ViewerChoice};

use crate::log::{MatchLog, Unreadable};

/// Why a stored match gives no replay.
#[derive(Debug, thiserror::Error)]
pub enum NoReplay {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error(transparent)]
    Rerun(#[from] ReplayError),
}

/// Whether a player had a seat in a private match, or watched it.
pub fn was_present(stored: &StoredMatch, player: PlayerId) -> Result<bool, Unreadable> {
    Ok(stored.players.contains(&Some(player))
        || MatchLog::read(&stored.entries)?.start.metadata.spectators.contains(&player))
}

/// What `viewer` may have of a finished match.
pub fn replay_of(stored: &StoredMatch, viewer: Option<Seat>, modules: Modules) -> Result<Replay, NoReplay> {
    Ok(Replay::new(recording(stored)?, viewer, modules)?)
}

/// A replay that holds `viewer`'s timeline, with their own actions. The caller decides who may have it.
pub fn timeline_of(
    stored: &StoredMatch,
    viewer: Option<Seat>,
    modules: Modules,
    allowance: Allowance,
) -> Result<Replay, NoReplay> {
    Ok(Replay::of_everything(recording(stored)?).narrowed_to(viewer, modules, allowance)?)
}

fn recording(stored: &StoredMatch) -> Result<Recording, Unreadable> {
    let MatchLog { start, transitions } = MatchLog::read(&stored.entries)?;
    Ok(Recording {
        record: stored.record.clone(),
        first_module: start.hash,
        public_options: start.metadata.public_options,
        rewind: start.metadata.rewind,
        setup: start.setup,
        transitions,
    })
}
