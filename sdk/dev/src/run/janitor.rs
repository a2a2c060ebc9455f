//! Sees that `run` leaves no compiler running and no folder behind, however it ends.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::sync::{Arc, Weak};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use tempfile::TempDir;
use tokio::runtime::Handle;

/// A process that is killed can tidy nothing, so a shell does it. It leads the process group of every build, and waits
/// for its input to close, which the system does when this process is gone.
#[cfg(unix)]
const WATCHER: &str = r#"
trap '' HUP INT TERM
read -r _
kill -s TERM 0
for _ in 1 2 3; do rm -rf -- "$1" && break; sleep 1; done
kill -s KILL 0
"#;

/// It tidies up when it is dropped, too.
pub(super) struct Janitor {
    folder: PathBuf,
    /// None once all is tidy.
    chores: Mutex<Option<Chores>>,
}

struct Chores {
    #[cfg(unix)]
    watcher: Child,
    /// The process of the build that is running.
    build: Option<u32>,
    _folder: TempDir,
}

impl Janitor {
    pub(super) fn start() -> Result<Arc<Self>> {
        let folder =
            tempfile::Builder::new().prefix("parlor-dev-").tempdir().context("cannot make a temporary folder")?;
        let path = folder.path().to_owned();
        let chores = Chores {
            #[cfg(unix)]
            watcher: watch(&path).context("cannot start /bin/sh")?,
            build: None,
            _folder: folder,
        };
        Ok(Arc::new(Self { folder: path, chores: Mutex::new(Some(chores)) }))
    }

    /// A temporary one.
    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// From now on, Ctrl-C and `kill` end the program only when all is tidy.
    pub(super) fn catch_signals(self: &Arc<Self>, runtime: &Handle) -> io::Result<()> {
        let _in_runtime = runtime.enter();
        #[cfg(unix)]
        let signals = {
            use tokio::signal::unix::{SignalKind, signal};
            [(signal(SignalKind::interrupt())?, 130), (signal(SignalKind::terminate())?, 143)]
        };
        #[cfg(windows)]
        let signals = [(tokio::signal::windows::ctrl_c()?, 130)];
        // A shell expects 128 and the signal's number.
        for (mut signal, status) in signals {
            let janitor = Arc::downgrade(self);
            runtime.spawn(async move {
                if let (Some(()), Some(janitor)) = (signal.recv().await, janitor.upgrade()) {
                    // The lock is held until the exit, so that the build's end is not reported as a failure.
                    let mut chores = janitor.chores.lock();
                    *chores = None;
                    process::exit(status);
                }
            });
        }
        Ok(())
    }

    /// Starts a build, which is stopped with all its compilers if the janitor's time comes before `wait` has returned.
    pub(super) fn supervise<T>(
        janitor: &Weak<Self>,
        command: &mut Command,
        wait: impl FnOnce(Child) -> Result<T>,
    ) -> Result<T> {
        let start = |chores: &mut Chores| {
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(command, chores.watcher.id() as i32);
            command.stdin(Stdio::null()).spawn().inspect(|child| chores.build = Some(child.id()))
        };
        let child = janitor.upgrade().and_then(|janitor| janitor.chores.lock().as_mut().map(start));
        let waited = wait(child.context("parlor-dev is closing")?.context("cannot start the build")?);
        if let Some(janitor) = janitor.upgrade() {
            janitor.chores.lock().iter_mut().for_each(|chores| chores.build = None);
        }
        waited
    }
}

#[cfg(unix)]
fn watch(folder: &Path) -> io::Result<Child> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", WATCHER, "parlor-dev-janitor"]).arg(folder);
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

impl Drop for Chores {
    /// Nobody is left to hear of a failure.
    fn drop(&mut self) {
        // Waiting closes its input first.
        #[cfg(unix)]
        drop(self.watcher.wait());
        if let Some(build) = self.build.filter(|_| cfg!(windows)) {
            _ = Command::new("taskkill").args(["/T", "/F", "/PID", &build.to_string()]).output();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{BufRead, BufReader};

    use super::*;

    #[test]
    fn a_panic_stops_the_build_with_its_children_and_removes_the_folder() {
        let janitor = Janitor::start().unwrap();
        let (weak, folder) = (Arc::downgrade(&janitor), janitor.folder().to_owned());
        let mut build = Command::new("sh");
        build.args(["-c", "(echo began; sleep 60; echo survived) & wait"]).stdout(Stdio::piped());
        let rest = Janitor::supervise(&weak, &mut build, |mut child| {
            let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
            assert_eq!(lines.next().unwrap()?, "began");
            let owner = std::thread::spawn(move || panic!("planted beside {:?}", janitor.folder()));
            assert!(owner.join().is_err() && !child.wait()?.success());
            Ok(lines.count())
        });
        assert_eq!((rest.unwrap(), folder.exists()), (0, false));
    }
}
