//! The host as a library, for tests that need no process of their own.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use parlor_server::{Config, ExtraPort, Host, Visitors};
use parlor_store::Store;
use tempfile::TempDir;

use crate::{Answer, Client, RUNTIME, code_cache, request};

/// A host in the test's own process, on a free port, with a data folder of its own.
pub struct Served {
    host: Option<Host>,
    pub config: Config,
    pub address: SocketAddr,
    _data: TempDir,
}

impl Served {
    pub fn start(bundled: &[&[u8]]) -> Self {
        Self::start_with(bundled, |_| {})
    }

    pub fn start_with(bundled: &[&[u8]], adjust: impl FnOnce(&mut Config)) -> Self {
        let mut served = Self::prepare(adjust);
        served.restart(bundled);
        served
    }

    /// `open` gets the data folder.
    pub fn start_on(
        bundled: &[&[u8]],
        open: impl FnOnce(&std::path::Path) -> Arc<dyn Store>,
        adjust: impl FnOnce(&mut Config),
    ) -> Self {
        let mut served = Self::prepare(adjust);
        let starting = Host::start_on(served.config.clone(), bundled, open(&served.config.data));
        served.adopt(RUNTIME.block_on(starting).expect("the host starts"));
        served
    }

    fn prepare(adjust: impl FnOnce(&mut Config)) -> Self {
        let data = TempDir::new().expect("a temporary folder");
        let listen = (Ipv4Addr::LOCALHOST, 0).into();
        let mut config =
            Config { listen, data: data.path().into(), code_cache: Some(code_cache()), ..Config::default() };
        adjust(&mut config);
        Self { host: None, config, address: listen, _data: data }
    }

    /// Stops the host if it runs, and starts another on the same data. The port is a new one.
    pub fn restart(&mut self, bundled: &[&[u8]]) {
        self.stop();
        // On a busy machine the old host can take longer to let go than its shutdown waits.
        let host = crate::eventually("the data folder is free", || {
            match RUNTIME.block_on(Host::start(self.config.clone(), bundled)) {
                Err(parlor_server::StartError::Store(parlor_store::Error::InUse { .. })) => None,
                started => Some(started.expect("the host starts")),
            }
        });
        self.adopt(host);
    }

    fn adopt(&mut self, host: Host) {
        self.address = host.address();
        self.host = Some(host);
    }

    pub fn stop(&mut self) {
        if let Some(host) = self.host.take() {
            RUNTIME.block_on(host.shut_down());
        }
    }

    /// See [`Host::pass_time`].
    pub fn pass_time(&self, time: std::time::Duration) {
        RUNTIME.block_on(self.host.as_ref().expect("the host runs").pass_time(time));
    }

    /// Opens another port on loopback.
    pub fn serve_also(&self, visitors: Visitors) -> ExtraPort {
        let _in_runtime = RUNTIME.enter();
        let socket = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a port");
        self.host.as_ref().expect("the host runs").serve_also(socket, visitors).expect("it is served")
    }

    #[track_caller]
    pub fn hello(&self, nick: &str) -> Client {
        Client::hello(self.address, nick)
    }

    pub fn get(&self, path: &str) -> Answer {
        request(self.address, &format!("GET {path}"), None, &[])
    }

    /// `route` is like `POST /admin/modules`.
    pub fn admin(&self, route: &str, body: &[u8]) -> Answer {
        let token = std::fs::read_to_string(self.config.data.join(parlor_server::admin::TOKEN_FILE));
        request(self.address, route, Some(token.expect("the admin token").trim()), body)
    }

    /// The value of a line of `/metrics`, named as it is there.
    pub fn metric(&self, name: &str) -> Option<f64> {
        self.get("/metrics").text().lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.stop();
    }
}
