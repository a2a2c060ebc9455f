//! The penalty rows that wait to land on a board.

use std::collections::VecDeque;

use parlor_sdk::MatchTime;
use serde::{Deserialize, Serialize};

/// Penalties that were sent together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub(crate) rows: u32,
    /// The column that the rows leave open.
    pub(crate) hole: u8,
    /// They can be cancelled at once, but cannot land before this. By then their target has heard of them, so they
    /// never change a picture that the player has already seen.
    pub(crate) ripe_at: MatchTime,
}

/// The attacks that wait for a board, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Penalties(VecDeque<Attack>);

impl Penalties {
    pub(crate) fn attacks(&self) -> impl Iterator<Item = Attack> {
        self.0.iter().copied()
    }

    pub(crate) fn rows(&self) -> u32 {
        self.attacks().map(|attack| attack.rows).sum()
    }

    pub(super) fn push(&mut self, attack: Attack) {
        self.0.push_back(attack);
    }

    /// Takes away up to `rows` of the oldest, and says how many that was.
    pub(super) fn cancel(&mut self, rows: u32) -> u32 {
        let mut left = rows;
        self.0.retain_mut(|attack| {
            let cancelled = left.min(attack.rows);
            left -= cancelled;
            attack.rows -= cancelled;
            attack.rows > 0
        });
        rows - left
    }

    pub(super) fn take_ripe(&mut self, time: MatchTime) -> Option<Attack> {
        self.0.pop_front_if(|attack| attack.ripe_at <= time)
    }
}
