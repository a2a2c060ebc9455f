//! Turns a saved file into a new version on the host.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context as _, Result, ensure};
use parlor_server::Host;
use parlor_server::admin::Change;
use parlor_view::Assets;
use tokio::runtime::Handle;

use super::janitor::Janitor;
use super::watch::Saves;
use crate::build::Profile;
use crate::game::Game;
use crate::language::Language;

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
    pub build: Arc<dyn Fn(Listener) -> Result<PathBuf> + Send + Sync>,
}

/// It is given each line that a compiler writes. Without one, they go to the terminal.
pub(super) type Listener<'a> = Option<&'a dyn Fn(&str)>;

pub(super) enum Report {
    /// What the new version waits for.
    Waiting(String),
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
        let game = Game::load(&bytes, file, true)?;
        let assets = Arc::new(Assets::decode(&game.assets)?);
        Ok((Self { game, assets }, bytes))
    }
}

impl Source {
    pub(super) fn at(path: &Path, profile: Profile, janitor: &Arc<Janitor>) -> Result<Self> {
        // Built by the path as typed: on Windows a canonical one starts with `\\?\`, which many tools refuse.
        let (program, typed) = (env::current_exe()?, path.to_owned());
        let path = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        let (scratch, janitor) = (janitor.folder().to_owned(), Arc::downgrade(janitor));
        let build = move |listener: Listener| {
            if !typed.is_dir() {
                return Ok(typed.clone());
            }
            // As a child, `parlor-dev build` gives the messages of whichever compiler it uses.
            let mut command = Command::new(&program);
            command.arg("build").arg(&typed).args((profile == Profile::Quick).then_some("--quick"));
            if Language::of(&typed) == Some(Language::Python) {
                // componentize-py leaves its temporary folders when it is stopped.
                command.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, &scratch);
            }
            if listener.is_some() {
                command.env("CARGO_TERM_COLOR", "never").stderr(Stdio::piped());
            }
            Janitor::supervise(&janitor, command.stdout(Stdio::piped()), |child| follow(child, listener))
        };
        Ok(Self { path, build: Arc::new(build) })
    }
}

/// Waits for a build, and returns its module.
fn follow(mut build: Child, listener: Listener) -> Result<PathBuf> {
    let mut messages = String::new();
    for line in build.stderr.take().into_iter().flat_map(|pipe| BufReader::new(pipe).split(b'\n')) {
        let line = String::from_utf8_lossy(&line?).into_owned();
        listener.inspect(|listener| listener(&line));
        messages.extend([&line, "\n"]);
    }
    let output = build.wait_with_output()?;
    let cause = if listener.is_some() { from_first_error(&messages) } else { "the game must build before it can run" };
    ensure!(output.status.success(), "{cause}");
    Ok(String::from_utf8_lossy(&output.stdout).lines().last().context("the build named no module")?.into())
}

/// What cargo says that it is doing or waiting for, if this line is about that.
fn progress(line: &str) -> Option<&str> {
    let line = line.split(" (").next()?.trim();
    ["Blocking ", "Compiling ", "Download", "Updating "].iter().any(|verb| line.starts_with(verb)).then_some(line)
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
            let began = Instant::now();
            let (build, from_thread) = (Arc::clone(&source.build), report.clone());
            let load = move || {
                let wait_for = |what: &str| from_thread(Report::Waiting(what.into()));
                wait_for("Building…");
                let file = build(Some(&|line| progress(line).into_iter().for_each(|it| wait_for(&format!("{it}…")))))?;
                wait_for("Compiling the module, and making its assets…");
                Version::load(&file)
            };
            let installed: Result<Change> = async {
                let (version, bytes) = tokio::task::spawn_blocking(load).await??;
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
    fn what_cargo_waits_for_is_picked_from_its_messages() {
        let lock = "Blocking waiting for file lock on build directory";
        assert_eq!(progress(&format!("    {lock}")), Some(lock));
        assert_eq!(progress("   Compiling pig v0.1.0 (/games/pig)"), Some("Compiling pig v0.1.0"));
        assert_eq!(progress("warning: unused"), None);
    }

    #[test]
    fn a_failed_build_is_shown_from_its_first_error() {
        let cargo = "   Compiling pig\nwarning: unused\n\nerror[E0425]: no `x`\n --> src/lib.rs\nerror: no build\n";
        assert_eq!(from_first_error(cargo), "error[E0425]: no `x`\n --> src/lib.rs\nerror: no build");
        let python = "Traceback:\nSyntaxError\nerror: componentize-py could not build it";
        assert_eq!(from_first_error(python), python);
    }
}
