//! `parlor-dev build`: a game's folder becomes a module.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};

use crate::python;

/// How a game in Rust is compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Profile {
    Release,
    Quick,
}

impl Profile {
    /// Only a folder with a game in Rust can be built quickly.
    pub(crate) fn of(path: &Path, wants_quick: bool) -> Self {
        if wants_quick && is_rust(path) { Self::Quick } else { Self::Release }
    }

    /// Whether the profile may be the cause of what this text tells.
    pub(crate) fn may_cause(self, text: &str) -> bool {
        self == Self::Quick && text.contains("_FUEL allows")
    }
}

pub(crate) fn is_rust(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file()
}

/// Builds a game in Rust or in Python, and returns the path of its module.
pub(crate) fn build(folder: &Path, profile: Profile) -> anyhow::Result<PathBuf> {
    if is_rust(folder) {
        let build = parlor_build::Build { manifest: folder.join("Cargo.toml"), ..Default::default() };
        let built = if profile == Profile::Quick { build.run_quick()? } else { build.run()? };
        let [module] = <[PathBuf; 1]>::try_from(built)
            .map_err(|built| anyhow!("{} holds {} games. Name the folder of one", folder.display(), built.len()))?;
        Ok(module)
    } else if folder.join("app.py").is_file() {
        python::build(&folder.canonicalize()?)
    } else {
        let folder = folder.display();
        bail!(
            "there is no Cargo.toml or app.py in {folder}. Name a game's folder, or make one with `parlor-dev new DIR`"
        )
    }
}
