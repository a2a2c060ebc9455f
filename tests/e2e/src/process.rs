use std::fs;
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};

use tempfile::TempDir;

use crate::code_cache;

/// `parlor-host serve` as a process of its own, on a free port that it keeps over restarts.
pub struct HostProcess {
    program: PathBuf,
    child: Option<Child>,
    folder: TempDir,
    pub address: SocketAddr,
    /// For the environment of later commands and starts.
    pub variables: Vec<(&'static str, PathBuf)>,
}

/// A command that has ended.
#[derive(Debug)]
pub struct Ran {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl HostProcess {
    /// `program` is a binary whose `main` is `parlor_host::main`. `config` is TOML.
    pub fn start(program: impl Into<PathBuf>, config: &str) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let config = format!("code_cache = '{}'\n{config}", code_cache().display());
        fs::write(folder.path().join("parlor.toml"), config).expect("a config file");
        let address = (Ipv4Addr::LOCALHOST, 0).into();
        let mut host = Self { program: program.into(), child: None, folder, address, variables: Vec::new() };
        host.restart();
        host
    }

    pub fn data(&self) -> PathBuf {
        self.path("data")
    }

    /// Of a file that goes when the host does.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// What all runs have logged.
    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    pub fn id(&self) -> u32 {
        self.child.as_ref().expect("the host runs").id()
    }

    /// Kills the host if it runs, and starts it on the same data and port. Returns once it listens.
    pub fn restart(&mut self) {
        // While the host is down, the system may lend its port to another test's socket for a moment.
        self.address = crate::eventually("the port is free again", || {
            self.kill();
            let logged = self.log().len();
            let log = fs::File::options().create(true).append(true).open(self.path("log")).expect("a log file");
            let address = self.spawn(log.into());
            assert!(
                address.is_some() || self.log()[logged..].contains("in use"),
                "the host did not start:\n{}",
                self.log()
            );
            address
        });
    }

    /// Kills the host, and starts it on the same data and a new port.
    pub fn restart_logging_to(&mut self, log: Stdio) {
        self.kill();
        self.address.set_port(0);
        self.address = self.spawn(log).expect("the host starts");
    }

    fn spawn(&mut self, log: Stdio) -> Option<SocketAddr> {
        let mut serve = self.command(&["serve", "--listen", &self.address.to_string()]);
        serve.arg("--data").arg(self.data()).arg("--config").arg(self.path("parlor.toml"));
        let child = self.child.insert(serve.stdout(Stdio::piped()).stderr(log).spawn().expect("the program starts"));
        let line = BufReader::new(child.stdout.take()?).lines().next()?.ok()?;
        line.strip_prefix("listening on ")?.parse().ok()
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().and_then(|()| child.wait()).expect("the host is ours to kill");
        }
    }

    /// Sends SIGTERM, and waits for the exit.
    pub fn terminate(&mut self) -> ExitStatus {
        self.signal("TERM");
        self.child.take().expect("the host runs").wait().expect("an exit status")
    }

    pub fn signal(&self, name: &str) {
        let signalled = Command::new("sh").args(["-c", &format!("kill -{name} {}", self.id())]).status();
        assert!(signalled.is_ok_and(|status| status.success()));
    }

    /// The program with these arguments, and none of the developer's settings.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        let own = ["ADMIN_TOKEN", "DATA", "DATABASE", "PUBLIC_URL", "SERVER"].map(|name| format!("PARLOR_{name}"));
        for variable in own.iter().map(String::as_str).chain(["NOTIFY_SOCKET", "RUST_LOG", "SENTRY_DSN"]) {
            command.env_remove(variable);
        }
        for proxy in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"] {
            command.env_remove(proxy).env_remove(proxy.to_lowercase());
        }
        command.args(arguments).envs(self.variables.clone()).current_dir(self.folder.path());
        command
    }

    /// Runs an admin's command against this host.
    pub fn admin(&self, arguments: &[&str]) -> Ran {
        let mut command = self.command(arguments);
        Ran::of(command.args(["--server", &format!("http://{}", self.address), "--data"]).arg(self.data()))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().expect("the program starts");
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

impl Drop for HostProcess {
    fn drop(&mut self) {
        self.kill();
    }
}
