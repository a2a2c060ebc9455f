//! Builds the games into components, for the library to embed.

use std::path::Path;

const GAMES: &[&str] = &["tetris", "stacker", "minefield", "chess", "spades"];

fn main() {
    let sources = GAMES.iter().map(|game| format!("games/{game}"));
    for source in sources.chain(["sdk/parlor-sdk", "wit", "Cargo.lock"].map(String::from)) {
        println!("cargo::rerun-if-changed=../../{source}");
    }
    parlor_build::embed(Path::new("../.."), GAMES);
}
