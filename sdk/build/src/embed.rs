//! Embedding modules from a build script. On failure these say why and end the process.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::{Build, Error};

/// Builds packages of the workspace at `root`, and copies each component to `$OUT_DIR/<crate>.component.wasm`.
pub fn embed(root: &Path, packages: &[&str]) {
    or_exit(build_and_copy(root, packages, None));
}

/// Builds a package with one of its features, to `$OUT_DIR/<crate>-<feature>.component.wasm`.
pub fn embed_with_feature(root: &Path, package: &str, feature: &str) {
    or_exit(build_and_copy(root, &[package], Some(feature)));
}

/// Builds packages that are no games, with this profile of cargo's. Returns the folder of their core modules.
pub fn build_libraries(root: &Path, packages: &[&str], profile: &str) -> PathBuf {
    // A dependency may be a WASM library too, which is built first and lies elsewhere.
    let last = or_exit(nested_build(root, packages, None).libraries(profile)).pop();
    last.expect("a build without a library fails").with_file_name("")
}

fn or_exit<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        std::process::exit(1)
    })
}

fn out_dir() -> PathBuf {
    env::var_os("OUT_DIR").expect("cargo sets OUT_DIR for a build script").into()
}

fn nested_build(root: &Path, packages: &[&str], feature: Option<&str>) -> Build {
    let out_dir = out_dir();
    // OUT_DIR is <target>/[<system>/]<profile>/build/<package>/out. One folder serves them all, and clippy too.
    let mut target_dir = out_dir.ancestors().nth(4).unwrap_or(&out_dir).to_owned();
    if env::var_os("TARGET").is_some_and(|system| target_dir.ends_with(system)) {
        target_dir.pop();
    }
    Build {
        manifest: root.join("Cargo.toml"),
        packages: packages.iter().map(|&package| package.into()).collect(),
        features: feature.map(String::from).into_iter().collect(),
        target_dir: Some(target_dir.join("modules")),
    }
}

fn build_and_copy(root: &Path, packages: &[&str], feature: Option<&str>) -> Result<(), Error> {
    for component in nested_build(root, packages, feature).run()? {
        let name = component.file_name().unwrap_or_default().to_string_lossy();
        let suffix = feature.map_or(String::new(), |feature| format!("-{feature}"));
        let copy = out_dir().join(name.replacen('.', &format!("{suffix}."), 1));
        fs::copy(&component, &copy).map_err(|source| Error::File { path: copy, source })?;
    }
    Ok(())
}
