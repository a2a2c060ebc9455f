//! A real PgBouncer in front of a server.

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::{Child, Command, Stdio};

use super::programs::server_command;
use super::{PASSWORD, Server, free_port};

pub struct Pooler {
    pub address: SocketAddr,
    process: Child,
}

impl Pooler {
    /// `settings` are lines for its `[pgbouncer]` section.
    pub fn start(server: &Server, settings: &str) -> Self {
        // Another process may take the port before it does.
        (0..10).find_map(|_| Self::try_to_start(server, settings)).expect("PgBouncer starts")
    }

    fn try_to_start(server: &Server, settings: &str) -> Option<Self> {
        let port = free_port();
        let users = server.save(&format!("users-{port}"), format!(r#""parlor" "{PASSWORD}""#).as_bytes());
        let config = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n\
             unix_socket_dir =\nauth_type = plain\nauth_file = {}\n{settings}\n",
            server.port,
            users.display()
        );
        // The server's user may not be able to read the folder that it was unpacked in. Another process copies it, since
        // a file that this one has open for writing cannot be run while any of its threads forks.
        let program = server.path(&format!("pgbouncer-{port}"));
        let copied = Command::new("cp").arg(crate::tool("pgbouncer")).arg(&program).status();
        assert!(copied.is_ok_and(|it| it.success()), "this test needs PgBouncer; `./x test` installs it");
        let mut command = server_command(program);
        command.arg(server.save(&format!("pooler-{port}.ini"), config.as_bytes())).stderr(Stdio::piped());
        let process = command.spawn().expect("pgbouncer");
        let mut pooler = Self { address: (Ipv4Addr::LOCALHOST, port).into(), process };
        let mut log = BufReader::new(pooler.process.stderr.take()?).lines().map_while(Result::ok);
        log.find(|line| line.contains("process up"))?;
        std::thread::spawn(move || log.for_each(drop));
        Some(pooler)
    }
}

impl Drop for Pooler {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
