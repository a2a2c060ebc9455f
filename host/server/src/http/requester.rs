//! Who is behind a request: this machine, or a stranger at some address.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Request, Version, header};

use crate::addresses::{Address, AddressRange, parse_ip};
use crate::visitors::Visitors;

/// Proxies and tunnels set at least one of these.
const FORWARDING_HEADERS: [&str; 8] = [
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
    "forwarded",
    "via",
    "cf-connecting-ip",
    "true-client-ip",
];

/// A program on this machine has no address.
#[derive(Clone, Copy)]
pub(super) struct Requester(pub(super) Option<Address>);

impl Requester {
    /// Finds the nearest hop that is no trusted proxy, since what lies beyond it is its own claim.
    pub(super) fn of<B>(peer: IpAddr, request: &Request<B>, trusted: &[AddressRange]) -> Self {
        let headers = request.headers();
        // A client writes the start of the list, and must not make its end unreadable.
        let lists = headers.get_all("x-forwarded-for").into_iter().map(|list| list.as_bytes());
        let hops = lists.flat_map(|list| list.split(|&byte| byte == b','));
        let mut hops = hops.rev().map_while(|hop| parse_ip(str::from_utf8(hop).ok()?));
        let mut ip = peer.to_canonical();
        while trusted.iter().any(|range| range.contains(ip)) {
            let Some(hop) = hops.next() else { break };
            ip = hop;
        }
        let is_local = ip.is_loopback() && !is_forwarded(request) && !is_from_a_foreign_page(headers);
        Self((!is_local).then(|| ip.into()))
    }

    /// Whatever they send, they are a stranger: the one whom the tunnel names, or else the tunnel itself.
    pub(super) fn behind_tunnel(tunnel: IpAddr, headers: &HeaderMap, visitors: Visitors) -> Self {
        let named = match visitors {
            Visitors::NamedBy(name) => headers.get_all(name).iter().next_back(),
            Visitors::Direct | Visitors::Unnamed => None,
        };
        let named = named.and_then(|list| parse_ip(list.to_str().ok()?.rsplit(',').next()?));
        Self(Some(named.unwrap_or(tunnel).into()))
    }
}

/// A request for a public name has come through a proxy too, or from a page whose name was pointed at this machine.
/// So has one in HTTP/1.0, which is the only trace of an nginx that sets no header.
pub(super) fn is_forwarded<B>(request: &Request<B>) -> bool {
    let headers = request.headers();
    let is_local_name = |host: &str| match parse_ip(host) {
        Some(ip) => ip.is_loopback() || ip.is_unspecified(),
        None => !host.contains('.') || host.to_ascii_lowercase().ends_with(".localhost"),
    };
    let host = headers.get(header::HOST).map(|host| Authority::try_from(host.as_bytes()));
    request.version() == Version::HTTP_10
        || FORWARDING_HEADERS.iter().any(|name| headers.contains_key(*name))
        || host.is_some_and(|host| !host.is_ok_and(|host| is_local_name(host.host())))
}

fn is_from_a_foreign_page(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let is_own = |origin: &str| origin.split_once("://").map(|(_, host)| host) == text("host");
    // A link in a chat on the web opens a tab, which the page that it came from cannot read.
    let opens_a_tab = text("sec-fetch-dest") == Some("document");
    text("origin").is_some_and(|origin| !is_own(origin))
        || text("sec-fetch-site").is_some_and(|site| !matches!(site, "none" | "same-origin") && !opens_a_tab)
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    fn address(peer: &str, name: &'static str, value: &str) -> Option<String> {
        let mut request = Request::new(());
        let headers = request.headers_mut();
        headers.insert("host", HeaderValue::from_static("localhost:7420"));
        headers.insert(name, HeaderValue::from_bytes(value.as_bytes()).expect("a value"));
        let trusted = ["127.0.0.1", "10.0.0.0/8"].map(|range| range.to_owned().try_into().expect("a range"));
        Requester::of(peer.parse().expect("an address"), &request, &trusted).0.map(|address| address.0.to_string())
    }

    #[test]
    fn only_a_trusted_proxy_can_name_the_real_address() {
        for (peer, forwarded, real) in [
            ("192.0.2.7", "192.0.2.9", "192.0.2.7"),
            ("127.0.0.1", "192.0.2.1, 192.0.2.9:55, 10.0.0.1", "192.0.2.9"),
            ("::ffff:127.0.0.1", "2001:db8::1:2", "2001:db8::"),
            ("10.3.4.5", "[2001:db8::7]", "2001:db8::"),
            ("127.0.0.1", "é, 192.0.2.9", "192.0.2.9"),
            ("127.0.0.1", "127.0.0.2", "127.0.0.2"),
            ("127.0.0.1", "192.0.2.9, unknown", "127.0.0.1"),
            ("127.0.0.1", "", "127.0.0.1"),
            ("127.0.0.2", "192.0.2.9", "127.0.0.2"),
        ] {
            assert_eq!(address(peer, "x-forwarded-for", forwarded).as_deref(), Some(real), "{forwarded}");
        }
    }

    #[test]
    fn a_proxy_or_a_foreign_page_on_this_machine_is_a_stranger() {
        for (name, value, is_stranger) in [
            ("forwarded", "for=192.0.2.9", true),
            ("x-real-ip", "192.0.2.9", true),
            ("host", "parlor.example.org", true),
            ("host", "192.0.2.1:7420", true),
            ("origin", "https://example.org", true),
            ("origin", "http://localhost:8000", true),
            ("origin", "null", true),
            ("sec-fetch-site", "cross-site", true),
            ("host", "[::1]:7420", false),
            ("host", "127.0.0.1", false),
            ("origin", "http://localhost:7420", false),
            ("sec-fetch-site", "none", false),
        ] {
            assert_eq!(address("::1", name, value).is_some(), is_stranger, "{name}: {value}");
        }
    }
}
