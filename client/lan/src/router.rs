//! Asking the router to forward a port, by UPnP.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use igd_next::PortMappingProtocol::TCP;
use igd_next::{AddPortError, Gateway, SearchOptions};
use parking_lot::Mutex;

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
    #[error("no router answered; UPnP may be switched off in it")]
    NotFound,
    #[error("the router has no public address of its own ({0}), so it is behind another router or your provider's")]
    NotOutermost(IpAddr),
    #[error("the router already forwards port {0} to another computer; host on another port")]
    PortTaken(u16),
    #[error("the router refused: {0}")]
    Refused(String),
}

/// Keeps a port forwarded for as long as it lives.
pub struct PortMapping {
    state: Arc<Mutex<Forwarding>>,
    stop: Option<mpsc::Sender<()>>,
    stopped: mpsc::Receiver<()>,
}

impl PortMapping {
    /// Never blocks. `search_at` is [`SSDP`] on a real network, and `wake` is called when the state changes.
    pub fn request(search_at: SocketAddr, port: u16, wake: impl Fn() + Send + 'static) -> Self {
        let state = Arc::new(Mutex::new(Forwarding::Asking));
        let ((stop, stopping), (done, stopped)) = (mpsc::channel(), mpsc::channel());
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            let report = |forwarding| {
                *shared.lock() = forwarding;
                wake();
            };
            if let Err(error) = keep_open(search_at, port, &stopping, |outside| report(Forwarding::Open(outside))) {
                report(Forwarding::Failed(error));
            }
            drop(done);
        });
        Self { state, stop: Some(stop), stopped }
    }

    pub fn state(&self) -> Forwarding {
        self.state.lock().clone()
    }
}

impl Drop for PortMapping {
    fn drop(&mut self) {
        self.stop = None;
        if self.state() != Forwarding::Asking && self.stopped.recv_timeout(CLOSING) == Err(RecvTimeoutError::Timeout) {
            tracing::warn!("the router has not confirmed that the port is closed");
        }
    }
}

fn keep_open(
    search_at: SocketAddr,
    port: u16,
    stopping: &mpsc::Receiver<()>,
    opened: impl Fn(SocketAddr),
) -> Result<(), RouterError> {
    let mut options = SearchOptions::default();
    options.bind_addr = SocketAddr::new(source_towards(search_at).ok_or(RouterError::NotFound)?, 0);
    (options.broadcast_address, options.timeout) = (search_at, Some(SEARCH));
    // A router that is asked by its own address needs no further proof of where it is.
    options.allowed_gateway_ips.extend(Some(search_at.ip()).filter(|ip| !ip.is_multicast()));
    let gateway = igd_next::search_gateway(options).map_err(|_| RouterError::NotFound)?;
    let inside = SocketAddr::new(source_towards(gateway.addr).ok_or(RouterError::NotFound)?, port);
    let renew = || {
        let outside = gateway.get_external_ip().map_err(refused)?;
        if Reach::of(outside) != Reach::Internet {
            return Err(RouterError::NotOutermost(outside));
        }
        forward(&gateway, inside).map(|()| opened(SocketAddr::new(outside, port)))
    };
    renew()?;
    let mut renewed = Ok(());
    while renewed.is_ok() && stopping.recv_timeout(LEASE / 2) == Err(RecvTimeoutError::Timeout) {
        renewed = renew();
    }
    // A permanent lease would outlast a failed renewal. A port that another computer has taken is not ours to close.
    let is_ours = !matches!(renewed, Err(RouterError::PortTaken(_)));
    renewed.and(if is_ours { gateway.remove_port(TCP, port).map_err(refused) } else { Ok(()) })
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
