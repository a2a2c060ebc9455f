//! The languages that a game can be written in.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "lower")]
pub(crate) enum Language {
    Rust,
    TypeScript,
    Python,
}

impl Language {
    /// What the languages' tools write in a game's folder, beside `target`.
    pub(crate) const BY_PRODUCTS: [&str; 5] =
        ["Cargo.lock", "node_modules", "package-lock.json", "__pycache__", "venv"];

    /// A game in any language may have a package.json for its tools, so that counts last.
    pub(crate) fn of(folder: &Path) -> Option<Self> {
        let marks = [("Cargo.toml", Self::Rust), ("app.py", Self::Python), ("package.json", Self::TypeScript)];
        marks.into_iter().find(|(file, _)| folder.join(file).is_file()).map(|(_, language)| language)
    }
}
