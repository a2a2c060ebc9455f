//! The replay of a stored match, and who may have it.

use parlor_model::storage::StoredMatch;
use parlor_model::{PlayerId, Seat};
use parlor_replay::Recording;
pub use parlor_replay::{Happening, Modules, Replay, ReplayError};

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
    let MatchLog { start, transitions } = MatchLog::read(&stored.entries)?;
    let recording = Recording {
        record: stored.record.clone(),
        first_module: start.hash,
        public_options: start.metadata.public_options,
        rewind: start.metadata.rewind,
        setup: start.setup,
        transitions,
    };
    Ok(Replay::new(recording, viewer, modules)?)
}
