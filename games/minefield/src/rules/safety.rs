//! What the other player could be waiting on, judged from one seat.

use super::{Kinds, Set, Tile, Tiles};

/// The part of a hand that a discard would complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// One tile, waiting to be a pair.
    Single,
    /// Two alike, waiting to be a triplet.
    Pair,
    /// Two of a run, which only this tile completes.
    OneSided(Kinds),
    /// Two in a row, open at both ends.
    TwoSided(Kinds),
    /// Thirteen orphans but for this one.
    Orphans,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threats {
    /// The tiles that could be in the other's hand.
    pub(crate) unseen: Tiles,
    /// By either player.
    pub(crate) discarded: Kinds,
}

impl Threats {
    /// The shapes that could win on this tile: those that the unseen tiles can make, and that are not in furiten.
    pub(crate) fn shapes(self, tile: Tile) -> Vec<Shape> {
        if self.discarded.has(tile) {
            return Vec::new();
        }
        let available = self.unseen.kinds();
        let orphans = Kinds::ORPHANS.has(tile) && (Kinds::ORPHANS - tile.into()).within(available);
        let alike = [
            available.has(tile).then_some(Shape::Single),
            self.unseen.at_least(2).has(tile).then_some(Shape::Pair),
            orphans.then_some(Shape::Orphans),
        ];
        let firsts = (-2..=0).filter_map(|steps| tile.neighbour(steps)).filter(|first| first.neighbour(2).is_some());
        let runs = firsts.map(Set::Run).filter_map(|run| {
            let held = run.kinds() - tile.into();
            match run.other_end(tile) {
                _ if !held.within(available) => None,
                Some(end) if self.discarded.has(end) => None,
                Some(_) => Some(Shape::TwoSided(held)),
                None => Some(Shape::OneSided(held)),
            }
        });
        alike.into_iter().flatten().chain(runs).collect()
    }

    /// Whether it is certain that discarding this tile does not lose.
    pub(crate) fn is_safe(self, tile: Tile) -> bool {
        self.shapes(tile).is_empty()
    }
}
