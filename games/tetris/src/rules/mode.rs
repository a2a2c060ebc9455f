//! What the players play for, and so when a board's game ends.

use parlor_sdk::MatchTime;
use serde::{Deserialize, Serialize};

use super::GO_AT;

/// The lines that finish a sprint.
pub(crate) const SPRINT_LINES: u32 = 40;
/// How long a score attack lasts, in milliseconds.
pub(crate) const SCORE_ATTACK_MILLIS: u64 = 120_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Players attack each other, and the last one in wins.
    #[default]
    Survival,
    Sprint,
    ScoreAttack,
}

impl Mode {
    /// In a race nobody attacks, and every player plays to their own end.
    pub(crate) fn is_race(self) -> bool {
        self != Self::Survival
    }

    /// When every board stops.
    pub(crate) fn ends_at(self) -> Option<MatchTime> {
        (self == Self::ScoreAttack).then(|| GO_AT + SCORE_ATTACK_MILLIS)
    }

    /// How much of a race is done with these lines after this much play, from 0 to 1. Survival has no goal.
    pub(crate) fn progress(self, lines: u32, millis: u64) -> Option<f32> {
        match self {
            Self::Survival => None,
            Self::Sprint => Some(lines.min(SPRINT_LINES) as f32 / SPRINT_LINES as f32),
            Self::ScoreAttack => Some(millis.min(SCORE_ATTACK_MILLIS) as f32 / SCORE_ATTACK_MILLIS as f32),
        }
    }
}
