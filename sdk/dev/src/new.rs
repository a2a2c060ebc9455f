//! `parlor-dev new`: a small, whole game to start from.

use std::path::{self, Path};

use anyhow::Context;

use crate::language::Language;
use crate::shell::quoted;
use crate::starter::Names;
use crate::{python, rust, typescript};

pub(crate) fn create(folder: &Path, language: Language) -> anyhow::Result<()> {
    let absolute = folder.canonicalize().or_else(|_| path::absolute(folder))?;
    let name = absolute.file_name().context("name a folder for the game, such as `my-game`")?;
    let names = Names::from_folder(&name.to_string_lossy());
    let (source, install) = match language {
        Language::Rust => rust::create(folder, &names).map(|()| ("src/lib.rs", None)),
        Language::TypeScript => typescript::create(folder, &names).map(|()| ("src/game.tsx", Some("npm install"))),
        Language::Python => {
            python::create(folder, &names).map(|()| ("app.py", Some("pip install -r requirements.txt")))
        }
    }?;
    println!("Made {}, with the id `{}`. The whole game is in {source}. Next:\n", names.title, names.id);
    let enter = format!("cd {}", quoted(&folder.to_string_lossy()));
    for command in [Some(&enter[..]), install, Some("parlor-dev run")].into_iter().flatten() {
        println!("    {command}");
    }
    Ok(())
}
