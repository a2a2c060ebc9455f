//! Collections of tiles with their copies, such as a hand.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Kinds, Tile};

/// Some tiles in no order, with at most four of a kind. In JSON it is a sorted list.
///
/// Layer `n` holds the kinds of which there are more than `n`, so adding or taking a whole run is a few bit operations.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Vec<Tile>", into = "Vec<Tile>")]
pub struct Tiles([Kinds; 4]);

impl Tiles {
    /// All 136.
    pub fn full_set() -> Self {
        Self([Tile::all().collect(); 4])
    }

    /// Fails with the first tile that comes up a fifth time.
    pub fn of(tiles: impl IntoIterator<Item = Tile>) -> Result<Self, Tile> {
        tiles.into_iter().try_fold(Self::default(), |tiles, tile| tiles.with(tile).ok_or(tile))
    }

    pub fn kinds(self) -> Kinds {
        self.at_least(1)
    }

    /// The kinds of which there are this many copies or more, from 1 to 4.
    pub fn at_least(self, copies: usize) -> Kinds {
        self.0[copies - 1]
    }

    pub fn count(self, tile: Tile) -> usize {
        self.count_of(tile.into())
    }

    pub fn count_of(self, kinds: Kinds) -> usize {
        self.0.iter().map(|&layer| (layer & kinds).len()).sum()
    }

    /// With one more of each of these kinds, unless that makes a fifth.
    pub fn with(mut self, kinds: impl Into<Kinds>) -> Option<Self> {
        let mut left = kinds.into();
        for layer in &mut self.0 {
            (*layer, left) = (*layer | left, *layer & left);
        }
        left.is_empty().then_some(self)
    }

    /// With one fewer of each of these kinds, unless one is missing.
    pub fn without(mut self, kinds: impl Into<Kinds>) -> Option<Self> {
        let mut left = kinds.into();
        for layer in self.0.iter_mut().rev() {
            (*layer, left) = (*layer - left, left - *layer);
        }
        left.is_empty().then_some(self)
    }

    /// These tiles but for those that `other` has too.
    pub fn minus(self, other: Self) -> Self {
        other.0.iter().fold(self, |rest, &layer| rest.without(layer & rest.kinds()).unwrap_or(rest))
    }

    /// Every copy, sorted.
    pub fn iter(self) -> impl Iterator<Item = Tile> + Clone {
        self.kinds().iter().flat_map(move |tile| std::iter::repeat_n(tile, self.count(tile)))
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

/// Leaves out any fifth copy. Use [`Tiles::of`] for a list that has not been checked.
impl FromIterator<Tile> for Tiles {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().fold(Self::default(), |tiles, tile| tiles.with(tile).unwrap_or(tiles))
    }
}

impl TryFrom<Vec<Tile>> for Tiles {
    type Error = String;

    fn try_from(tiles: Vec<Tile>) -> Result<Self, String> {
        Self::of(tiles).map_err(|tile| format!("there are only four of {tile}"))
    }
}

impl From<Tiles> for Vec<Tile> {
    fn from(tiles: Tiles) -> Self {
        tiles.iter().collect()
    }
}
