//! Follows `docs/authors/tutorial.md` to the letter, in a folder outside the checkout.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use crate::{PROGRAM, said, with_shared_builds};

const TUTORIAL: &str = include_str!("../../../../docs/authors/tutorial.md");

/// Runs a line as a reader would, with `parlor-dev` installed.
pub(crate) fn shell(line: &str, folder: &Path) -> Output {
    let installed = Path::new(PROGRAM).parent().expect("a folder");
    let path = format!("{}:{}", installed.display(), env::var("PATH").unwrap_or_default());
    let mut shell = Command::new("sh");
    // The workspace's own build has fetched every crate that a new game needs.
    shell.args(["-c", line]).current_dir(folder).env("PATH", path).env("CARGO_NET_OFFLINE", "true");
    with_shared_builds(&mut shell).output().expect("a shell")
}

/// Runs each `sh` block, applies each `diff` block, and looks for each `text` block in the last output. `shell` blocks
/// open windows or serve until stopped. Returns the game's folder.
fn follow(mut folder: PathBuf) -> PathBuf {
    let mut last_output = String::new();
    for block in TUTORIAL.split("```").skip(1).step_by(2) {
        let (language, lines) = block.split_once('\n').expect("a fenced block");
        match language {
            "sh" => {
                for line in lines.lines() {
                    let output = shell(line, &folder);
                    last_output = said(&output);
                    assert_eq!(output.status.success(), !line.ends_with("# fails"), "{line}\n{last_output}");
                    assert!(!last_output.contains("warning:"), "{line}\n{last_output}");
                    folder.extend(line.strip_prefix("cd "));
                }
            }
            "diff" => apply(lines, &folder.join("src/lib.rs")),
            "text" => assert!(last_output.contains(lines.trim_end()), "{last_output}"),
            other => assert_eq!(other, "shell"),
        }
    }
    folder
}

fn apply(diff: &str, file: &Path) {
    let side =
        |other: char| diff.lines().filter(|line| !line.starts_with(other)).map(|line| &line[1..]).collect::<Vec<_>>();
    let (old, new, source) =
        (side('+').join("\n"), side('-').join("\n"), fs::read_to_string(file).expect("the source"));
    assert_eq!(source.matches(&old).count(), 1, "{diff}");
    fs::write(file, source.replace(&old, &new)).expect("room for the source");
}

#[test]
fn the_tutorial_leads_to_a_match_in_a_client_that_never_heard_of_the_game() {
    let home = tempfile::tempdir().unwrap();
    let game = follow(home.path().into());
    assert!(fs::read(game.join("seat-0.png")).unwrap().starts_with(b"\x89PNG"));
}
