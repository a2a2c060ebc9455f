//! The discards so far, and what follows from them: whose turn it is, and ippatsu and houtei.

use parlor_sdk::Seat;
use serde::{Deserialize, Serialize};

use super::{Kinds, Moment, TURNS, Tile};

/// Both players' discards in order of play, East's first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Discards {
    east: Seat,
    tiles: Vec<Tile>,
}

impl Discards {
    pub fn new(east: Seat) -> Self {
        Self { east, tiles: Vec::new() }
    }

    pub fn east(&self) -> Seat {
        self.east
    }

    pub fn wind(&self, seat: Seat) -> Tile {
        if seat == self.east { Tile::EAST } else { Tile::WEST }
    }

    pub fn push(&mut self, tile: Tile) {
        self.tiles.push(tile);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Seat, Tile)> {
        [self.east, self.east.other()].into_iter().cycle().zip(self.tiles.iter().copied())
    }

    pub fn by(&self, seat: Seat) -> impl Iterator<Item = Tile> {
        self.iter().filter(move |&(player, _)| player == seat).map(|(_, tile)| tile)
    }

    /// Whoever waits on one of these is in furiten.
    pub fn kinds(&self) -> Kinds {
        self.tiles.iter().copied().collect()
    }

    /// Who discards next, unless all discards are made.
    pub fn turn(&self) -> Option<Seat> {
        let made = self.tiles.len();
        (made < 2 * TURNS).then(|| if made.is_multiple_of(2) { self.east } else { self.east.other() })
    }

    /// What a win on the next discard would count as.
    pub fn moment(&self) -> Moment {
        match self.tiles.len() {
            0 | 1 => Moment::Ippatsu,
            made if made == 2 * TURNS - 1 => Moment::Houtei,
            _ => Moment::Ordinary,
        }
    }
}
