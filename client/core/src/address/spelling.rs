//! The one spelling of a URL's host and path, so that equal addresses are equal as text.

use std::net::Ipv6Addr;

#[cfg(target_arch = "wasm32")]
pub(super) use self::already_normal as normalise;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use self::as_typed as normalise;

/// Unlike `Display`, a URL has no dotted form for an address that holds an IPv4 one.
pub(super) fn ipv6(ip: Ipv6Addr) -> String {
    match (ip.to_ipv4_mapped(), ip.segments()) {
        (Some(_), [.., high, low]) => format!("[::ffff:{high:x}:{low:x}]"),
        (None, _) => format!("[{ip}]"),
    }
}

/// Takes whatever a browser's address bar would, such as international names.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn as_typed(host: &str, path: &str) -> Option<(String, String)> {
    let url = url::Url::parse(&format!("ws://{host}{path}")).ok()?;
    let host = url.host_str().filter(|_| url.username().is_empty() && url.port().is_none())?;
    Some((host.into(), url.path().into()))
}

/// The browser client meets only addresses that the browser or a host has spelt, so it does without IDNA's tables.
#[cfg(any(test, target_arch = "wasm32"))]
pub(super) fn already_normal(host: &str, path: &str) -> Option<(String, String)> {
    let is_of_a_name = |byte: u8| byte.is_ascii_alphanumeric() || b"-._".contains(&byte);
    let host = match host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(ip) => ipv6(ip.parse().ok()?),
        None if !host.is_empty() && host.bytes().all(is_of_a_name) => host.to_ascii_lowercase(),
        None => return None,
    };
    let path = path.split('?').next()?;
    path.bytes()
        .all(|byte| byte.is_ascii_graphic() && byte != b'\\')
        .then(|| (host, format!("/{}", path.get(1..).unwrap_or(""))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_clients_agree_on_what_is_spelt_already() {
        for host in ["Example.org", "xn--bcher-kva.example", "10.0.0.7", "[2001:DB8:0::7]", "[::ffff:10.0.0.7]", "a@b"]
        {
            for path in ["", "/", "/p%C3%A4rlor/room/ABC234?from=chat"] {
                assert_eq!(already_normal(host, path), as_typed(host, path), "{host}{path}");
            }
        }
    }

    #[test]
    fn the_browser_refuses_what_it_would_have_to_spell_anew() {
        for (host, path) in [("bücher.example", ""), ("", "/a"), ("a:1", ""), ("[::x]", ""), ("a", "/ä"), ("a", "/\\b")]
        {
            assert_eq!(already_normal(host, path), None, "{host}{path}");
        }
    }
}
