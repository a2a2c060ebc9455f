//! Runs a program that cannot outlive this one, however this one ends.
//!
//! A process that is killed runs no code, but the system still closes its pipes. So a shell waits for the end of one,
//! and then kills the program with all that the program has started.

use std::io::{self, PipeReader};
use std::process::{Child, Command, Stdio};

/// Dropping it ends the program.
pub(super) struct Leashed {
    program: Child,
    watcher: Child,
}

impl Leashed {
    /// Also returns all that the program prints.
    pub(super) fn start(mut command: Command) -> io::Result<(Self, PipeReader)> {
        let (output, writer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        Ok((Self::spawn(command)?, output))
    }

    /// The watcher comes first and leads a new process group, so there is no moment at which the program is alone, and
    /// no id that another process could have taken over.
    #[cfg(unix)]
    fn spawn(mut command: Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let mut watcher = watcher("/bin/sh", &["-c", "read -r line; kill -s KILL 0"]).process_group(0).spawn()?;
        let program = command.process_group(watcher.id().cast_signed()).spawn().inspect_err(|_| _ = watcher.wait())?;
        Ok(Self { program, watcher })
    }

    /// `sort` reads to the end of its input.
    #[cfg(not(unix))]
    fn spawn(mut command: Command) -> io::Result<Self> {
        let mut program = command.spawn()?;
        let script = ["/d", "/c", "sort", "&", "taskkill", "/f", "/t", "/pid", &program.id().to_string()];
        let watcher = watcher("cmd", &script).spawn().inspect_err(|_| _ = program.kill())?;
        Ok(Self { program, watcher })
    }

    /// Waits for the program, which has closed its output.
    pub(super) fn has_succeeded(&mut self) -> bool {
        self.program.wait().is_ok_and(|status| status.success())
    }
}

fn watcher(shell: &str, script: &[&str]) -> Command {
    let mut command = Command::new(shell);
    command.args(script).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

impl Drop for Leashed {
    fn drop(&mut self) {
        // Waiting closes its pipe first. These fail only for a process that is gone already.
        _ = self.watcher.wait();
        _ = self.program.kill();
        _ = self.program.wait();
    }
}
