//! `parlor-dev build`: a game's folder becomes a module.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, anyhow, bail, ensure};

use crate::kit;

/// It wraps a Python game, and seeds `random` for each match.
const PYTHON_ENTRY: &str = include_str!("parlor_entry.py");

/// Builds a game in Rust or in Python, and returns the path of its module.
pub(crate) fn build(folder: &Path) -> anyhow::Result<PathBuf> {
    let manifest = folder.join("Cargo.toml");
    if manifest.is_file() {
        let built = parlor_build::Build { manifest, ..Default::default() }.run()?;
        let [module] = <[PathBuf; 1]>::try_from(built)
            .map_err(|built| anyhow!("{} holds {} games. Name the folder of one", folder.display(), built.len()))?;
        Ok(module)
    } else if folder.join("app.py").is_file() {
        build_python(&folder.canonicalize()?)
    } else {
        let folder = folder.display();
        bail!(
            "there is no Cargo.toml or app.py in {folder}. Name a game's folder, or make one with `parlor-dev new DIR`"
        )
    }
}

fn build_python(folder: &Path) -> anyhow::Result<PathBuf> {
    let target = folder.join("target");
    kit::unpack(&target.join("parlor"))?;
    let componentize = |arguments: &[&str], output: &Path| {
        let mut command = Command::new("componentize-py");
        command.args(["--quiet", "--wit-path", "target/parlor/wit", "--world", "game"]).args(arguments).arg(output);
        let status = command.current_dir(folder).stdout(io::stderr()).status();
        let status = status.context("cannot run componentize-py. Install it with `pip install componentize-py`")?;
        ensure!(status.success(), "componentize-py could not build {}; its messages are above", folder.display());
        Ok(())
    };
    // These are for editors and type checkers. componentize-py will not write over old ones.
    let bindings = target.join("bindings");
    if bindings.exists() {
        fs::remove_dir_all(&bindings).with_context(|| format!("cannot remove {}", bindings.display()))?;
    }
    componentize(&["bindings"], &bindings)?;
    let module = target.join(format!("{}.component.wasm", folder.file_name().unwrap_or_default().display()));
    kit::write(&target.join("parlor/python/parlor_entry.py"), PYTHON_ENTRY)?;
    let paths = ["--python-path", ".", "--python-path", "target/parlor/python"];
    componentize(&[&["componentize", "--stub-wasi", "parlor_entry"][..], &paths, &["--output"]].concat(), &module)?;
    Ok(module)
}
