//! Makes and builds a game in Rust.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::starter::{self, Names};

const SOURCE: &str = include_str!("../../examples/pig/src/lib.rs");
const NAMES_IN_SOURCE: &str = r#""pig", "0.1.0", "Pig""#;
const KIT: [&str; 4] = ["sdk/engine", "sdk/model", "sdk/parlor-sdk", "wit"];

const MANIFEST: &str = r#"version = "0.1.0"
edition = "2024"

[lib]
crate-type = ["cdylib", "rlib"]

[dependencies]
parlor-sdk = { path = "parlor/sdk/parlor-sdk" }
serde = { version = "1", features = ["derive"] }

[profile.release]
lto = "thin"
strip = "debuginfo"

# The game stands alone, even inside another workspace's folder.
[workspace]
exclude = ["parlor"]
"#;

pub(crate) fn create(folder: &Path, Names { id, title, package }: &Names) -> Result<()> {
    let manifest = format!("[package]\nname = \"{package}\"\n{MANIFEST}");
    let source = SOURCE.replace(NAMES_IN_SOURCE, &format!("{id:?}, \"0.1.0\", {title:?}"));
    starter::write(folder, &[("Cargo.toml", &manifest), ("src/lib.rs", &source)], &KIT, "/target\n")
}

/// Returns the path of the module.
pub(crate) fn build(folder: &Path, is_quick: bool) -> Result<PathBuf> {
    let build = parlor_build::Build { manifest: folder.join("Cargo.toml"), ..Default::default() };
    let built = if is_quick { build.run_quick()? } else { build.run()? };
    let [module] = <[PathBuf; 1]>::try_from(built)
        .map_err(|built| anyhow!("{} holds {} games. Name the folder of one", folder.display(), built.len()))?;
    Ok(module)
}
