//! Runs a program that cannot outlive this one, however this one ends.
//!
//! A process that is killed runs no code, but the system still closes its pipes. So a shell waits for the end of one,
//! and then kills the program with all that the program has started. On Windows the system does that, when
//! the handle of the program's job closes.

use std::io::{self, PipeReader};
use std::process::{Child, Command, Stdio};

/// Dropping it ends the program.
pub(super) struct Leashed {
    program: Child,
    #[cfg(unix)]
    watcher: Child,
    #[cfg(windows)]
    _job: win32job::Job,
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

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read -r line; kill -s KILL 0"]).process_group(0);
        let mut watcher = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let program = command.process_group(watcher.id().cast_signed()).spawn().inspect_err(|_| _ = watcher.wait())?;
        Ok(Self { program, watcher })
    }

    #[cfg(windows)]
    fn spawn(mut command: Command) -> io::Result<Self> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        /// The client has no console to share, so the program would open one.
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut program = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
        job.assign_process(program.as_raw_handle() as isize).inspect_err(|_| _ = program.kill())?;
        Ok(Self { program, _job: job })
    }

    /// Waits for the program, which has closed its output.
    pub(super) fn has_succeeded(&mut self) -> bool {
        self.program.wait().is_ok_and(|status| status.success())
    }
}

impl Drop for Leashed {
    fn drop(&mut self) {
        // Waiting closes its pipe first. These fail only for a process that is gone already.
        #[cfg(unix)]
        drop(self.watcher.wait());
        _ = self.program.kill();
        _ = self.program.wait();
    }
}
