//! A real PostgreSQL of a test's own, on loopback.

mod pooler;
mod programs;

use std::fs;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use tempfile::TempDir;

pub use self::pooler::Pooler;
use self::programs::{give_to_server, program, run, server_command};

pub const PASSWORD: &str = "open-sesame";

/// The message that ends a request, and the whole answer to a `COMMIT`, as they are on the wire.
pub const SYNC: &[u8] = b"S\0\0\0\x04";
pub const COMMITTED: &[u8] = b"C\0\0\0\x0bCOMMIT\0";

/// Stops the server when this process ends, however it ends: its input then closes.
const WATCHDOG: &str = r#"read -r _; "$0" stop -s -D "$1/data" -m immediate; rm -rf "$1""#;

pub struct Server {
    watchdog: Child,
    folder: TempDir,
    pub port: u16,
    databases: AtomicU32,
}

/// One server for all tests of a program that leave the server itself alone.
pub static SHARED: LazyLock<Server> = LazyLock::new(Server::start);

impl Server {
    pub fn start() -> Self {
        Self::start_in(&std::env::temp_dir(), "")
    }

    /// `settings` are lines for postgresql.conf.
    pub fn start_in(parent: &Path, settings: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("parlor-postgres-").tempdir_in(parent).expect("a folder");
        give_to_server(folder.path());
        let mut watchdog = server_command("sh".into());
        watchdog.args(["-c", WATCHDOG]).arg(program("pg_ctl")).arg(folder.path());
        let watchdog = watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("sh");
        let mut server = Self { watchdog, folder, port: 0, databases: AtomicU32::new(0) };

        let mut initdb = server_command(program("initdb"));
        initdb.args(["--no-sync", "--encoding=UTF8", "--locale=C", "--username=parlor", "--auth=scram-sha-256"]);
        run(initdb.arg("--pwfile").arg(server.save("password", PASSWORD.as_bytes())).arg(server.path("data")));
        let own = "listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\nmax_connections = 200";
        server.save("data/postgresql.auto.conf", format!("{own}\n{settings}\n").as_bytes());
        // Another process may take the port before the server does.
        let started = (0..10).any(|_| {
            server.port = free_port();
            server.try_to_resume()
        });
        assert!(started, "PostgreSQL did not start:\n{}", server.log());
        server
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file that only the server can read, and returns its path.
    pub fn save(&self, name: &str, content: &[u8]) -> PathBuf {
        fs::write(self.path(name), content).expect("a file");
        give_to_server(&self.path(name));
        self.path(name)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    /// The id of the process that all its others are children of.
    pub fn process(&self) -> u32 {
        let file = fs::read_to_string(self.path("data/postmaster.pid")).expect("a running server");
        file.lines().next().and_then(|line| line.parse().ok()).expect("a process id")
    }

    /// Returns the URL of a new, empty database.
    pub fn database(&self) -> String {
        let name = format!("test{}", self.databases.fetch_add(1, Ordering::Relaxed));
        psql(&self.url("postgres"), &format!("CREATE DATABASE {name}"));
        self.url(&name)
    }

    pub fn address(&self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.port).into()
    }

    /// The URL of one of its databases by way of a proxy.
    pub fn through(&self, url: &str, proxy: SocketAddr) -> String {
        url.replace(&self.address().to_string(), &proxy.to_string())
    }

    fn url(&self, database: &str) -> String {
        format!("postgres://parlor:{PASSWORD}@127.0.0.1:{}/{database}", self.port)
    }

    /// Stops as a crash does: with no checkpoint, and no goodbye.
    pub fn crash(&self) {
        run(self.control("stop").args(["-m", "immediate"]));
    }

    /// Stops as an admin would stop it.
    pub fn stop(&self) {
        run(self.control("stop").args(["-m", "fast"]));
    }

    pub fn resume(&self) {
        // Meanwhile the system may have lent its port to another socket for a moment.
        assert!((0..100).any(|_| self.try_to_resume()), "PostgreSQL did not start again:\n{}", self.log());
    }

    fn try_to_resume(&self) -> bool {
        let mut start = self.control("start");
        start.args(["-o", &format!("-p {}", self.port), "-l"]).arg(self.path("log"));
        start.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|it| it.success())
    }

    fn control(&self, action: &str) -> Command {
        let mut command = server_command(program("pg_ctl"));
        command.args([action, "-w", "-t", "120", "-D"]).arg(self.path("data"));
        command
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting closes its input first.
        _ = self.watchdog.wait();
    }
}

fn free_port() -> u16 {
    TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|socket| socket.local_addr()).expect("a free port").port()
}

/// Runs a statement on Parlor's tables, and returns its rows with `|` between the columns.
pub fn psql(url: &str, sql: &str) -> String {
    run(client("psql", url).args(["-XqAt", "-v", "ON_ERROR_STOP=1", "-c", "SET search_path = parlor", "-c", sql]))
}

/// A client program such as `pg_dump`, for this database.
pub fn client(name: &str, url: &str) -> Command {
    let mut command = Command::new(program(name));
    command.args(["--dbname", url]);
    command
}
