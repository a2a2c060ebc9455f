//! `parlor-dev build`: a game's folder becomes a module.

use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::language::Language;
use crate::{python, rust, typescript};

/// How a game in Rust is compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Profile {
    Release,
    Quick,
}

impl Profile {
    /// Only a folder with a game in Rust can be built quickly.
    pub(crate) fn of(path: &Path, wants_quick: bool) -> Self {
        if wants_quick && Language::of(path) == Some(Language::Rust) { Self::Quick } else { Self::Release }
    }

    /// Whether the profile may be the cause of what this text tells.
    pub(crate) fn may_cause(self, text: &str) -> bool {
        self == Self::Quick && text.contains("_FUEL allows")
    }
}

/// Returns the path of the module.
pub(crate) fn build(folder: &Path, profile: Profile) -> anyhow::Result<PathBuf> {
    match Language::of(folder) {
        Some(Language::Rust) => rust::build(folder, profile == Profile::Quick),
        Some(Language::TypeScript) => typescript::build(folder),
        // On Windows the standard library's canonical path starts with `\\?\`, which many tools refuse.
        Some(Language::Python) => python::build(&dunce::canonicalize(folder)?),
        None => bail!(
            "there is no Cargo.toml, package.json or app.py in {}. Name a game's folder, or make one with \
             `parlor-dev new DIR`",
            folder.display()
        ),
    }
}
