//! IP addresses: how people and proxies write them, and how much each may have at once.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use ipnet::{IpNet, Ipv4Net};
use parking_lot::{Mutex, RwLock};
use serde::{Deserialize, Serialize};

/// What limits and bans count by: an IPv4 address, or the /64 that one IPv6 subscriber has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Address(pub(crate) IpAddr);

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

impl Address {
    pub(crate) fn is_this_machine(self) -> bool {
        self.0.is_loopback() || self.0.is_unspecified()
    }
}

/// The ranges whose addresses have so many times the usual limits, since many people share them.
#[derive(Clone, Default)]
pub(crate) struct Widths(Arc<RwLock<Vec<(AddressRange, u32)>>>);

impl Widths {
    pub(crate) fn set(&self, ranges: Vec<(AddressRange, u32)>) {
        *self.0.write() = ranges;
    }

    pub(crate) fn of(&self, address: Address) -> u32 {
        self.0.read().iter().filter(|(range, _)| range.overlaps(address)).map(|&(_, times)| times).max().unwrap_or(1)
    }
}

/// How many of something each address may have at once.
#[derive(Clone)]
pub(crate) struct AddressLimit {
    usual: u32,
    widths: Widths,
    counts: Arc<Mutex<BTreeMap<Address, u32>>>,
}

/// It counts against its address until it is dropped.
pub(crate) struct AddressPermit(Option<(AddressLimit, Address)>);

impl AddressLimit {
    pub(crate) fn new(usual: u32, widths: &Widths) -> Self {
        Self { usual, widths: widths.clone(), counts: Arc::default() }
    }

    pub(crate) fn most(&self, address: Option<Address>) -> u32 {
        self.usual.saturating_mul(address.map_or(1, |address| self.widths.of(address)))
    }

    /// A program on this machine has no address, and no limit.
    pub(crate) fn acquire(&self, address: Option<Address>) -> Option<AddressPermit> {
        let Some(address) = address else { return Some(AddressPermit(None)) };
        let mut counts = self.counts.lock();
        let count = counts.get(&address).copied().unwrap_or_default();
        (count < self.most(Some(address))).then(|| {
            counts.insert(address, count + 1);
            AddressPermit(Some((self.clone(), address)))
        })
    }
}

impl Drop for AddressPermit {
    fn drop(&mut self) {
        let Some((limit, address)) = &self.0 else { return };
        let mut counts = limit.counts.lock();
        if let Some(count) = counts.remove(address).filter(|&count| count > 1) {
            counts.insert(*address, count - 1);
        }
    }
}

/// Takes `192.0.2.1`, `192.0.2.1:80`, `2001:db8::7`, `[2001:db8::7]` and `[fe80::7%eth0]:80`, also in quotes.
pub(crate) fn parse_ip(written: &str) -> Option<IpAddr> {
    let written = written.trim().trim_matches('"');
    let is_port = |after: &str| after.strip_prefix(':').is_some_and(|port| port.parse::<u16>().is_ok());
    let bare = match written.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((inside, after)) if after.is_empty() || is_port(after) => inside,
        _ => written,
    };
    let bare = bare.split_once('%').map_or(bare, |(before_zone, _)| before_zone);
    let ip = bare.parse::<IpAddr>().or_else(|_| bare.parse::<SocketAddr>().map(|with_port| with_port.ip()));
    ip.ok().map(|ip| ip.to_canonical())
}

/// One address, or a CIDR range such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct AddressRange(IpNet);

impl AddressRange {
    pub(crate) fn contains(self, ip: IpAddr) -> bool {
        self.0.contains(&ip.to_canonical())
    }

    /// Makes `10.1.2.3/8` the same as `10.0.0.0/8`.
    pub(crate) fn trimmed(self) -> Self {
        Self(self.0.trunc())
    }

    /// None if it holds more than one.
    pub(crate) fn as_address(self) -> Option<Address> {
        Some(Address::from(self.0.network())).filter(|&first| first == self.0.broadcast().into())
    }

    /// An IPv6 [`Address`] is a range too.
    pub(crate) fn overlaps(self, address: Address) -> bool {
        self.contains(address.0) || Address::from(self.0.network()) == address
    }
}

impl From<[u8; 4]> for AddressRange {
    fn from(ip: [u8; 4]) -> Self {
        Self(IpAddr::from(ip).into())
    }
}

impl TryFrom<String> for AddressRange {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let range = match written.trim().parse::<IpNet>() {
            // Peers' addresses are compared as IPv4, however the socket has them.
            Ok(IpNet::V6(range)) if range.prefix_len() >= 96 && range.addr().to_ipv4_mapped().is_some() => range
                .addr()
                .to_ipv4_mapped()
                .and_then(|ip| Ipv4Net::new(ip, range.prefix_len() - 96).ok())
                .map(IpNet::V4),
            Ok(range) => Some(range),
            Err(_) => parse_ip(&written).filter(|_| !written.contains('/')).map(IpNet::from),
        };
        range.map(Self).ok_or_else(|| format!("{written:?} is neither an IP address nor a range such as 10.0.0.0/8"))
    }
}

impl From<AddressRange> for String {
    fn from(range: AddressRange) -> Self {
        range.0.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_the_same_however_it_is_written() {
        for written in
            ["2001:db8::7", "[2001:DB8::7]", " [2001:db8::7]:443", "\"[2001:db8:0::7]:1\"", "2001:db8::7%eth0"]
        {
            assert_eq!(parse_ip(written).unwrap().to_string(), "2001:db8::7", "{written}");
        }
        for written in ["192.0.2.7", "192.0.2.7:80", "::ffff:192.0.2.7", "[::ffff:192.0.2.7]:80"] {
            assert_eq!(parse_ip(written).unwrap().to_string(), "192.0.2.7", "{written}");
        }
        assert_eq!(parse_ip("unknown"), None);
    }

    #[test]
    fn a_range_holds_its_addresses_and_no_others() {
        for (written, inside, outside) in [
            ("10.0.0.0/8", "::ffff:10.9.9.9", "11.0.0.0"),
            (" 10.1.2.3/16", "10.1.0.0", "10.2.0.0"),
            ("::ffff:10.0.0.0/104", "10.9.9.9", "11.0.0.0"),
            ("2001:db8::/32", "2001:db8:1::1", "2001:db9::"),
            ("[::1]", "::1", "::2"),
        ] {
            let range = AddressRange::try_from(written.to_owned()).unwrap();
            assert!(range.contains(inside.parse().unwrap()) && !range.contains(outside.parse().unwrap()), "{written}");
        }
        for written in ["10.0.0.0/33", "[2001:db8::]/32", "proxy"] {
            assert!(AddressRange::try_from(written.to_owned()).unwrap_err().contains("10.0.0.0/8"));
        }
    }
}
