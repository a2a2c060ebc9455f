//! Hosts on the local network, by multicast DNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use mdns_sd::{ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use parking_lot::Mutex;
use parlor_words::say;

use crate::addresses::preference;

const SERVICE: &str = "_parlor._tcp.local.";
const NAME_KEY: &str = "name";
/// A TXT entry holds 255 bytes, and a character takes up to four.
const NAME_CHARS: usize = 60;
const GOODBYE: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub enum DiscoveryError {
    #[error("{}", say!("discovery-failed", cause = .0))]
    Mdns(#[from] mdns_sd::Error),
    #[error("{}", say!("discovery-no-randomness", cause = .0))]
    Randomness(getrandom::Error),
}

struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    /// Waits for the goodbyes to go out, so that nobody is shown a host that has gone.
    fn drop(&mut self) {
        if !self.0.shutdown().is_ok_and(|stopped| stopped.recv_timeout(GOODBYE).is_ok()) {
            tracing::debug!("mDNS did not stop in time");
        }
    }
}

/// Tells the local network of a host for as long as it lives.
pub struct Announcement {
    _daemon: Daemon,
}

impl Announcement {
    pub fn new(name: &str, port: u16) -> Result<Self, DiscoveryError> {
        let daemon = Daemon(ServiceDaemon::new()?);
        // People's names clash and need escaping, so the name is only a property.
        let label = format!("parlor-{:08x}", getrandom::u32().map_err(DiscoveryError::Randomness)?);
        let name: String = name.chars().take(NAME_CHARS).collect();
        let service = ServiceInfo::new(SERVICE, &label, &format!("{label}.local."), (), port, &[(NAME_KEY, name)][..])?;
        daemon.0.register(service.enable_addr_auto())?;
        Ok(Self { _daemon: daemon })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearbyHost {
    /// What the host calls itself.
    pub name: String,
    pub address: SocketAddr,
}

/// Looks for hosts for as long as it lives.
pub struct Nearby {
    hosts: Arc<Mutex<BTreeMap<String, NearbyHost>>>,
    _daemon: Daemon,
}

impl Nearby {
    /// `wake` is called when the list changes.
    pub fn watch(wake: impl Fn() + Send + 'static) -> Result<Self, DiscoveryError> {
        let daemon = Daemon(ServiceDaemon::new()?);
        let events = daemon.0.browse(SERVICE)?;
        let hosts = Arc::<Mutex<BTreeMap<_, _>>>::default();
        let found = Arc::clone(&hosts);
        thread::spawn(move || {
            for event in events {
                match event {
                    ServiceEvent::ServiceResolved(service) => {
                        found.lock().extend(host_of(&service).map(|host| (service.fullname, host)));
                    }
                    ServiceEvent::ServiceRemoved(_, name) => drop(found.lock().remove(&name)),
                    _ => continue,
                }
                wake();
            }
        });
        Ok(Self { hosts, _daemon: daemon })
    }

    pub fn hosts(&self) -> Vec<NearbyHost> {
        self.hosts.lock().values().cloned().collect()
    }
}

/// An embedded host listens on IPv4 unless it is told otherwise.
fn host_of(service: &ResolvedService) -> Option<NearbyHost> {
    let ips = service.addresses.iter().map(mdns_sd::ScopedIp::to_ip_addr).filter(IpAddr::is_ipv4);
    let address = SocketAddr::new(ips.min_by_key(|&ip| preference(ip))?, service.port);
    Some(NearbyHost { name: service.get_property_val_str(NAME_KEY).unwrap_or("Parlor").into(), address })
}
