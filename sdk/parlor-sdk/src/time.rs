//! A match's clock.

use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

/// Milliseconds since the match started. It stands still while the match is paused or the host is down.
///
/// Lengths of time are plain milliseconds, and the arithmetic saturates.
///
/// ```
/// # use parlor_sdk::MatchTime;
/// let deadline = MatchTime(2_000) + 500;
/// assert_eq!(deadline.since(MatchTime(2_400)), 100);
/// assert_eq!(deadline.since(MatchTime(9_000)), 0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MatchTime(pub u64);

impl MatchTime {
    /// The start of the match.
    pub const ZERO: Self = Self(0);

    /// The milliseconds from `earlier` to this, or 0 if it is not earlier.
    pub fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<u64> for MatchTime {
    type Output = Self;

    fn add(self, millis: u64) -> Self {
        Self(self.0.saturating_add(millis))
    }
}

impl AddAssign<u64> for MatchTime {
    fn add_assign(&mut self, millis: u64) {
        *self = *self + millis;
    }
}

impl Sub<u64> for MatchTime {
    type Output = Self;

    fn sub(self, millis: u64) -> Self {
        Self(self.0.saturating_sub(millis))
    }
}
