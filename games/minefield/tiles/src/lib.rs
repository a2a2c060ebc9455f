//! Mahjong tiles by FluffyStuff (<https://github.com/FluffyStuff/riichi-mahjong-tiles>, CC0 1.0), which `build.rs`
//! takes from the crate `riichi_hand`.

/// A name and a PNG file for each tile (`M1` to `X7`) and for their `back`.
pub static PICTURES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/pictures.rs"));
