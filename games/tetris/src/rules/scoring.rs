//! What a clear is worth, and a player's totals.

use serde::{Deserialize, Serialize};

/// What one piece cleared. Under classic rules the three feats are never set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clear {
    pub(crate) lines: u32,
    /// The pieces in a row that cleared lines, this one included.
    pub(crate) combo: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) t_spin: bool,
    /// This clear and the one before were both difficult.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) back_to_back: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) all_clear: bool,
}

impl Clear {
    pub(crate) fn is_difficult(self) -> bool {
        self.lines == 4 || self.t_spin
    }

    pub(crate) fn penalties(self) -> u32 {
        let base = if self.t_spin { 2 * self.lines } else { self.lines - 1 };
        base + self.combo / 2 + u32::from(self.back_to_back) + 10 * u32::from(self.all_clear)
    }

    /// The score at the first level.
    pub(crate) fn points(self) -> u64 {
        let base = if self.t_spin { 400 + 400 * self.lines } else { [100, 300, 500, 800][self.lines as usize - 1] };
        let base = if self.back_to_back { base * 3 / 2 } else { base };
        u64::from(base + 50 * (self.combo - 1) + 2_000 * u32::from(self.all_clear))
    }
}

/// What a player has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) pieces: u32,
    pub(crate) lines: u32,
    pub(crate) score: u64,
    /// The penalties made, whether they were sent or spent on cancelling.
    pub(crate) attack: u32,
    /// The waiting penalties that those cancelled.
    pub(crate) cancelled: u32,
    /// The penalties that landed on this board.
    pub(crate) landed: u32,
}

impl Tally {
    /// From 1.
    pub(crate) fn level(self) -> u32 {
        self.lines / 10 + 1
    }

    /// The milliseconds that a piece takes to fall one cell.
    pub(crate) fn fall_interval(self) -> u64 {
        // In nanoseconds, so that rounding does not add up. By level 70 it is under a millisecond.
        let nanos = (1..self.level().min(70)).fold(1_000_000_000_u64, |nanos, _| nanos * 9 / 10);
        ((nanos + 500_000) / 1_000_000).max(1)
    }

    pub(crate) fn pieces_per_second(self, millis: u64) -> f32 {
        per_second(self.pieces, millis)
    }

    pub(crate) fn attack_per_minute(self, millis: u64) -> f32 {
        60.0 * per_second(self.attack, millis)
    }
}

fn per_second(count: u32, millis: u64) -> f32 {
    count as f32 * 1_000.0 / millis.max(1_000) as f32
}
