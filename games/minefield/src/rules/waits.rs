//! Which tiles complete a hand, and whether each reaches mangan.

use super::{Conditions, Kinds, Reading, Tile, Tiles, Value};

/// The tiles that would complete a 13-tile hand, however cheaply. One of which it holds all four is no wait.
pub fn waiting_on(hand: Tiles) -> Kinds {
    Tile::all().filter(|&tile| hand.with(tile).is_some_and(|tiles| !Reading::all(tiles, tile).is_empty())).collect()
}

/// A tile that completes a hand, and what the hand is then worth.
#[derive(Clone, Debug)]
pub struct Wait {
    pub tile: Tile,
    pub value: Value,
}

/// Whether a wait reaches mangan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    TooCheap,
    /// Only with ippatsu or houtei.
    OneHanShort,
    Enough,
}

impl Worth {
    pub(crate) fn of(value: &Value) -> Self {
        if value.can_win() {
            Self::Enough
        } else if value.can_win_with_one_more_han() {
            Self::OneHanShort
        } else {
            Self::TooCheap
        }
    }
}

impl Wait {
    pub fn all(hand: Tiles, conditions: Conditions) -> Vec<Self> {
        Tile::all().filter_map(|tile| Some(Self { tile, value: Value::of(hand, tile, conditions)? })).collect()
    }

    pub fn worth(&self) -> Worth {
        Worth::of(&self.value)
    }
}
