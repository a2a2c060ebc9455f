//! Copies the bundled games, edits the copies as an author would for a next version, and builds them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const MIGRATION: &str = r#"impl Referee<Stacker> for StackerReferee {
    const STATE_VERSION: u32 = 2;

    fn migrate(_: u32, mut state: parlor_sdk::serde_json::Value) -> Result<parlor_sdk::serde_json::Value, Refusal> {
        state["reminder_at"] = state["next_reminder"].take();
        Ok(state)
    }
"#;

/// The game, some of its source, and what that becomes.
const EDITS: [(&str, &str, &str); 5] = [
    ("tetris", r#""NEXT""#, r#""Second version""#),
    ("minefield", r#""Indicator""#, r#""Second version""#),
    ("stacker", r#"text("STACKER")"#, r#"text("Second version")"#),
    ("stacker", "next_reminder", "reminder_at"),
    ("stacker", "impl Referee<Stacker> for StackerReferee {", MIGRATION),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = |name| env::var_os(name).map(PathBuf::from).ok_or("cargo sets it for a build script");
    let (root, out) = (std::path::absolute(folder("CARGO_MANIFEST_DIR")?.join("../.."))?, folder("OUT_DIR")?);
    let copy = out.join("next");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    let pointing_home = |manifest: &str, from: &Path| {
        manifest.replace("path = \"", &format!("path = \"{}/", from.display()).replace('\\', "/"))
    };
    let mut made = [false; EDITS.len()];
    for game in ["tetris", "stacker", "minefield"] {
        let original = root.join("games").join(game);
        println!("cargo::rerun-if-changed={}", original.display());
        copy_edited(&original.join("src"), &copy.join(game).join("src"), &mut |mut source| {
            for ((_, old, new), made) in EDITS.iter().zip(&mut made).filter(|((edited, ..), _)| *edited == game) {
                *made |= source.contains(old);
                source = source.replace(old, new);
            }
            source
        })?;
        // The target folder is shared with the real games, whose files these must not replace.
        let manifest = fs::read_to_string(original.join("Cargo.toml"))?.replacen("name = \"", "name = \"next-", 1);
        fs::write(copy.join(game).join("Cargo.toml"), pointing_home(&manifest, &original))?;
    }
    assert!(made.iter().all(|&made| made), "an edit no longer applies: {made:?}");

    for source in ["sdk/parlor-sdk", "wit", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed=../../{source}");
    }
    let manifest = fs::read_to_string(root.join("Cargo.toml"))?;
    let shared = pointing_home(&manifest[manifest.find("[workspace.package]").ok_or("no workspace")?..], &root);
    fs::write(copy.join("Cargo.toml"), format!("[workspace]\nresolver = \"3\"\nmembers = [\"*\"]\n{shared}"))?;
    fs::copy(root.join("Cargo.lock"), copy.join("Cargo.lock"))?;
    parlor_build::embed(&copy, &["next-tetris", "next-stacker", "next-minefield"]);
    Ok(())
}

fn copy_edited(from: &Path, to: &Path, edit: &mut impl FnMut(String) -> String) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir_all(to)?;
        fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy_edited(&from.join(&name), &to.join(&name), edit)
        })
    } else if from.extension().is_some_and(|extension| extension == "rs") {
        fs::write(to, edit(fs::read_to_string(from)?))
    } else {
        fs::copy(from, to).map(drop)
    }
}
