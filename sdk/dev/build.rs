//! Lists the files of the SDK, the engine that its tests run on, and the WIT, for `src/kit.rs` to embed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const SOURCES: [&str; 7] = [
    "sdk/engine/Cargo.toml",
    "sdk/engine/src",
    "sdk/model/Cargo.toml",
    "sdk/model/src",
    "sdk/parlor-sdk/Cargo.toml",
    "sdk/parlor-sdk/src",
    "wit",
];

fn main() -> io::Result<()> {
    let folder = |name| PathBuf::from(env::var_os(name).expect("cargo sets it for a build script"));
    let root = folder("CARGO_MANIFEST_DIR").join("../..");
    let mut entries = Vec::new();
    for source in SOURCES {
        println!("cargo::rerun-if-changed=../../{source}");
        list(&root, source, &mut entries)?;
    }
    entries.sort();
    fs::write(folder("OUT_DIR").join("kit.rs"), format!("&[{}]", entries.join(",")))
}

fn list(root: &Path, relative: &str, entries: &mut Vec<String>) -> io::Result<()> {
    if root.join(relative).is_file() {
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../../\", {relative:?})");
        entries.push(format!("({relative:?}, include_bytes!({path}))"));
        return Ok(());
    }
    for entry in fs::read_dir(root.join(relative))? {
        list(root, &format!("{relative}/{}", entry?.file_name().display()), entries)?;
    }
    Ok(())
}
