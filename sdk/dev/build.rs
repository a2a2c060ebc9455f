//! Lists the files of the SDKs, the engine that the Rust one's tests run on, and the WIT, for `src/kit.rs` to embed.

#[path = "../../host/deploy/windows/program.rs"]
mod program;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const SOURCES: &[&str] = &[
    "sdk/engine/Cargo.toml",
    "sdk/engine/src",
    "sdk/model/Cargo.toml",
    "sdk/model/src",
    "sdk/parlor-sdk/Cargo.toml",
    "sdk/parlor-sdk/src",
    "sdk/python/parlor",
    "sdk/python/parlor_entry",
    "sdk/examples/pig-python",
    "sdk/typescript/package.json",
    "sdk/typescript/src",
    "sdk/typescript/tools",
    "sdk/typescript/tsconfig.game.json",
    "wit",
];
const BY_PRODUCTS: [&str; 3] = ["__pycache__", "node_modules", "target"];

fn main() -> io::Result<()> {
    program::describe("Parlor for game authors")?;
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
        let name = entry?.file_name();
        if !BY_PRODUCTS.iter().any(|by_product| name == *by_product) {
            list(root, &format!("{relative}/{}", name.display()), entries)?;
        }
    }
    Ok(())
}
