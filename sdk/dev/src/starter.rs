//! What a new game has in any language: names, files of its own, and a copy of the SDK.

use std::path::Path;

use anyhow::ensure;
use parlor_model::limits;

use crate::kit;

const KIT_FOLDER: &str = "parlor";
/// A package cannot have the name of one that it uses.
const TAKEN_NAMES: [&str; 8] =
    ["core", "parlor", "parlor-engine", "parlor-model", "parlor-sdk", "serde", "std", "test"];

/// Writes these files and these parts of the kit, unless any is there already. `ignored` is for a new `.gitignore`.
pub(crate) fn write(folder: &Path, files: &[(&str, &str)], parts: &[&str], ignored: &str) -> anyhow::Result<()> {
    ensure_free(folder, files.iter().map(|(path, _)| *path))?;
    parts.iter().try_for_each(|part| kit::unpack(part, &folder.join(KIT_FOLDER).join(part)))?;
    files.iter().try_for_each(|(path, contents)| kit::write(&folder.join(path), contents))?;
    let ignore = folder.join(".gitignore");
    if ignore.exists() { Ok(()) } else { kit::write(&ignore, ignored) }
}

/// Fails if one of these files is there, or the SDK's folder.
pub(crate) fn ensure_free<'a>(folder: &Path, files: impl Iterator<Item = &'a str>) -> anyhow::Result<()> {
    for ours in files.chain([KIT_FOLDER]).map(|path| folder.join(path)) {
        ensure!(!ours.exists(), "{} exists already, and is left as it is. Name another folder", ours.display());
    }
    Ok(())
}

#[derive(Debug, PartialEq)]
pub(crate) struct Names {
    pub(crate) id: String,
    pub(crate) title: String,
    /// For cargo or npm.
    pub(crate) package: String,
}

impl Names {
    pub(crate) fn from_folder(name: &str) -> Self {
        let name: String = name.chars().take(limits::NAME_CHARS / 2).collect();
        let join = |splits: fn(char) -> bool, with, otherwise: &str| {
            let words: Vec<&str> = name.split(splits).filter(|word| !word.is_empty()).collect();
            if words.is_empty() { otherwise.into() } else { words.join(with) }
        };
        let id = join(|c| !c.is_ascii_alphanumeric(), "-", "my-game").to_ascii_lowercase();
        let words = join(|c| c == '-' || c == '_' || c.is_whitespace() || c.is_control(), " ", "My game");
        let title = words.chars().take(1).flat_map(char::to_uppercase).chain(words.chars().skip(1)).collect();
        let fits = id.starts_with(char::is_alphabetic) && !TAKEN_NAMES.contains(&id.as_str());
        Self { package: if fits { id.clone() } else { format!("game-{id}") }, id, title }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_name_gives_a_valid_id_and_crate() {
        for [folder, id, title, package] in [
            ["dice_duel", "dice-duel", "Dice duel", "dice-duel"],
            ["Zoë's \"Game\"", "zo-s-game", "Zoë's \"Game\"", "zo-s-game"],
            ["2048", "2048", "2048", "game-2048"],
            ["test", "test", "Test", "game-test"],
            ["囲碁", "my-game", "囲碁", "my-game"],
            ["--", "my-game", "My game", "my-game"],
        ] {
            assert_eq!(
                Names::from_folder(folder),
                Names { id: id.into(), title: title.into(), package: package.into() }
            );
        }
    }
}
