//! The bundled games as bytes, which is how the host gets anyone's.

macro_rules! module {
    ($game:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $game, ".component.wasm"))
    };
}

pub static TETRIS: &[u8] = module!("tetris");
pub static STACKER: &[u8] = module!("stacker");
pub static MINEFIELD: &[u8] = module!("minefield");
pub static CHESS: &[u8] = module!("chess");
pub static SPADES: &[u8] = module!("spades");

pub static ALL: &[&[u8]] = &[TETRIS, STACKER, MINEFIELD, CHESS, SPADES];

#[cfg(test)]
mod tests {
    #[test]
    fn a_module_names_its_libraries_but_not_the_folder_that_its_builder_keeps_them_in() {
        let registry = std::path::Path::new("cargo").join("registry").display().to_string();
        for module in super::ALL {
            let text = String::from_utf8_lossy(module);
            assert!(text.contains(&registry) && !text.contains(&format!(".{registry}")));
        }
    }
}
