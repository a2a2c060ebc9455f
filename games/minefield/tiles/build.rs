//! Draws the tiles' pictures at the size that the game needs.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use riichi_hand::raster_renderer::TileSet;
use riichi_hand::raster_renderer::fluffy_stuff_tile_sets::YELLOW_FLUFFY_STUFF_TILE_SET;
use riichi_hand::{HandTile, Suite, Tile, TilePlacement, TileValue, tiles};

/// A third of the original: sharp on a dense display, and small enough to download.
const SIZE: (u32, u32) = (100, 133);
const SUITS: [(char, Suite, u8); 4] =
    [('M', Suite::Manzu, 9), ('P', Suite::Pinzu, 9), ('S', Suite::Souzu, 9), ('X', Suite::Honor, 7)];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut wanted = vec![("back".to_owned(), tiles::ANY)];
    for (letter, suit, count) in SUITS {
        for number in 1..=count {
            wanted.push((format!("{letter}{number}"), Tile::new(suit, TileValue(number))?));
        }
    }

    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let mut list = String::new();
    for (name, tile) in wanted {
        let original = YELLOW_FLUFFY_STUFF_TILE_SET.tile_image(&HandTile::new(tile, TilePlacement::Normal))?;
        let path = folder.join(format!("{name}.png"));
        image::imageops::thumbnail(&original, SIZE.0, SIZE.1).save(&path)?;
        list += &format!("({name:?}, include_bytes!({path:?})),");
    }
    Ok(fs::write(folder.join("pictures.rs"), format!("&[{list}]"))?)
}
