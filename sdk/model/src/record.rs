//! Summaries that are both stored and shown.

use serde::{Deserialize, Serialize};

use crate::{MatchId, ModuleHash, Nick, Outcome, RoomCode, Scorecard, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomState {
    /// The match starts as soon as everyone has loaded its module.
    Starting,
    Playing,
    /// The room is before its first match, or between two.
    #[serde(other)]
    Waiting,
}

/// A room's line in the lobby.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomListing {
    pub code: RoomCode,
    pub game: String,
    /// The module of the running match, or else of the next.
    pub hash: ModuleHash,
    pub state: RoomState,
    pub players: Vec<Nick>,
    /// How many more can take a seat now.
    pub free_seats: u8,
    pub private: bool,
    /// Whether every option has its default.
    pub standard: bool,
    /// Whether the owner has chosen that its matches are unrated.
    #[serde(default)]
    pub casual: bool,
    /// Whether someone in it is away or has not asked for another match, so that a quick match passes it over.
    #[serde(default)]
    pub idle: bool,
    /// Counts the owner's changes of the game, the options and `casual`.
    #[serde(default)]
    pub terms: u32,
    /// Only a correspondence room has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days_per_move: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant {
    pub nick: Nick,
    pub bot: bool,
    /// What a rated match did to their rating. The store fills it in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<RatingChange>,
    /// Whether their score was their best so far in the match's table. The store fills it in.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub personal_best: bool,
}

/// The rating of someone who has played no rated match of a game.
pub const NEWCOMER_RATING: i32 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingChange {
    pub before: i32,
    pub after: i32,
}

/// A finished match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchRecord {
    pub id: MatchId,
    pub game: String,
    pub title: String,
    /// The players, by seat.
    pub players: Vec<Participant>,
    pub outcome: Outcome,
    #[serde(flatten)]
    pub scorecard: Scorecard,
    /// The time of the end, in seconds since 1970.
    pub ended_at: u64,
    /// The length in milliseconds of match time.
    pub duration: u64,
    pub rated: bool,
    /// Only its players see a private match in the history.
    pub private: bool,
    /// Whether a replay holds the seed and every event, or just one viewer's messages.
    pub reveals: bool,
    /// In a page of history, the seats of whoever asked for it. Their nick may have changed since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_seats: Option<Vec<Seat>>,
}

/// A line of a game's leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// Ranks count from 1.
    pub rank: u32,
    pub nick: Nick,
    pub rating: i32,
    pub matches: u32,
    pub wins: u32,
}
