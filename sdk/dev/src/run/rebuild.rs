//! Turns a saved file into a new version on the host.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context as _, Result, ensure};
use parlor_server::Host;
use parlor_server::admin::Change;
use parlor_view::Assets;
use tokio::runtime::Handle;

use super::watch::Saves;
use crate::game::Game;

/// One build of the game, ready for screens.
#[derive(Clone)]
pub(super) struct Version {
    pub game: Arc<Game>,
    pub assets: Arc<Assets>,
}

/// What is watched, and how a module's file is made of it.
#[derive(Clone)]
pub(super) struct Source {
    pub path: PathBuf,
    pub build: Arc<dyn Fn() -> Result<PathBuf> + Send + Sync>,
}

pub(super) enum Report {
    Building,
    /// The host is about to get it, and will wait for the viewers to have it too.
    Built(Version),
    Installed(Change, Duration),
    /// The build failed, with these messages from the compiler.
    Failed(String),
}

impl Version {
    /// Returns the file's bytes too.
    pub(super) fn load(file: &Path) -> Result<(Self, Vec<u8>)> {
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        let game = Game::load(&bytes, file)?;
        let assets = Arc::new(Assets::decode(&game.assets)?);
        Ok((Self { game, assets }, bytes))
    }
}

impl Source {
    pub(super) fn at(path: &Path) -> Result<Self> {
        // Built by the path as typed: on Windows a canonical one starts with `\\?\`, which many tools refuse.
        let program = env::current_exe()?;
        let built = path.to_owned();
        let path = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        let build = move || if built.is_dir() { build_quietly(&program, &built) } else { Ok(built.clone()) };
        Ok(Self { path, build: Arc::new(build) })
    }
}

/// Runs `parlor-dev build` as a child, which catches the messages of whichever compiler it uses.
fn build_quietly(program: &Path, folder: &Path) -> Result<PathBuf> {
    let output = Command::new(program).arg("build").arg(folder).env("CARGO_TERM_COLOR", "never").output()?;
    ensure!(output.status.success(), "{}", from_first_error(&String::from_utf8_lossy(&output.stderr)));
    Ok(String::from_utf8_lossy(&output.stdout).lines().last().context("the build named no module")?.into())
}

/// Progress and warnings would push it out of view.
fn from_first_error(messages: &str) -> &str {
    let of_compiler = messages.trim_end().rsplit_once('\n').map_or("", |(before_our_own, _)| before_our_own);
    of_compiler.find("\nerror").map_or(messages, |start| &messages[start..]).trim()
}

/// Rebuilds and installs after each save, for as long as the runtime lives.
pub(super) fn start(
    source: Source,
    host: Host,
    runtime: &Handle,
    context: &egui::Context,
) -> Result<mpsc::Receiver<Report>> {
    let mut saves = Saves::of(&source.path).with_context(|| format!("cannot watch {}", source.path.display()))?;
    let (sender, reports) = mpsc::channel();
    let context = context.clone();
    let report = move |report| {
        if sender.send(report).is_ok() {
            context.request_repaint();
        }
    };
    runtime.spawn(async move {
        loop {
            saves.next().await;
            report(Report::Building);
            let began = Instant::now();
            let build = Arc::clone(&source.build);
            let installed: Result<Change> = async {
                let (version, bytes) = tokio::task::spawn_blocking(move || Version::load(&build()?)).await??;
                report(Report::Built(version));
                Ok(host.install(bytes).await?)
            }
            .await;
            report(match installed {
                Ok(change) => Report::Installed(change, began.elapsed()),
                Err(error) => Report::Failed(format!("{error:#}")),
            });
        }
    });
    Ok(reports)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_build_is_shown_from_its_first_error() {
        let cargo = "   Compiling pig\nwarning: unused\n\nerror[E0425]: no `x`\n --> src/lib.rs\nerror: no build\n";
        assert_eq!(from_first_error(cargo), "error[E0425]: no `x`\n --> src/lib.rs\nerror: no build");
        let python = "Traceback:\nSyntaxError\nerror: componentize-py could not build it";
        assert_eq!(from_first_error(python), python);
    }
}
