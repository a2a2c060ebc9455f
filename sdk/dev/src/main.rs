//! `parlor-dev`: the game author's program.

mod shot;

use std::path::PathBuf;

use clap::Parser;

/// Builds Parlor games.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Builds a game into a module, and prints the module's path last.
    Build {
        /// The game's folder.
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Draws one viewer's screen at a point of a match to a PNG file, with no display.
    Shot(shot::Shot),
}

fn main() -> anyhow::Result<()> {
    let dir = match Command::parse() {
        Command::Build { dir } => dir,
        Command::Shot(shot) => return shot.run(),
    };
    let build = parlor_build::Build { manifest: dir.join("Cargo.toml"), ..Default::default() };
    for component in build.run()? {
        println!("{}", component.display());
    }
    Ok(())
}
