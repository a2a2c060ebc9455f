//! The ways in which 14 tiles make a complete hand.

use super::{Kinds, Suit, Tile, Tiles};

/// Three tiles that belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Set {
    /// Three in a row, from this one up.
    Run(Tile),
    Triplet(Tile),
}

impl Set {
    /// The sets whose lowest tile is this one.
    pub(crate) fn starting_at(tile: Tile) -> impl Iterator<Item = Self> + Clone {
        tile.neighbour(2).map(|_| Self::Run(tile)).into_iter().chain([Self::Triplet(tile)])
    }

    pub(crate) fn kinds(self) -> Kinds {
        match self {
            Self::Run(first) => Kinds::run(first),
            Self::Triplet(tile) => tile.into(),
        }
    }

    /// What is left of `tiles` without this set, if they hold it.
    pub(crate) fn take_from(self, tiles: Tiles) -> Option<Tiles> {
        match self {
            Self::Run(_) => tiles.without(self.kinds()),
            Self::Triplet(tile) => tiles.without(tile)?.without(tile)?.without(tile),
        }
    }

    /// For a run that `tile` completes: the tile that would have fitted at its other end, if there is one.
    pub(crate) fn other_end(self, tile: Tile) -> Option<Tile> {
        match self {
            Self::Run(first) if tile == first => tile.neighbour(3),
            Self::Run(first) if tile.number() == first.number() + 2 => tile.neighbour(-3),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Sets {
        sets: [Set; 4],
        pair: Tile,
        /// The set that the winning tile completed, or none if it completed the pair.
        completed: Option<Set>,
    },
    SevenPairs,
    ThirteenOrphans,
}

impl Reading {
    /// Every reading of 14 tiles, of which `winning` came last. An incomplete hand has none.
    pub(crate) fn all(tiles: Tiles, winning: Tile) -> Vec<Self> {
        let mut readings = Vec::new();
        if tiles.kinds() == Kinds::ORPHANS {
            readings.push(Self::ThirteenOrphans);
        }
        if tiles.at_least(2).len() == 7 {
            readings.push(Self::SevenPairs);
        }
        for pair in (tiles.at_least(2) & suit_of_the_pair(tiles)).iter() {
            let Some(rest) = tiles.without(pair).and_then(|rest| rest.without(pair)) else { continue };
            split(rest, [Set::Triplet(pair); 4], 0, &mut |sets| {
                let in_sets = sets.into_iter().filter(|set| set.kinds().has(winning)).map(Some);
                let places = in_sets.chain((pair == winning).then_some(None));
                readings.extend(places.map(|completed| Self::Sets { sets, pair, completed }));
            });
        }
        readings
    }
}

/// Sets come in threes, so only the suit with the pair has tiles over. This rules out most hands at little cost.
fn suit_of_the_pair(tiles: Tiles) -> Kinds {
    let mut uneven = Suit::ALL.map(Kinds::of_suit).into_iter().filter(|&suit| !tiles.count_of(suit).is_multiple_of(3));
    uneven.next().filter(|_| uneven.next().is_none()).unwrap_or_default()
}

/// Fills `sets` from `filled` on with `rest`, in every way.
fn split(rest: Tiles, mut sets: [Set; 4], filled: usize, found: &mut impl FnMut([Set; 4])) {
    match (rest.kinds().first(), filled) {
        (None, 4) => found(sets),
        (Some(lowest), ..4) => {
            for set in Set::starting_at(lowest) {
                if let Some(rest) = set.take_from(rest) {
                    sets[filled] = set;
                    split(rest, sets, filled + 1, found);
                }
            }
        }
        _ => {}
    }
}
