//! A search that shares nothing with the bot's but the scorer. It tries every complete hand that needs one tile, of any
//! kind, beyond 13 of those dealt.

use minefield::rules::{Conditions, Kinds, Tile, Tiles, Value};

pub(crate) struct Position {
    pub(crate) dealt: Tiles,
    pub(crate) conditions: Conditions,
}

impl Position {
    /// Whether a hand is worth mangan on an ordinary discard of a tile that the other player could hold.
    pub(crate) fn can_win(&self, hand: Tiles) -> bool {
        Tile::all().any(|tile| self.wins_on(hand, tile))
    }

    pub(crate) fn has_a_hand_that_can_win(&self) -> bool {
        let pairs: Vec<Vec<Tile>> = Tile::all().map(|tile| vec![tile; 2]).collect();
        let runs = Tile::all().filter_map(|tile| Some(vec![tile, tile.neighbour(1)?, tile.neighbour(2)?]));
        let sets: Vec<Vec<Tile>> = runs.chain(Tile::all().map(|tile| vec![tile; 3])).collect();
        let orphans = |pair| Kinds::ORPHANS.iter().chain([pair]).collect();
        pairs.iter().any(|pair| self.extend(pair.iter().copied().collect(), &sets, 4))
            || self.extend(Tiles::default(), &pairs, 7)
            || Kinds::ORPHANS.iter().any(|pair| self.extend(orphans(pair), &[], 0))
    }

    /// Whether some `count` more of `groups` complete `tiles` into a win.
    fn extend(&self, tiles: Tiles, groups: &[Vec<Tile>], count: usize) -> bool {
        let mut missing = tiles.minus(self.dealt).iter();
        let (first_missing, None) = (missing.next(), missing.next()) else { return false };
        if count == 0 {
            let last = first_missing.map_or(tiles.kinds(), Kinds::from);
            return last.iter().any(|tile| tiles.without(tile).is_some_and(|hand| self.wins_on(hand, tile)));
        }
        groups.iter().enumerate().any(|(index, group)| {
            let more = group.iter().try_fold(tiles, |tiles, &tile| tiles.with(tile));
            more.is_some_and(|more| self.extend(more, &groups[index..], count - 1))
        })
    }

    fn wins_on(&self, hand: Tiles, tile: Tile) -> bool {
        let seen = self.dealt.count(tile) + usize::from(tile == self.conditions.dora_indicator);
        seen < 4 && Value::of(hand, tile, self.conditions).is_some_and(|value| value.can_win())
    }
}
