//! The tiles of a match, shuffled or typed in for practice.

use parlor_sdk::{Random, Seat};
use serde::{Deserialize, Serialize};

use super::{DEALT, Tile, Tiles};

const SIZE: usize = 2 * DEALT + 2;

/// The 70 tiles of a match: 34 for each seat, then the dora and the uradora indicator.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deal(Vec<Tile>);

impl Deal {
    pub fn shuffled(random: &mut Random) -> Self {
        let mut wall = Vec::from(Tiles::full_set());
        random.shuffle(&mut wall);
        wall.truncate(SIZE);
        Self(wall)
    }

    /// Reads a practice deal. The brackets and quotes of a pasted list are ignored.
    pub fn parse(words: &[String]) -> Result<Self, String> {
        let names = words.iter().map(|word| word.trim_matches(['[', ']', '"', '\'', ' ']));
        let tiles: Vec<Tile> = names.filter(|name| !name.is_empty()).map(str::parse).collect::<Result<_, _>>()?;
        if tiles.len() != SIZE {
            return Err(format!(
                "A deal has {SIZE} tiles ({DEALT} for each seat, then the dora and uradora indicators), not {}.",
                tiles.len()
            ));
        }
        match Tiles::of(tiles.iter().copied()) {
            Ok(_) => Ok(Self(tiles)),
            Err(tile) => Err(format!("The deal has five or more of {tile}, but there are only four of each tile.")),
        }
    }

    pub fn tiles(&self, seat: Seat) -> &[Tile] {
        &self.0[seat.index() * DEALT..][..DEALT]
    }

    pub fn dora_indicator(&self) -> Tile {
        self.0[SIZE - 2]
    }

    pub fn uradora_indicator(&self) -> Tile {
        self.0[SIZE - 1]
    }
}
