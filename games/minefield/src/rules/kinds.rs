//! Sets of kinds of tile, for questions in which copies do not matter.

use std::ops::{BitAnd, BitOr, Sub};

use super::{Suit, Tile};

/// A set of kinds of tile, one bit each. It iterates in sorted order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kinds(u64);

impl Kinds {
    pub const NONE: Self = Self(0);
    pub const WINDS: Self = Self(0b1111 << 27);
    pub const DRAGONS: Self = Self(0b111 << 31);
    pub const HONOURS: Self = Self(Self::WINDS.0 | Self::DRAGONS.0);
    pub const TERMINALS: Self = Self(Self::numbered(1).0 | Self::numbered(9).0);
    /// Terminals and honours.
    pub const ORPHANS: Self = Self(Self::TERMINALS.0 | Self::HONOURS.0);
    /// The 2, 3, 4, 6 and 8 of bamboo, and the green dragon.
    pub const GREEN: Self = Self(0b1010_1110 << 18 | 1 << Tile::GREEN.0);

    /// The same number in all three suits.
    pub const fn numbered(number: u8) -> Self {
        Self((1 | 1 << 9 | 1 << 18) << (number - 1))
    }

    pub fn of_suit(suit: Suit) -> Self {
        if suit == Suit::Honours { Self::HONOURS } else { Self(0x1FF << (9 * suit as u8)) }
    }

    /// Three in a row, for a `first` tile numbered 7 or less.
    pub(super) fn run(first: Tile) -> Self {
        Self(0b111 << first.0)
    }

    pub fn has(self, tile: Tile) -> bool {
        self.meets(tile.into())
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<Tile> {
        (!self.is_empty()).then(|| Tile(self.0.trailing_zeros() as u8))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Tile> + Clone {
        std::iter::from_fn(move || self.first().inspect(|&tile| self = self - tile.into()))
    }
}

impl From<Tile> for Kinds {
    fn from(tile: Tile) -> Self {
        Self(1 << tile.0)
    }
}

impl FromIterator<Tile> for Kinds {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().fold(Self::NONE, |kinds, tile| kinds | tile.into())
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Kinds {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Kinds {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
