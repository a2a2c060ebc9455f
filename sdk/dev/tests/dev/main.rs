//! `parlor-dev` as its users run it.

mod check;
#[cfg(unix)]
mod client;
mod completions;
mod flaws;
mod new;
mod python;
#[cfg(unix)]
mod run;
mod scripted;
mod scripts;
mod shot;
mod turn_scripts;
#[cfg(unix)]
mod tutorial;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use parlor_build::Build;
use parlor_model::ModuleHash;

const PROGRAM: &str = env!("CARGO_BIN_EXE_parlor-dev");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// The files of `tests/modules/flawed`, with its bot and without.
static FLAWED: LazyLock<[String; 2]> = LazyLock::new(|| {
    [vec![], vec!["no-bot".into()]].map(|features| {
        let manifest = repository().join("tests/modules/flawed/Cargo.toml");
        let build = Build { manifest, features, target_dir: Some(shared_builds()), ..Build::default() };
        file_of(&fs::read(&build.run_quick().expect("it builds")[0]).expect("a module"))
    })
});

fn parlor_dev(arguments: &[&str]) -> Output {
    with_shared_builds(Command::new(PROGRAM).args(arguments)).output().expect("parlor-dev runs")
}

/// Lets a command use the dependencies that the build scripts have compiled for WASM.
fn with_shared_builds(command: &mut Command) -> &mut Command {
    command.env("CARGO_TARGET_DIR", shared_builds())
}

fn shared_builds() -> PathBuf {
    Path::new(SCRATCH).with_file_name("modules")
}

/// The export from which Parlor 1.0.0 reads a module's version.
fn first_export(module: &[u8]) -> Option<&str> {
    let mut depth = 0;
    for payload in wasmparser::Parser::new(0).parse_all(module) {
        match payload.expect("a component") {
            wasmparser::Payload::Version { .. } => depth += 1,
            wasmparser::Payload::End(_) => depth -= 1,
            wasmparser::Payload::ComponentExportSection(exports) if depth == 1 => {
                let mut names = exports.into_iter().map(|export| export.expect("an export").name.name);
                if let Some(name) = names.find(|name| name.starts_with("parlor:game/")) {
                    return Some(name);
                }
            }
            _ => {}
        }
    }
    None
}

/// A file with these bytes. Tests that run at once may ask for the same.
fn file_of(bytes: &[u8]) -> String {
    let draft = tempfile::NamedTempFile::new_in(SCRATCH);
    let path = format!("{SCRATCH}/{:.16}.wasm", ModuleHash::of(bytes));
    let draft = draft.expect("a file");
    fs::write(&draft, bytes).expect("room for a module");
    draft.persist(&path).expect("a rename");
    path
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr[..]].concat()).into()
}
