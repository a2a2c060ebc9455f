//! `parlor-dev` as its users run it.

mod check;
#[cfg(unix)]
mod client;
mod completions;
mod new;
mod python;
mod shot;
#[cfg(unix)]
mod tutorial;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use parlor_model::ModuleHash;

const PROGRAM: &str = env!("CARGO_BIN_EXE_parlor-dev");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

fn parlor_dev(arguments: &[&str]) -> Output {
    with_shared_builds(Command::new(PROGRAM).args(arguments)).output().expect("parlor-dev runs")
}

/// Lets a command use the dependencies that the build scripts have compiled for WASM.
fn with_shared_builds(command: &mut Command) -> &mut Command {
    command.env("CARGO_TARGET_DIR", Path::new(SCRATCH).with_file_name("modules"))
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
