//! Builds the test modules for WASM.

use std::path::Path;

fn main() {
    for source in [
        "bulky",
        "echo",
        "gallery",
        "hostile",
        "marks",
        "podium",
        "relay",
        "rota",
        "../../sdk/parlor-sdk",
        "../../wit",
        "../../Cargo.lock",
    ] {
        println!("cargo::rerun-if-changed={source}");
    }
    let root = Path::new("../..");
    parlor_build::embed(root, &["bulky", "echo", "gallery", "hostile", "marks", "podium", "relay", "rota"]);
    for feature in ["second", "cannot-restore", "traps", "counts-twice"] {
        parlor_build::embed_with_feature(root, "relay", feature);
    }
}
