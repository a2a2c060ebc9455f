//! How a match ended seat by seat, and the tables of high scores that come of it.

use serde::{Deserialize, Serialize};

use crate::{Nick, Outcome, Results, ScoreTable, Seat, SeatResult};

/// It stands beside an outcome, on the wire and in a record. A void or running match has an empty one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scorecard {
    /// By seat. Parlor 1.0.0 gives none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<Placing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<ScoreTable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    pub seat: Seat,
    /// Places count from 1, and none is skipped after one that is shared.
    pub place: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub won: Option<bool>,
}

impl Scorecard {
    pub fn new(outcome: &Outcome, results: Option<&Results>) -> Self {
        let Outcome::Ranking(places) = outcome else { return Self::default() };
        let Results { seats, reason, table } = results.cloned().unwrap_or_default();
        let placing = |seat: Seat| {
            let place = places.iter().position(|seats| seats.contains(&seat))? as u8 + 1;
            let SeatResult { score, team, won } = seats.get(seat.index()).copied().unwrap_or_default();
            Some(Placing { seat, place, score, team, won })
        };
        Self { results: Seat::all(places.iter().map(Vec::len).sum()).filter_map(placing).collect(), reason, table }
    }

    /// Whether the game itself says who has won, as when all share a win or a loss. Such a match is not rated.
    pub fn is_shared(&self) -> bool {
        self.results.iter().any(|placing| placing.won.is_some())
    }

    pub fn team(&self, seat: Seat) -> Option<u8> {
        self.results.get(seat.index())?.team
    }

    pub fn are_opponents(&self, one: Seat, other: Seat) -> bool {
        one != other && (self.team(one).is_none() || self.team(one) != self.team(other))
    }

    /// Unless the game says otherwise, they are those in a first place that not everyone shares.
    pub fn winners(&self, places: &[Vec<Seat>]) -> Vec<Seat> {
        let has_won = |seat: &Seat| {
            let said = self.results.get(seat.index()).and_then(|placing| placing.won);
            said.unwrap_or(places.len() > 1 && places[0].contains(seat))
        };
        places.iter().flatten().copied().filter(has_won).collect()
    }
}

/// One of a game's tables, as one player sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScores {
    pub table: ScoreTable,
    pub top: Vec<HighScore>,
    pub own: Option<HighScore>,
}

/// A player's best in a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    /// Ranks count from 1. There is none past [`RANKED_SCORES`](crate::limits::RANKED_SCORES).
    pub rank: Option<u32>,
    pub nick: Nick,
    pub score: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PersonalBest {
    pub game: String,
    pub table: ScoreTable,
    pub score: i64,
}
