//! Finished matches, and how they are found and pruned.

use std::ops::Range;

use parlor_model::{MatchId, MatchRecord, PlayerId};

/// If it is rated, the same transaction updates its players' ratings for the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedMatch {
    pub record: MatchRecord,
    /// The players by seat, with none for a bot.
    pub players: Vec<Option<PlayerId>>,
    /// Its part of the room's log.
    pub log: Range<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredMatch {
    pub record: MatchRecord,
    pub players: Vec<Option<PlayerId>>,
    pub entries: Vec<Vec<u8>>,
}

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
