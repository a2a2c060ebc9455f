//! Installs the frameworks that are measured beside Parlor, and a Node that is new enough for them, into the user's cache folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::Context;

const OLDEST_NODE: u32 = 22;

pub(crate) struct Framework {
    packages: &'static [&'static str],
    /// The name and the text of its server.
    script: (&'static str, &'static str),
}

pub(crate) const COLYSEUS: Framework = Framework {
    packages: &["@colyseus/core@0.18", "@colyseus/ws-transport@0.18"],
    script: ("colyseus.mjs", include_str!("colyseus.mjs")),
};

pub(crate) const BOARDGAME: Framework =
    Framework { packages: &["boardgame.io@0.50.2"], script: ("boardgame.cjs", include_str!("boardgame.cjs")) };

pub(super) fn command(Framework { packages, script: (name, text) }: Framework) -> anyhow::Result<Command> {
    let folders = directories::BaseDirs::new().context("there is no home folder to install a framework into")?;
    let folder = folders.cache_dir().join("parlor").join(name).with_extension("");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    if node_version(&folder).is_none_or(|version| version < OLDEST_NODE) {
        let mut create = Command::new("micromamba");
        create.args(["create", "-qy", "-c", "conda-forge", &format!("nodejs={OLDEST_NODE}"), "-p"]);
        finish(create.arg(folder.join("node")))
            .with_context(|| format!("{name} needs Node {OLDEST_NODE} or later; install that, or micromamba"))?;
    }
    if !folder.join("node_modules/.package-lock.json").exists() {
        finish(with_node("npm", &folder).args(["install", "--prefix", ".", "--no-audit", "--no-fund"]).args(packages))?;
    }
    fs::write(folder.join(name), text)?;
    let mut node = super::courteous("node");
    node.arg(name).env("PATH", search_path(&folder)).env("NODE_ENV", "production").current_dir(folder);
    Ok(node)
}

/// It prefers the Node that is installed in the folder.
fn search_path(folder: &Path) -> OsString {
    let usual = env::var_os("PATH").unwrap_or_default();
    let path: Vec<PathBuf> = [folder.join("node/bin")].into_iter().chain(env::split_paths(&usual)).collect();
    env::join_paths(path).unwrap_or(usual)
}

fn with_node(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("PATH", search_path(folder));
    command
}

fn node_version(folder: &Path) -> Option<u32> {
    let output = with_node("node", folder).arg("--version").output().ok()?;
    String::from_utf8(output.stdout).ok()?.trim_start_matches('v').split('.').next()?.parse().ok()
}

fn finish(command: &mut Command) -> anyhow::Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.stdout(io::stderr()).status().with_context(|| format!("cannot run {program}"))?;
    anyhow::ensure!(status.success(), "{program} failed with {status}");
    Ok(())
}
