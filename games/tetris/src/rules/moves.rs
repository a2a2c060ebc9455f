//! What a player can do with a piece, and why it may not be allowed.

use serde::{Deserialize, Serialize};

use super::{Piece, Spin, Stack};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Left,
    Right,
    Down,
    /// The zooms go as far as there is room, and do not lock.
    ZoomLeft,
    ZoomRight,
    ZoomDown,
    /// Down to the end, and lock.
    Drop,
    /// A quarter turn clockwise.
    Spin,
    Unspin,
    /// A half turn.
    Flip,
    Hold,
    /// Only lets time pass.
    Nap,
}

impl Move {
    /// Where a shift or a turn takes a piece, if there is room.
    pub(crate) fn apply(self, piece: Piece, stack: &Stack) -> Option<Piece> {
        match self {
            Self::Left => stack.step(piece, -1, 0),
            Self::Right => stack.step(piece, 1, 0),
            Self::Down => stack.step(piece, 0, -1),
            Self::ZoomLeft => stack.slide(piece, -1, 0),
            Self::ZoomRight => stack.slide(piece, 1, 0),
            Self::ZoomDown => stack.slide(piece, 0, -1),
            Self::Spin => piece.spun(Spin::Clockwise, stack),
            Self::Unspin => piece.spun(Spin::Anticlockwise, stack),
            Self::Flip => piece.spun(Spin::Half, stack),
            Self::Drop | Self::Hold | Self::Nap => None,
        }
    }
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalMove {
    TooEarly,
    Out,
    NoRoom,
    HoldIsModern,
    HeldAlready,
    TooFast,
}
