//! Child processes: servers that say where they listen, and commands that end.

use std::io::{self, BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;

use crate::WAIT_TIMEOUT;

/// A program that prints `listening on ADDRESS`. Dropping it kills it.
pub struct ServerProcess(Child);

impl ServerProcess {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.stdout(Stdio::piped()).spawn().map(Self)
    }

    /// Waits for the address, which it says only once. None means that it ended first, or has not said it in time.
    pub fn read_address(&mut self) -> Option<SocketAddr> {
        let mut lines = BufReader::new(self.0.stdout.take()?).lines().map_while(Result::ok);
        let (sender, address) = mpsc::channel();
        std::thread::spawn(move || {
            sender.send(lines.find_map(|line| line.strip_prefix("listening on ")?.parse().ok()))
        });
        address.recv_timeout(WAIT_TIMEOUT).ok()?
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }

    /// `name` is as for `kill -s`.
    pub fn signal(&self, name: &str) {
        Ran::of(Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.id())])).success();
    }

    /// Sends SIGKILL, and waits for the exit.
    pub fn kill(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).expect("the process is ours to kill");
    }

    /// Sends SIGTERM, or on Windows says that its console is closing, and waits for the exit.
    pub fn terminate(&mut self) -> ExitStatus {
        #[cfg(unix)]
        self.signal("TERM");
        #[cfg(windows)]
        close_console(&self.0);
        self.0.wait().expect("an exit status")
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A console tells a program by starting a thread in it, at `CtrlRoutine`. Doing the same reaches this child alone.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library can only kill")]
fn close_console(child: &Child) {
    use std::os::windows::io::AsRawHandle;
    use std::ptr::{null, null_mut, without_provenance};

    use windows_sys::Win32::Foundation::{CloseHandle, FARPROC};
    use windows_sys::Win32::System::Console::CTRL_CLOSE_EVENT;
    use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleA, GetProcAddress};
    use windows_sys::Win32::System::Threading::{CreateRemoteThread, LPTHREAD_START_ROUTINE};
    use windows_sys::core::s;

    // SAFETY: The routine has a thread's signature, and the same address in every process.
    unsafe {
        let routine = GetProcAddress(GetModuleHandleA(s!("kernel32")), s!("CtrlRoutine"));
        assert!(routine.is_some(), "this Windows has no CtrlRoutine");
        let routine = std::mem::transmute::<FARPROC, LPTHREAD_START_ROUTINE>(routine);
        let event = without_provenance(CTRL_CLOSE_EVENT as usize);
        let thread = CreateRemoteThread(child.as_raw_handle(), null(), 0, routine, event, 0, null_mut());
        assert!(!thread.is_null(), "{}", io::Error::last_os_error());
        CloseHandle(thread);
    }
}

/// A command that has ended.
#[derive(Debug)]
pub struct Ran {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { succeeded: output.status.success(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// Its stdout.
    #[track_caller]
    pub fn success(self) -> String {
        assert!(self.succeeded, "{self:?}");
        self.stdout
    }

    /// Its stderr.
    #[track_caller]
    pub fn failure(self) -> String {
        assert!(!self.succeeded, "{self:?}");
        self.stderr
    }
}
