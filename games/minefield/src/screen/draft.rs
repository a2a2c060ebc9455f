//! The hand that a player is building, with its history for Undo.

use std::collections::BTreeSet;

use crate::rules::{HAND, Tile, Tiles};

/// Tiles are known by their place in the rack, so the copy that was clicked is the one to move.
#[derive(Default)]
pub(super) struct Draft {
    rack: Vec<Tile>,
    chosen: BTreeSet<usize>,
    history: Vec<BTreeSet<usize>>,
}

impl Draft {
    pub(super) fn new(dealt: &[Tile]) -> Self {
        let mut rack = dealt.to_vec();
        rack.sort_unstable();
        Self { rack, ..Self::default() }
    }

    /// Every tile with its place, sorted.
    pub(super) fn rack(&self) -> impl Iterator<Item = (usize, Tile)> + Clone {
        self.rack.iter().copied().enumerate()
    }

    pub(super) fn chosen(&self) -> impl ExactSizeIterator<Item = (usize, Tile)> {
        self.chosen.iter().map(|&place| (place, self.rack[place]))
    }

    pub(super) fn is_chosen(&self, place: usize) -> bool {
        self.chosen.contains(&place)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.chosen.is_empty()
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    pub(super) fn tiles(&self) -> Tiles {
        self.chosen().map(|(_, tile)| tile).collect()
    }

    /// The chosen tiles, once there are 13.
    pub(super) fn hand(&self) -> Option<Tiles> {
        (self.chosen.len() == HAND).then(|| self.tiles())
    }

    /// Takes a tile or puts it back. A full hand takes no more.
    pub(super) fn toggle(&mut self, place: usize) {
        let chosen = &self.chosen ^ &BTreeSet::from([place]);
        if place < self.rack.len() && chosen.len() <= HAND {
            self.choose(chosen);
        }
    }

    /// Chooses exactly these tiles.
    pub(super) fn replace(&mut self, hand: Tiles) {
        let first_copies = hand.kinds().iter().flat_map(|tile| {
            let first = self.rack.partition_point(|&other| other < tile);
            first..first + hand.count(tile)
        });
        self.choose(first_copies.collect());
    }

    pub(super) fn clear(&mut self) {
        self.choose(BTreeSet::new());
    }

    pub(super) fn undo(&mut self) {
        if let Some(earlier) = self.history.pop() {
            self.chosen = earlier;
        }
    }

    fn choose(&mut self, chosen: BTreeSet<usize>) {
        if chosen != self.chosen {
            self.history.push(std::mem::replace(&mut self.chosen, chosen));
        }
    }
}
