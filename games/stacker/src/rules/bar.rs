//! The sliding bar, whose place is a function of time.

use parlor_sdk::{MatchTime, Random};
use serde::{Deserialize, Serialize};

use super::{COLUMNS, Span, TIME_LIMIT};

/// Milliseconds per step on the lowest rows.
const FIRST_STEPS: [u64; 8] = [200, 149, 144, 135, 122, 105, 84, 59];
/// Microseconds less per step on each row above those.
const SPEED_UP: u64 = 2_200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Left,
    Right,
}

/// A sliding bar, described by how it set off. That fixes its place at every later time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bar {
    pub row: u8,
    pub width: u8,
    /// The leftmost block's column at `since`.
    pub column: u8,
    /// Which way it was heading at `since`.
    pub direction: Direction,
    /// Microseconds from one column to the next.
    pub step_micros: u64,
    pub since: MatchTime,
}

impl Bar {
    /// The bar of a row. It follows from the tower's seed, so a screen can show it without waiting for the referee.
    pub(super) fn launch(seed: u32, row: u8, width: u8, since: MatchTime) -> Self {
        let mut random = Random::from_number(u64::from(seed) << 8 | u64::from(row));
        let column = random.index(usize::from(COLUMNS - width) + 1) as u8;
        let direction = if random.chance(0.5) { Direction::Left } else { Direction::Right };
        Self { row, width, column, direction, step_micros: step_micros(row), since }
    }

    /// Where the bar is at `time`.
    pub fn span_at(&self, time: MatchTime) -> Span {
        // There and back is one lap, on which the bar only ever moves forward.
        let lap = 2 * u64::from(COLUMNS - self.width);
        let start = match self.direction {
            Direction::Right => u64::from(self.column),
            Direction::Left => lap - u64::from(self.column),
        };
        let place = (start + time.since(self.since) * 1_000 / self.step_micros) % lap;
        Span { column: place.min(lap - place) as u8, width: self.width }
    }

    /// Whether the two bars share a column at `time`.
    pub fn overlaps(&self, other: &Self, time: MatchTime) -> bool {
        self.span_at(time).shared_with(other.span_at(time)).is_some()
    }

    /// When it stops by itself.
    pub fn deadline(&self) -> MatchTime {
        self.since + TIME_LIMIT
    }
}

fn step_micros(row: u8) -> u64 {
    let listed = usize::from(row).min(FIRST_STEPS.len());
    FIRST_STEPS[listed - 1] * 1_000 - SPEED_UP * (u64::from(row) - listed as u64)
}
