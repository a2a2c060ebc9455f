//! The replay of a stored match, and who may have it.

use parlor_model::{PlayerId, Seat};
use parlor_replay::Recording;
pub use parlor_replay::{Happening, Modules, Replay, ReplayError};
use parlor_store::StoredMatch;

use crate::Unreadable;
use crate::log::MatchLog;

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
        || MatchLog::read(&stored.entries)?.start.facts.spectators.contains(&player))
}

/// What `viewer` may have of a finished match.
pub fn replay_of(stored: &StoredMatch, viewer: Option<Seat>, modules: Modules) -> Result<Replay, NoReplay> {
    let MatchLog { start, turns } = MatchLog::read(&stored.entries)?;
    let recording = Recording {
        record: stored.record.clone(),
        first_module: start.hash,
        public_options: start.facts.public_options,
        rewind: start.facts.rewind,
        setup: start.setup,
        turns,
    };
    Ok(Replay::new(recording, viewer, modules)?)
}
