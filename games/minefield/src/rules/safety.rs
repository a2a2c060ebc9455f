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

#[cfg(test)]
mod tests {
    use parlor_sdk::Random;

    use super::*;
    use crate::rules::waiting_on;

    fn tile(name: &str) -> Tile {
        name.parse().expect("a tile")
    }

    fn threats(gone: &[&str], discarded: &[&str]) -> Threats {
        let unseen = Tiles::full_set().minus(gone.iter().flat_map(|name| [tile(name); 4]).collect());
        Threats { unseen, discarded: discarded.iter().map(|name| tile(name)).collect() }
    }

    #[test]
    fn a_tile_is_safe_once_discarded_or_when_no_wait_on_it_is_left() {
        assert!(threats(&[], &["M5"]).is_safe(tile("M5")));
        assert!(!threats(&[], &["M4"]).is_safe(tile("M1")), "a pair could wait on it");
        assert!(!threats(&["X1"], &[]).is_safe(tile("X1")), "thirteen orphans could wait on it");
        assert!(threats(&["X1", "P9"], &[]).is_safe(tile("X1")));
        assert!(threats(&["M2", "M3"], &[]).is_safe(tile("M2")));
    }

    #[test]
    fn no_hand_can_win_on_a_safe_tile() {
        let mut random = Random::from_number(1);
        let (all, mut checked): (Vec<Tile>, _) = (Tile::all().collect(), 0);
        for round in 0..3_000 {
            let mut pick = || *random.pick(&all).unwrap();
            let mut complete = vec![pick(); 2];
            for _ in 0..4 {
                let first = pick();
                complete.extend(first.neighbour(2).zip(first.neighbour(1)).map_or([first; 3], |(a, b)| [first, a, b]));
            }
            if round % 20 == 0 {
                complete = Kinds::ORPHANS.iter().chain([Tile::RED]).collect();
            }
            let picked: Kinds = [pick(), pick(), pick(), pick()].into_iter().collect();
            random.shuffle(&mut complete);
            let Ok(hand) = Tiles::of(complete.into_iter().skip(1)) else { continue };
            let discarded = picked - hand.at_least(4);
            // The hardest case: nothing but the hand itself is unseen.
            let threats = Threats { unseen: hand, discarded };
            let waits = waiting_on(hand);
            if !waits.meets(discarded) {
                assert!(waits.iter().all(|wait| !threats.is_safe(wait)), "{hand:?}");
                checked += 1;
            }
        }
        assert!(checked > 2_000);
    }
}
