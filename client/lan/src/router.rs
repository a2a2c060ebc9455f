//! Asking the router to forward a port, by UPnP.
//!
//! The library for it takes a proxy from the environment and has no setting against that, so a program that uses this
//! sets `no_proxy` to `*` first.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use igd_next::PortMappingProtocol::TCP;
use igd_next::{AddPortError, Gateway, SearchOptions};
use parking_lot::Mutex;
use parlor_words::say;

use crate::Reach;

/// Where routers listen for searches.
pub const SSDP: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::new(239, 255, 255, 250)), 1900);

const SEARCH: Duration = Duration::from_secs(4);
/// If Parlor crashes, the port closes by itself after this.
const LEASE: Duration = Duration::from_secs(3600);
/// How long closing may hold up the window.
const CLOSING: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forwarding {
    Asking,
    /// The address on the internet.
    Open(SocketAddr),
    Failed(RouterError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RouterError {
    #[error("{}", say!("router-not-found"))]
    NotFound,
    #[error("{}", say!("router-not-outermost", address = .0))]
    NotOutermost(IpAddr),
    #[error("{}", say!("router-port-taken", port = .0))]
    PortTaken(u16),
    #[error("{}", say!("router-refused", cause = .0))]
    Refused(String),
    #[error("{}", say!("router-bug"))]
    Panicked,
}

/// When the router is asked again.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub after_success: Duration,
    /// It doubles with each further failure, up to a third of the other.
    pub after_failure: Duration,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { after_success: LEASE / 2, after_failure: Duration::from_secs(10) }
    }
}

/// Keeps a port forwarded for as long as it lives, and goes on asking while the router does not do that.
pub struct PortMapping {
    state: Arc<Mutex<State>>,
    stop: Option<mpsc::Sender<()>>,
    stopped: mpsc::Receiver<()>,
}

struct State {
    forwarding: Forwarding,
    /// The router that has the port open. A lease outlasts a failed renewal, and a permanent one never ends.
    holder: Option<Gateway>,
}

impl PortMapping {
    /// Never blocks. `search_at` is [`SSDP`] on a real network, and `wake` is called when the state changes.
    pub fn request(search_at: SocketAddr, port: u16, schedule: Schedule, wake: impl Fn() + Send + 'static) -> Self {
        let state = Arc::new(Mutex::new(State { forwarding: Forwarding::Asking, holder: None }));
        let (stop, stopping) = mpsc::channel();
        let (done, stopped) = mpsc::channel();
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            let mut retry = schedule.after_failure;
            loop {
                let opened = panic::catch_unwind(AssertUnwindSafe(|| open(search_at, port, &shared)));
                let forwarding =
                    opened.unwrap_or(Err(RouterError::Panicked)).map_or_else(Forwarding::Failed, Forwarding::Open);
                let wait;
                (wait, retry) = match forwarding {
                    Forwarding::Open(_) => (schedule.after_success, schedule.after_failure),
                    _ => (retry, (2 * retry).min(schedule.after_success / 3)),
                };
                if std::mem::replace(&mut shared.lock().forwarding, forwarding.clone()) != forwarding {
                    wake();
                }
                if stopping.recv_timeout(wait) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
            let holder = shared.lock().holder.clone();
            if let Some(Err(error)) = holder.map(|router| router.remove_port(TCP, port)) {
                tracing::warn!("the router has not closed the port: {error}");
            }
            drop(done);
        });
        Self { state, stop: Some(stop), stopped }
    }

    pub fn state(&self) -> Forwarding {
        self.state.lock().forwarding.clone()
    }
}

impl Drop for PortMapping {
    fn drop(&mut self) {
        self.stop = None;
        let is_open = self.state.lock().holder.is_some();
        if is_open && self.stopped.recv_timeout(CLOSING) == Err(RecvTimeoutError::Timeout) {
            tracing::warn!("the router has not confirmed that the port is closed");
        }
    }
}

/// Returns the address on the internet. It searches each time, since a router that has restarted may listen elsewhere.
fn open(search_at: SocketAddr, port: u16, state: &Mutex<State>) -> Result<SocketAddr, RouterError> {
    let mut options = SearchOptions::default();
    options.bind_addr = SocketAddr::new(source_towards(search_at).ok_or(RouterError::NotFound)?, 0);
    (options.broadcast_address, options.timeout) = (search_at, Some(SEARCH));
    // A router that is asked by its own address needs no further proof of where it is.
    options.allowed_gateway_ips.extend(Some(search_at.ip()).filter(|ip| !ip.is_multicast()));
    let gateway = igd_next::search_gateway(options).map_err(|_| RouterError::NotFound)?;
    let inside = SocketAddr::new(source_towards(gateway.addr).ok_or(RouterError::NotFound)?, port);
    let outside = gateway.get_external_ip().map_err(refused)?;
    if Reach::of(outside) != Reach::Internet {
        return Err(RouterError::NotOutermost(outside));
    }
    let forwarded = forward(&gateway, inside);
    match forwarded {
        Ok(()) => state.lock().holder = Some(gateway),
        // A port that another computer has taken is not ours to close.
        Err(RouterError::PortTaken(_)) => state.lock().holder = None,
        Err(_) => {}
    }
    forwarded.map(|()| SocketAddr::new(outside, port))
}

fn forward(gateway: &Gateway, inside: SocketAddr) -> Result<(), RouterError> {
    let add = |lease: Duration| gateway.add_port(TCP, inside.port(), inside, lease.as_secs() as u32, "Parlor");
    match add(LEASE) {
        Err(AddPortError::OnlyPermanentLeasesSupported) => add(Duration::ZERO).map_err(refused),
        Err(AddPortError::PortInUse) => Err(RouterError::PortTaken(inside.port())),
        added => added.map_err(refused),
    }
}

/// This computer's address on the way to `target`. Connecting a UDP socket sends nothing.
fn source_towards(target: SocketAddr) -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(target).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

fn refused(error: impl ToString) -> RouterError {
    RouterError::Refused(error.to_string().trim_end_matches('.').into())
}
