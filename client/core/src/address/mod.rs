//! Addresses and invitations, read as people paste them.

mod spelling;

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use parlor_model::RoomCode;
use parlor_protocol::Password;
use parlor_words::say;

/// The port of an address that has neither a port nor a scheme.
pub use parlor_protocol::DEFAULT_PORT;

/// A key is in the fragment, which a browser sends to no host, log or proxy.
const KEY_MARK: &str = "#invite=";

/// Where a host is. It prints in the shortest form that reads back as the same.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    secure: bool,
    /// As a URL spells it, so an IPv6 address has its brackets.
    host: String,
    port: u16,
    /// The path under which a proxy serves the host: empty, or from a slash and without one at the end.
    prefix: String,
}

/// An address, and perhaps a room there. It prints as a URL that opens in a browser and in the desktop client:
/// `http://example.org:7420/room/ABC234`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub address: Address,
    pub room: Option<RoomCode>,
    /// It stands in for a closed host's password.
    pub key: Option<Password>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("{}", say!("address-blank"))]
    Blank,
    #[error("{}", say!("address-scheme", scheme = .0))]
    Scheme(String),
    #[error("{}", say!("address-port"))]
    Port,
    #[error("{}", say!("address-malformed", typed = format_args!("{:?}", .0)))]
    Malformed(String),
    #[error("{}", crate::words::not_a_room_code(.0))]
    Room(String),
}

impl Address {
    pub fn is_secure(&self) -> bool {
        self.secure
    }

    /// Whether it leads to this computer for certain. `0.0.0.0`, which a host prints as its address, does too.
    pub fn is_loopback(&self) -> bool {
        let ip = self.host.trim_matches(['[', ']']).parse::<IpAddr>().map(|ip| ip.to_canonical());
        self.host == "localhost" || ip.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
    }

    pub fn socket_url(&self) -> String {
        self.url(if self.secure { "wss" } else { "ws" }, "/ws")
    }

    /// `path` starts with a slash.
    pub fn http_url(&self, path: &str) -> String {
        self.url(if self.secure { "https" } else { "http" }, path)
    }

    fn url(&self, scheme: &str, path: &str) -> String {
        let Self { host, port, prefix, .. } = self;
        // A host prints these as its address, and Windows alone does not take them for this computer.
        let host = match host.as_str() {
            "0.0.0.0" if cfg!(windows) => "127.0.0.1",
            "[::]" if cfg!(windows) => "[::1]",
            host => host,
        };
        if *port == scheme_port(self.secure) {
            format!("{scheme}://{host}{prefix}{path}")
        } else {
            format!("{scheme}://{host}:{port}{prefix}{path}")
        }
    }
}

fn scheme_port(secure: bool) -> u16 {
    if secure { 443 } else { 80 }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        let host = match socket.ip() {
            IpAddr::V4(ip) => ip.to_string(),
            IpAddr::V6(ip) => spelling::ipv6(ip),
        };
        Self { secure: false, host, port: socket.port(), prefix: String::new() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.secure {
            formatter.write_str(&self.http_url(""))
        } else {
            write!(formatter, "{}:{}{}", self.host, self.port, self.prefix)
        }
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(pasted: &str) -> Result<Self, AddressError> {
        pasted.parse().map(|invitation: Invitation| invitation.address)
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.address.http_url("/"))?;
        self.room.map_or(Ok(()), |room| write!(formatter, "room/{room}"))?;
        self.key.as_ref().map_or(Ok(()), |key| write!(formatter, "{KEY_MARK}{}", key.0))
    }
}

impl FromStr for Invitation {
    type Err = AddressError;

    fn from_str(pasted: &str) -> Result<Self, AddressError> {
        Self::read(pasted, DEFAULT_PORT)
    }
}

impl Invitation {
    pub fn key_in(link: &str) -> Option<Password> {
        let key = link.split_once(KEY_MARK)?.1.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
        (1..=Password::MOST_CHARS).contains(&key.len()).then(|| Password(key.into()))
    }

    /// `usual_port` is for an address that has neither a port nor a scheme.
    pub(crate) fn read(pasted: &str, usual_port: u16) -> Result<Self, AddressError> {
        let key = Self::key_in(pasted);
        let pasted = pasted.split_once(KEY_MARK).map_or(pasted, |(place, _)| place);
        let text = pasted.trim_matches(is_wrapping).trim_end_matches(|c| is_wrapping(c) || ".,;!".contains(c));
        if text.is_empty() {
            return Err(AddressError::Blank);
        }
        let malformed = || AddressError::Malformed(text.chars().take(80).collect());
        let (place, mut room) = match text.split_once(|c: char| c == '#' || c.is_whitespace()) {
            Some((place, code)) => (place, Some(code.parse().map_err(|_| malformed())?)),
            None => (text, None),
        };
        let (scheme, rest) = place.split_once("://").map_or((None, place), |(scheme, rest)| (Some(scheme), rest));
        let secure = match scheme.map(str::to_ascii_lowercase).as_deref() {
            None | Some("ws" | "http") => false,
            Some("wss" | "https") => true,
            Some(other) => return Err(AddressError::Scheme(other.chars().take(20).collect())),
        };
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (host, port) = split_port(authority)?;
        let (host, path) = spelling::normalise(&host, path).ok_or_else(malformed)?;

        let mut segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        if let [.., word, code] = segments[..]
            && word.eq_ignore_ascii_case("room")
        {
            room = Some(code.parse().map_err(|_| AddressError::Room(code.into()))?);
            segments.truncate(segments.len() - 2);
        }
        segments.pop_if(|last| last.eq_ignore_ascii_case("ws"));
        let prefix = segments.iter().flat_map(|segment| ["/", segment]).collect();
        let port = port.unwrap_or(if scheme.is_some() { scheme_port(secure) } else { usual_port });
        Ok(Self { address: Address { secure, host, port, prefix }, room, key })
    }
}

/// What mail, chat programs and editors put around a link.
fn is_wrapping(c: char) -> bool {
    c.is_whitespace() || "\"'`<>()“”‘’\u{200b}\u{feff}".contains(c)
}

fn split_port(authority: &str) -> Result<(String, Option<u16>), AddressError> {
    if authority.parse::<Ipv6Addr>().is_ok() {
        return Ok((format!("[{authority}]"), None));
    }
    match authority.rsplit_once([':', '：']) {
        Some((host, port)) if !authority.ends_with(']') => {
            let port = port.parse().ok().filter(|&port| port != 0).ok_or(AddressError::Port)?;
            Ok((host.into(), Some(port)))
        }
        _ => Ok((authority.into(), None)),
    }
}
