//! The addresses at which others can reach this machine.

use std::net::{IpAddr, SocketAddr};

use parlor_words::say;

/// Who can use an address. The widest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Internet,
    ThisNetwork,
    ThisComputer,
}

impl Reach {
    pub fn of(ip: IpAddr) -> Self {
        let private = match ip {
            // 100.64.0.0/10 is for providers that share one public address, and for overlay networks.
            IpAddr::V4(ip) => ip.is_private() || ip.is_link_local() || matches!(ip.octets(), [100, 64..128, ..]),
            IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
        };
        match (ip.is_loopback() || ip.is_unspecified(), private) {
            (true, _) => Self::ThisComputer,
            (false, true) => Self::ThisNetwork,
            (false, false) => Self::Internet,
        }
    }

    /// As players are told it.
    pub fn description(self) -> &'static str {
        match self {
            Self::Internet => say!("hosting-for-internet"),
            Self::ThisNetwork => say!("hosting-for-network"),
            Self::ThisComputer => say!("hosting-for-computer"),
        }
    }
}

/// The addresses at which a socket that listens on `listen` is reached, the best to give out first.
pub fn addresses(listen: SocketAddr) -> Vec<SocketAddr> {
    if !listen.ip().is_unspecified() {
        return vec![listen];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_else(|error| {
        tracing::warn!("cannot list this computer's addresses: {error}");
        Vec::new()
    });
    let usable = interfaces.iter().filter(|interface| interface.is_oper_up() || interface.is_loopback());
    let mut ips: Vec<IpAddr> = usable.filter(|it| !it.is_link_local()).map(if_addrs::Interface::ip).collect();
    ips.retain(|ip| ip.is_ipv4() || listen.is_ipv6());
    ips.sort_by_key(|&ip| preference(ip));
    ips.dedup();
    ips.into_iter().map(|ip| SocketAddr::new(ip, listen.port())).collect()
}

/// Lower is better. Home routers hand out 192.168.0.0/16, while containers and tunnels mostly take the other ranges.
pub(crate) fn preference(ip: IpAddr) -> impl Ord {
    let at_home = matches!(ip, IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]));
    (Reach::of(ip), ip.is_ipv6(), !at_home, ip)
}
