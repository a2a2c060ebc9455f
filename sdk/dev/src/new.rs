//! `parlor-dev new`: a small, whole game to start from.

use std::path::{self, Path};

use anyhow::{Context, ensure};
use parlor_model::limits;

use crate::kit;
use crate::shell::quoted;

const SOURCE: &str = include_str!("../../examples/pig/src/lib.rs");
const NAMES_IN_SOURCE: &str = r#""pig", "0.1.0", "Pig""#;
const KIT_FOLDER: &str = "parlor";
/// A crate cannot have the name of one that it uses.
const TAKEN_CRATE_NAMES: [&str; 7] = ["core", "parlor-engine", "parlor-model", "parlor-sdk", "serde", "std", "test"];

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

pub(crate) fn create(folder: &Path) -> anyhow::Result<()> {
    let absolute = folder.canonicalize().or_else(|_| path::absolute(folder))?;
    let name = absolute.file_name().context("name a folder for the game, such as `my-game`")?;
    let Names { id, title, package } = Names::from_folder(&name.to_string_lossy());
    for ours in ["Cargo.toml", "src/lib.rs", KIT_FOLDER].map(|path| folder.join(path)) {
        ensure!(!ours.exists(), "{} exists already, and is left as it is. Name another folder", ours.display());
    }

    for part in ["sdk/engine", "sdk/model", "sdk/parlor-sdk", "wit"] {
        kit::unpack(part, &folder.join(KIT_FOLDER).join(part))?;
    }
    kit::write(&folder.join("src/lib.rs"), SOURCE.replace(NAMES_IN_SOURCE, &format!("{id:?}, \"0.1.0\", {title:?}")))?;
    kit::write(&folder.join("Cargo.toml"), format!("[package]\nname = \"{package}\"\n{MANIFEST}"))?;
    if !folder.join(".gitignore").exists() {
        kit::write(&folder.join(".gitignore"), "/target\n")?;
    }
    println!("Made {title}, with the id `{id}`. The whole game is in src/lib.rs. Next:\n");
    println!("    cd {}\n    parlor-dev run", quoted(&folder.to_string_lossy()));
    Ok(())
}

#[derive(Debug, PartialEq)]
pub(crate) struct Names {
    pub(crate) id: String,
    pub(crate) title: String,
    package: String,
}

impl Names {
    fn from_folder(name: &str) -> Self {
        let name: String = name.chars().take(limits::NAME_CHARS / 2).collect();
        let join = |splits: fn(char) -> bool, with, otherwise: &str| {
            let words: Vec<&str> = name.split(splits).filter(|word| !word.is_empty()).collect();
            if words.is_empty() { otherwise.into() } else { words.join(with) }
        };
        let id = join(|c| !c.is_ascii_alphanumeric(), "-", "my-game").to_ascii_lowercase();
        let words = join(|c| c == '-' || c == '_' || c.is_whitespace() || c.is_control(), " ", "My game");
        let title = words.chars().take(1).flat_map(char::to_uppercase).chain(words.chars().skip(1)).collect();
        let fits = id.starts_with(char::is_alphabetic) && !TAKEN_CRATE_NAMES.contains(&id.as_str());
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
