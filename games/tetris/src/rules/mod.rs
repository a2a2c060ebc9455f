//! The game itself, with no network and no picture. The referee, the screen and the bot all run this same code.

mod board;
mod dealer;
mod falling;
mod mode;
mod moves;
mod penalties;
mod piece;
mod race;
mod ring;
mod scoring;
mod srs;
mod stack;

use serde::{Deserialize, Serialize};

pub(crate) use self::board::{Board, GO_AT, Lock};
pub(crate) use self::dealer::{Dealer, SEEDS};
pub(crate) use self::falling::LOCK_DELAY;
pub(crate) use self::mode::{Mode, SCORE_ATTACK_MILLIS, SPRINT_LINES};
pub(crate) use self::moves::{IllegalMove, Move};
pub(crate) use self::penalties::Attack;
pub(crate) use self::piece::{Piece, Shape};
pub(crate) use self::race::race_ranking;
pub(crate) use self::ring::Ring;
pub(crate) use self::scoring::{Clear, Tally};
pub(crate) use self::srs::Spin;
pub(crate) use self::stack::{CEILING, Cell, HEIGHT, Row, Stack, WIDTH};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    #[default]
    Classic,
    /// Adds the 7-bag, hold, T-spins, back-to-back and all-clear.
    Modern,
}

impl Rules {
    /// How many of the next pieces a player is shown.
    pub(crate) fn previews(self) -> usize {
        match self {
            Self::Classic => 1,
            Self::Modern => 5,
        }
    }
}
