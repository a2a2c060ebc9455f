//! The bundled games as bytes, which is how the host gets anyone's.

macro_rules! module {
    ($game:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $game, ".component.wasm"))
    };
}

pub static TETRIS: &[u8] = module!("tetris");
pub static STACKER: &[u8] = module!("stacker");
pub static MINEFIELD: &[u8] = module!("minefield");

pub static ALL: &[&[u8]] = &[TETRIS, STACKER, MINEFIELD];
