//! Where a push may go. An endpoint is a stranger's URL, and must not lead into the host's own network.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use url::{Host, Url};

const ENDPOINT_BYTES: usize = 2048;

/// IANA's special-purpose ranges that are not globally reachable, multicast, and the reserved rest.
const CLOSED_V4: [([u8; 4], u32); 15] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    // It looks public, but on Azure it is the machine's own platform.
    ([168, 63, 129, 16], 32),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 88, 99, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

/// Which addresses a host sends to.
#[derive(Clone, Debug)]
pub(super) enum Guard {
    Public,
    /// Those of a test's own push service.
    Only(Vec<SocketAddr>),
}

impl Guard {
    pub(super) fn admits(&self, address: SocketAddr) -> bool {
        match self {
            Self::Public => is_public(address.ip()),
            Self::Only(addresses) => addresses.contains(&address),
        }
    }

    /// A name passes, since where it leads can change. That is checked for each connection.
    pub(super) fn check(&self, endpoint: &str) -> Result<Url, String> {
        let too_long = || format!("an endpoint can have at most {ENDPOINT_BYTES} bytes");
        if endpoint.len() > ENDPOINT_BYTES {
            return Err(too_long());
        }
        let mut url = Url::parse(endpoint).map_err(|error| format!("the endpoint is no URL: {error}"))?;
        url.set_fragment(None);
        let ip = match url.host() {
            Some(Host::Ipv4(ip)) => Some(IpAddr::V4(ip)),
            Some(Host::Ipv6(ip)) => Some(IpAddr::V6(ip)),
            Some(Host::Domain(_)) | None => None,
        };
        if url.as_str().len() > ENDPOINT_BYTES {
            Err(too_long())
        } else if url.scheme() != "https" {
            Err("the endpoint must begin with https://".into())
        } else if !url.username().is_empty() || url.password().is_some() {
            Err("the endpoint must have no user name or password".into())
        } else if ip.is_some_and(|ip| !self.admits((ip, url.port().unwrap_or(443)).into())) {
            Err("the endpoint must be at a public address".into())
        } else {
            Ok(url)
        }
    }
}

fn is_public(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => is_public_v4(ip),
        IpAddr::V6(ip) => is_public_v6(ip),
    }
}

fn is_public_v4(ip: Ipv4Addr) -> bool {
    !CLOSED_V4.iter().any(|&(start, bits)| (ip.to_bits() ^ u32::from_be_bytes(start)) >> (32 - bits) == 0)
}

fn is_public_v6(ip: Ipv6Addr) -> bool {
    let is_tail_public = is_public_v4(Ipv4Addr::from_bits(ip.to_bits() as u32));
    match ip.segments() {
        // A mapped address, and one that NAT64 translates, lead to the IPv4 address in their last bits.
        [0, 0, 0, 0, 0, 0xffff, _, _] | [0x64, 0xff9b, 0, 0, 0, 0, _, _] => is_tail_public,
        // The IETF's own range with Teredo, 6to4, and the two ranges for documentation.
        [0x2001, 0..0x200 | 0xdb8, ..] | [0x2002, ..] | [0x3fff, 0..0x1000, ..] => false,
        // ISATAP tunnels to its last bits too.
        [0x2000..0x4000, _, _, _, 0 | 0x200, 0x5efe, _, _] => is_tail_public,
        [first, ..] => (0x2000..0x4000).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(ip: &str) -> bool {
        Guard::Public.admits((ip.parse::<IpAddr>().unwrap(), 443).into())
    }

    #[test]
    fn only_public_addresses_pass_in_any_of_their_forms() {
        let closed = "0.0.0.0 0.255.255.255 10.0.0.1 100.64.0.0 100.127.255.255 127.0.0.1 127.255.255.255 169.254.0.1 \
                      172.16.0.0 172.31.255.255 192.0.0.8 192.0.2.1 192.88.99.1 192.168.255.255 198.18.0.0 \
                      198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255";
        let open = "1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 128.0.0.0 172.15.255.255 172.32.0.0 \
                    192.169.0.0 198.17.255.255 198.20.0.0 223.255.255.255";
        for (list, is_open) in [(closed, false), (open, true)] {
            for ip in list.split(' ') {
                for start in ["", "::ffff:", "64:ff9b::", "2a00:1::5efe:"] {
                    assert_eq!(admits(&format!("{start}{ip}")), is_open, "{start}{ip}");
                }
                for start in ["::", "::ffff:0:", "64:ff9b:1::"] {
                    assert!(!admits(&format!("{start}{ip}")), "{start}{ip}");
                }
            }
        }
        let closed = ":: ::1 100::1 2001::1 2001:1ff::1 2001:db8::1 2002:7f00:1::1 3fff::1 5f00::1 fc00::1 fd00::1 \
                      fe80::1 fec0::1 ff02::1";
        for (list, is_open) in [(closed, false), ("2001:200::1 2001:db9::1 2600::1 2a00:1::7f00:1", true)] {
            list.split(' ').for_each(|ip| assert_eq!(admits(ip), is_open, "{ip}"));
        }
    }

    #[test]
    fn an_endpoint_is_refused_with_the_reason() {
        let long = |filler: &str, count| format!("https://push.example/{}", filler.repeat(count));
        for (endpoint, reason) in [
            ("", "no URL"),
            ("push.example/a", "no URL"),
            ("https://[fe80::1%25eth0]/a", "no URL"),
            ("http://push.example/a", "https://"),
            ("file:///a", "https://"),
            ("https://push.example@127.0.0.1/a", "user name"),
            ("https://127.0.0.1:8443/a", "public address"),
            ("https://127.1/a", "public address"),
            ("https://2130706433/a", "public address"),
            ("https://0x7f.0.0.01./a", "public address"),
            ("https://①②⑦.0.0.1/a", "public address"),
            ("https://127.0.0.1\\@push.example/a", "public address"),
            ("https://[::ffff:a00:1]/a", "public address"),
            (&long("a", 2048), "at most 2048 bytes"),
            (&long("é", 1000), "at most 2048 bytes"),
        ] {
            let refusal = Guard::Public.check(endpoint).unwrap_err();
            assert!(refusal.contains(reason), "{endpoint}: {refusal}");
        }
        let url = Guard::Public.check("HTTPS://Push.Example:443/a?b=c#d").unwrap();
        assert_eq!(url.as_str(), "https://push.example/a?b=c");
    }
}
