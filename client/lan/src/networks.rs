//! Which networks this computer is on.
//!
//! A network is named by its router: `192.168.1.1 a4:2b:b0:01:02:03`. Many have the same IP address, so the hardware
//! address tells them apart. A tunnel has none, and neither has a router that has not been heard from yet.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use netdev::{Interface, MacAddr};
use parking_lot::Mutex;

const POLL_GAP: Duration = Duration::from_secs(2);

/// Follows the networks for as long as it lives. It only reads the system's tables.
pub struct NetworkWatch {
    networks: Arc<Mutex<Vec<String>>>,
    _stop: mpsc::Sender<()>,
}

impl NetworkWatch {
    /// `wake` is called when they change.
    pub fn start(wake: impl Fn() + Send + 'static) -> Self {
        let networks = Arc::new(Mutex::new(networks(&[])));
        let (stop, stopping) = mpsc::channel();
        let shared = Arc::clone(&networks);
        thread::spawn(move || {
            while stopping.recv_timeout(POLL_GAP) == Err(RecvTimeoutError::Timeout) {
                let before = shared.lock().clone();
                let now = self::networks(&before);
                if now != before {
                    *shared.lock() = now;
                    wake();
                }
            }
        });
        Self { networks, _stop: stop }
    }

    pub fn networks(&self) -> Vec<String> {
        self.networks.lock().clone()
    }
}

/// Whether each of `networks` is one of `known`. A known one that lacks its hardware address gains it here.
pub fn are_among(networks: &[String], known: &mut [String]) -> bool {
    networks.iter().all(|network| {
        let found = known.iter_mut().find(|known| *known == network || *known == router_of(network));
        found.map(|known| known.clone_from(network)).is_some()
    })
}

fn router_of(network: &str) -> &str {
    network.split_once(' ').map_or(network, |(router, _)| router)
}

/// The system forgets the hardware address of a router that has been quiet, and then the one from `before` stands.
fn networks(before: &[String]) -> Vec<String> {
    let remembered = |name: String| before.iter().find(|old| router_of(old) == name).cloned().unwrap_or(name);
    let mut networks: Vec<_> = netdev::get_interfaces().iter().filter_map(name).map(remembered).collect();
    networks.sort();
    networks.dedup();
    networks
}

/// None for an interface that leads nowhere further, such as the bridge of this computer's containers.
fn name(interface: &Interface) -> Option<String> {
    if !interface.is_up() || interface.is_loopback() {
        return None;
    }
    let Some(router) = &interface.gateway else { return interface.default.then(|| interface.name.replace(' ', "-")) };
    let address = router.ipv4.first().map(ToString::to_string).or(router.ipv6.first().map(ToString::to_string))?;
    Some(if router.mac_addr == MacAddr::zero() { address } else { format!("{address} {}", router.mac_addr) })
}
