//! Draws the tiles' pictures at the size that the game needs.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use color_quant::NeuQuant;
use riichi_hand::raster_renderer::TileSet;
use riichi_hand::raster_renderer::fluffy_stuff_tile_sets::YELLOW_FLUFFY_STUFF_TILE_SET;
use riichi_hand::{HandTile, Suite, Tile, TilePlacement, TileValue, tiles};

/// A third of the original: sharp on a dense display, and small enough to download.
const SIZE: (u32, u32) = (100, 133);
/// A tile has a few inks and their shades. A palette of them makes its file a quarter of the size.
const COLORS: usize = 64;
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
        fs::write(&path, with_palette(&image::imageops::thumbnail(&original, SIZE.0, SIZE.1))?)?;
        list += &format!("({name:?}, include_bytes!({path:?})),");
    }
    Ok(fs::write(folder.join("pictures.rs"), format!("&[{list}]"))?)
}

/// A PNG file of these RGBA pixels.
fn with_palette(pixels: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let palette = NeuQuant::new(1, COLORS, pixels);
    let indices: Vec<u8> = pixels.chunks(4).map(|pixel| palette.index_of(pixel) as u8).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIZE.0, SIZE.1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.color_map_rgb());
    encoder.set_trns(palette.color_map_rgba().chunks(4).map(|color| color[3]).collect::<Vec<_>>());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(&indices)?;
    Ok(file)
}
