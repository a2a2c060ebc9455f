//! What a referee says beside its steps. `wit/extensions` documents the fields.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// Bit n stands for seat n.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatStatus {
    pub awaiting: Option<u64>,
    pub bots: u64,
}

impl SeatStatus {
    pub fn names_for_a_bot(self, seat: Seat) -> bool {
        self.bots >> seat.0 & 1 == 1
    }
}

/// What a ranking does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    /// By seat, or empty.
    pub seats: Vec<SeatResult>,
    pub reason: Option<String>,
    pub table: Option<ScoreTable>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatResult {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub won: Option<bool>,
}

/// One of a game's tables of high scores.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreTable {
    pub name: String,
    pub best: BestScore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BestScore {
    FewestPoints,
    /// Scores are milliseconds.
    ShortestTime,
    #[serde(other)]
    MostPoints,
}
