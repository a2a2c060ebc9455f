//! A stretch of neighbouring columns.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::COLUMNS;

/// Blocks side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// The leftmost block's column.
    pub column: u8,
    pub width: u8,
}

impl Span {
    /// What the first row rests on.
    pub const FLOOR: Self = Self { column: 0, width: COLUMNS };

    pub fn columns(self) -> Range<u8> {
        self.column..self.column + self.width
    }

    /// The columns that both have, if any.
    pub fn shared_with(self, other: Self) -> Option<Self> {
        let column = self.column.max(other.column);
        let end = self.columns().end.min(other.columns().end);
        (column < end).then(|| Self { column, width: end - column })
    }

    /// One block wider, toward the centre. From the very centre it grows to the right.
    pub(super) fn grown(self) -> Self {
        let right_of_centre = self.column > COLUMNS - self.columns().end;
        Self { column: self.column - u8::from(right_of_centre), width: self.width + 1 }
    }
}
