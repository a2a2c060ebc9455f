//! Which finished matches to list, and which matches and scores to keep.

use parlor_model::{MatchId, PlayerId};

#[derive(Clone, Debug)]
pub struct HistoryQuery {
    /// Private matches show only to those who played in them.
    pub viewer: PlayerId,
    pub only_own: bool,
    pub game: Option<String>,
    /// Only matches that ended before this one.
    pub before: Option<MatchId>,
    pub limit: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Retention {
    /// Matches that ended before this time, in seconds since 1970, are deleted.
    pub not_before: u64,
    /// Matches go until the logs of the rest fit in this: first those that take over a sixteenth of it, from the
    /// largest down, and then the oldest.
    pub max_bytes: u64,
}

/// A field that is none fits every score.
#[derive(Clone, Debug, Default)]
pub struct ScoreFilter {
    pub game: Option<String>,
    /// A table's name.
    pub table: Option<String>,
    pub player: Option<PlayerId>,
}
