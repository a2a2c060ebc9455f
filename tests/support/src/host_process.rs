//! The host as a program, for tests that kill it or use its command line.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};

use tempfile::TempDir;

use crate::{Ran, ServerProcess, code_cache};

/// `parlor-host serve` as a process of its own, on a free port that it keeps over restarts.
pub struct HostProcess {
    program: PathBuf,
    /// It comes before the folder, so that it is dropped first.
    process: Option<ServerProcess>,
    folder: TempDir,
    pub address: SocketAddr,
    /// Later commands and starts get these in their environment.
    pub variables: Vec<(&'static str, PathBuf)>,
}

impl HostProcess {
    /// `program` is a binary whose `main` is `parlor_host::main`. `config` is TOML.
    pub fn start(program: impl Into<PathBuf>, config: &str) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let address = (Ipv4Addr::LOCALHOST, 0).into();
        let mut host = Self { program: program.into(), process: None, folder, address, variables: Vec::new() };
        host.configure(config);
        host.restart();
        host
    }

    /// Replaces the config, for later starts.
    pub fn configure(&self, config: &str) {
        let config = format!("code_cache = '{}'\n{config}", code_cache().display());
        fs::write(self.path("parlor.toml"), config).expect("a config file");
    }

    /// Says whether the folder with its data and its log outlives it, and returns that folder.
    pub fn keep_folder(&mut self, keep: bool) -> PathBuf {
        self.folder.disable_cleanup(keep);
        self.folder.path().into()
    }

    pub fn data(&self) -> PathBuf {
        self.path("data")
    }

    /// The path of a file that is deleted with the host.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// What all runs have logged.
    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    pub fn id(&self) -> u32 {
        self.process.as_ref().expect("the host runs").id()
    }

    /// Kills the host if it runs, and starts it on the same data and port. Returns once it listens.
    pub fn restart(&mut self) {
        // While the host is down, the system may lend its port to another test's socket for a moment.
        self.address = crate::eventually("the port is free again", || {
            self.kill();
            let logged = self.log().len();
            let address = self.spawn(self.log_file()).read_address();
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
        self.address.set_port(0);
        self.address = self.spawn(log).read_address().expect("the host starts");
    }

    /// Kills the host, and starts it on the same data and a new port, without waiting until it listens.
    pub fn begin_restart(&mut self) {
        self.address.set_port(0);
        self.spawn(self.log_file());
    }

    fn log_file(&self) -> Stdio {
        fs::File::options().create(true).append(true).open(self.path("log")).expect("a log file").into()
    }

    fn spawn(&mut self, log: Stdio) -> &mut ServerProcess {
        self.kill();
        let mut serve = self.command(&["serve", "--listen", &self.address.to_string()]);
        serve.arg("--data").arg(self.data()).arg("--config").arg(self.path("parlor.toml"));
        self.process.insert(ServerProcess::spawn(serve.stderr(log)).expect("the program starts"))
    }

    pub fn is_running(&mut self) -> bool {
        self.process.as_mut().is_some_and(ServerProcess::is_running)
    }

    /// Sends SIGKILL, and waits for the exit.
    pub fn kill(&mut self) {
        self.process = None;
    }

    /// Sends SIGTERM, and waits for the exit.
    pub fn terminate(&mut self) -> ExitStatus {
        self.process.take().expect("the host runs").terminate()
    }

    pub fn signal(&self, name: &str) {
        self.process.as_ref().expect("the host runs").signal(name);
    }

    /// The program with these arguments, and none of the developer's settings.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        let own = ["ADMIN_TOKEN", "DATA", "DATABASE", "PASSWORD", "PUBLIC_URL", "SERVER"]
            .map(|name| format!("PARLOR_{name}"));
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
