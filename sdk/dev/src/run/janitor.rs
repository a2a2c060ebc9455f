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
    /// Every build is in it. The system ends them when its handle closes, which is before the folder goes.
    #[cfg(windows)]
    job: win32job::Job,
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
            #[cfg(windows)]
            job: win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?,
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
        let (ending, janitor) = (ending()?, Arc::downgrade(self));
        runtime.spawn(async move {
            if let (Some(status), Some(janitor)) = (ending.await, janitor.upgrade()) {
                // The lock is held until the exit, so that the build's end is not reported as a failure.
                let mut chores = janitor.chores.lock();
                *chores = None;
                process::exit(status);
            }
        });
        Ok(())
    }

    /// Starts a build, which is stopped with all its compilers if the janitor's time comes before `wait` has returned.
    pub(super) fn supervise<T>(
        janitor: &Weak<Self>,
        command: &mut Command,
        wait: impl FnOnce(Child) -> Result<T>,
    ) -> Result<T> {
        let start = |chores: &Chores| {
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(command, chores.watcher.id() as i32);
            let child = command.stdin(Stdio::null()).spawn();
            #[cfg(windows)]
            if let Ok(child) = &child {
                chores.job.assign_process(std::os::windows::io::AsRawHandle::as_raw_handle(child) as isize)?;
            }
            child
        };
        let child = janitor.upgrade().and_then(|janitor| janitor.chores.lock().as_ref().map(start));
        wait(child.context("parlor-dev is closing")?.context("cannot start the build")?)
    }
}

/// Gives the exit status that a shell expects: 128 and the signal's number.
#[cfg(unix)]
fn ending() -> io::Result<impl Future<Output = Option<i32>>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            heard = interrupt.recv() => heard.map(|()| 130),
            heard = terminate.recv() => heard.map(|()| 143),
        }
    })
}

#[cfg(windows)]
fn ending() -> io::Result<impl Future<Output = Option<i32>>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    let (mut interrupt, mut break_key, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            heard = interrupt.recv() => heard.map(|()| 130),
            heard = break_key.recv() => heard.map(|()| 130),
            heard = close.recv() => heard.map(|()| 130),
        }
    })
}

#[cfg(unix)]
fn watch(folder: &Path) -> io::Result<Child> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", WATCHER, "parlor-dev-janitor"]).arg(folder);
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

#[cfg(unix)]
impl Drop for Chores {
    /// Nobody is left to hear of a failure.
    fn drop(&mut self) {
        // Waiting closes its input first.
        drop(self.watcher.wait());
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
