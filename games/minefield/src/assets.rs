//! The module's pictures and sounds. A tile's picture has the tile's name.

#[cfg(target_family = "wasm")]
use minefield_tiles::PICTURES;
use parlor_sdk::Asset;
use parlor_sdk::sound::{Tone, Wave, wav};

/// Native builds are for tests, which draw nothing.
#[cfg(not(target_family = "wasm"))]
static PICTURES: &[(&str, &[u8])] = &[];

pub(crate) const TILE_BACK: &str = "back";

pub(crate) const PICK: &str = "pick";
pub(crate) const CLACK: &str = "clack";
pub(crate) const RIICHI: &str = "riichi";
pub(crate) const RON: &str = "ron";
pub(crate) const HURRY: &str = "hurry";
pub(crate) const WIN: &str = "win";
pub(crate) const LOSS: &str = "loss";

pub(crate) fn all() -> Vec<Asset> {
    let knock = |hertz, volume| {
        wav([Tone::new(Wave::Noise, 6_000.0, 25).volume(volume), Tone::new(Wave::Sine, hertz, 60).volume(volume)])
    };
    let tune = |notes: &[f32]| {
        wav(notes.iter().zip(0..).map(|(&hertz, beat)| Tone::new(Wave::Triangle, hertz, 420).after(beat * 110)))
    };
    // The partials of a gong are not multiples of one note.
    let gong = [98.0, 155.0, 233.0, 371.0].map(|hertz| Tone::new(Wave::Sine, hertz, 1_300).volume(0.2));
    let sounds = [
        (PICK, knock(1_500.0, 0.15)),
        (CLACK, knock(900.0, 0.4)),
        (RIICHI, tune(&[587.0, 880.0])),
        (RON, wav(gong.into_iter().chain([Tone::new(Wave::Noise, 3_000.0, 140).volume(0.2)]))),
        (HURRY, wav([0, 160].map(|start| Tone::new(Wave::Square, 988.0, 90).volume(0.15).after(start)))),
        (WIN, tune(&[523.0, 587.0, 784.0, 880.0, 1_047.0])),
        (LOSS, tune(&[440.0, 349.0, 330.0, 220.0])),
    ];
    let pictures = PICTURES.iter().map(|&(name, png)| Asset::image(name, png));
    pictures.chain(sounds.map(|(name, wav)| Asset::sound(name, wav))).collect()
}
