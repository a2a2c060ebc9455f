//! `parlor-dev`: the game author's program.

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
}

fn main() -> anyhow::Result<()> {
    let Command::Build { dir } = Command::parse();
    let build = parlor_build::Build { manifest: dir.join("Cargo.toml"), ..Default::default() };
    for component in build.run()? {
        println!("{}", component.display());
    }
    Ok(())
}
