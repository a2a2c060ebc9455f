//! The settings of a host, and their defaults.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use parlor_model::{limits, printable};
use parlor_protocol::{DEFAULT_PORT, Password};
use parlor_room::Policy;
use serde::{Deserialize, Deserializer, Serialize};

use crate::addresses::AddressRange;
use crate::push_stand_in::PushStandIn;
use crate::web_client::WebClient;

/// It reaches nobody. Some push services refuse a token that has no contact, or one at `localhost`.
const PUSH_CONTACT: &str = "mailto:parlor@example.org";
const WELCOME_CHARS: usize = 1000;
const WELCOME_LINES: usize = 10;

/// `docs/config.md` explains each key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(deserialize_with = "read_listen")]
    pub listen: SocketAddr,
    /// A host that starts afresh has this port again, also if `listen` leaves the choice to the system.
    #[serde(skip)]
    pub earlier_port: Option<u16>,
    pub data: PathBuf,
    /// A PostgreSQL URL. The program opens that store; the library takes any.
    pub database: Option<Secret>,
    /// Where clients reach this one of several hosts, as `ws://…/ws` or `wss://…/ws`.
    pub public_url: Option<String>,
    pub lease_seconds: u32,
    pub name: String,
    #[serde(deserialize_with = "read_welcome")]
    pub welcome: Option<String>,
    #[serde(deserialize_with = "read_password")]
    pub password: Option<Password>,
    /// Where compiled code is kept, if not in the data folder.
    pub code_cache: Option<PathBuf>,
    #[serde(deserialize_with = "read_domain")]
    pub acme_domain: Option<String>,
    pub acme_email: Option<String>,
    pub acme_directory: String,
    pub tls_certificate: Option<PathBuf>,
    pub tls_key: Option<PathBuf>,
    pub trusted_proxies: Vec<AddressRange>,
    /// Refuses all but this machine's own programs, web pages too. It is for a host that a program embeds.
    #[serde(skip)]
    pub local_only: bool,
    #[serde(skip)]
    pub web_client: WebClient,
    pub chat: bool,
    pub connections_per_address: u32,
    pub rooms_per_address: u32,
    pub max_rooms: u32,
    pub max_awake_rooms: u32,
    pub warm_referees: u32,
    pub network_threads: Option<NonZero<usize>>,
    pub seat_hold_seconds: Option<u32>,
    pub waiting_hold_seconds: u32,
    pub recovery_grace_seconds: u32,
    pub nick_hold_seconds: u32,
    pub hibernate_after_seconds: u32,
    pub keep_matches_days: Option<u32>,
    pub keep_matches_mib: Option<u32>,
    pub prune_every_seconds: u32,
    pub min_free_disk_mib: Option<u32>,
    pub backup_every_hours: Option<NonZero<u32>>,
    pub backups_kept: NonZero<u32>,
    pub backup_folder: Option<PathBuf>,
    pub push: bool,
    #[serde(deserialize_with = "read_contact")]
    pub push_contact: String,
    #[serde(skip)]
    pub push_stand_in: Option<PushStandIn>,
    pub log: String,
    pub log_format: LogFormat,
    pub sentry_dsn: Option<String>,
}

/// Text that is never printed.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub String);

impl std::fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Secret")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LogFormat {
    Text,
    Json,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            earlier_port: None,
            data: "parlor-data".into(),
            database: None,
            public_url: None,
            lease_seconds: 5,
            name: "Parlor".into(),
            welcome: None,
            password: None,
            code_cache: None,
            acme_domain: None,
            acme_email: None,
            acme_directory: rustls_acme::acme::LETS_ENCRYPT_PRODUCTION_DIRECTORY.into(),
            tls_certificate: None,
            tls_key: None,
            trusted_proxies: Vec::new(),
            local_only: false,
            web_client: WebClient::default(),
            chat: true,
            connections_per_address: limits::CONNECTIONS_PER_ADDRESS,
            rooms_per_address: limits::ROOMS_PER_ADDRESS,
            max_rooms: limits::ROOMS,
            max_awake_rooms: limits::AWAKE_ROOMS,
            warm_referees: 16,
            network_threads: None,
            seat_hold_seconds: None,
            waiting_hold_seconds: 120,
            recovery_grace_seconds: 30,
            nick_hold_seconds: 3600,
            hibernate_after_seconds: 30,
            keep_matches_days: None,
            keep_matches_mib: None,
            prune_every_seconds: 600,
            min_free_disk_mib: None,
            backup_every_hours: None,
            backups_kept: NonZero::new(7).expect("it is not 0"),
            backup_folder: None,
            push: true,
            push_contact: PUSH_CONTACT.into(),
            push_stand_in: None,
            log: "info".into(),
            log_format: LogFormat::Text,
            sentry_dsn: None,
        }
    }
}

impl Config {
    /// Keeps what a program has set and no file can.
    pub(crate) fn with_keys_of(&self, keys: Self) -> Self {
        Self {
            earlier_port: self.earlier_port,
            local_only: self.local_only,
            web_client: self.web_client,
            push_stand_in: self.push_stand_in.clone(),
            ..keys
        }
    }

    pub(crate) fn address_to_bind(&self) -> SocketAddr {
        let mut address = self.listen;
        address.set_port(self.earlier_port.unwrap_or(address.port()));
        address
    }

    pub(crate) fn has_tls(&self) -> bool {
        self.acme_domain.is_some() || self.tls_key.is_some()
    }

    /// An authority gives a certificate only to a host that has port 443 of its name.
    pub(crate) fn named_url(&self) -> Option<String> {
        self.public_url.clone().or_else(|| self.acme_domain.as_ref().map(|domain| format!("wss://{domain}/ws")))
    }

    pub(crate) fn policy(&self) -> Policy {
        let millis = |seconds| u64::from(seconds) * 1000;
        Policy {
            match_hold: self.seat_hold_seconds.map(millis),
            waiting_hold: millis(self.waiting_hold_seconds),
            recovery_grace: millis(self.recovery_grace_seconds),
            resume_delay: 1000,
            match_log_bytes: limits::MATCH_LOG_BYTES,
        }
    }

    /// Where a backup is made before it is sent. A start clears what a crash has left there.
    pub(crate) fn scratch(&self) -> PathBuf {
        self.data.join(".backup-in-progress")
    }

    pub(crate) fn prune_interval(&self) -> Duration {
        Duration::from_secs(self.prune_every_seconds.max(1).into())
    }

    /// How many seconds a nick is held. It is long enough to be renewed in time for those who are online.
    pub(crate) fn nick_hold(&self) -> u64 {
        self.nick_hold_seconds.max(4).into()
    }
}

/// Takes `7420`, `:7420`, `0.0.0.0`, `localhost:7420` and `[::]:7420`.
pub fn listen_address(typed: &str) -> Result<SocketAddr, String> {
    let typed = typed.trim();
    if let Ok(port) = typed.strip_prefix(':').unwrap_or(typed).parse::<u16>() {
        return Ok((Ipv4Addr::UNSPECIFIED, port).into());
    }
    let found = typed.to_socket_addrs().or_else(|_| (typed.trim_matches(['[', ']']), DEFAULT_PORT).to_socket_addrs());
    let first = found.ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    first.ok_or_else(|| format!("{typed:?} is no address to listen on; one looks like 0.0.0.0:7420"))
}

fn read_listen<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SocketAddr, D::Error> {
    let given = serde_json::Value::deserialize(deserializer)?;
    listen_address(&given.as_str().map_or_else(|| given.to_string(), Into::into)).map_err(serde::de::Error::custom)
}

/// No complaint quotes the value. A blank one is refused, since a template that left it so would open the host.
fn read_password<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Password>, D::Error> {
    let Some(given) = Option::<serde_json::Value>::deserialize(deserializer)? else { return Ok(None) };
    let fault = match given.as_str().map(str::trim) {
        None => "`password` needs quotes around it".into(),
        Some("") => "`password` is blank; give one, or leave the key out for a host that is open to all".into(),
        Some(text) if text.chars().count() > Password::MOST_CHARS || printable(text) != text => {
            format!("`password` can have at most {} characters, and no control characters", Password::MOST_CHARS)
        }
        Some(text) => return Ok(Some(Password(text.into()))),
    };
    Err(serde::de::Error::custom(fault))
}

fn read_welcome<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let given = Option::<String>::deserialize(deserializer)?.unwrap_or_default().replace('\t', " ");
    let lines = Vec::from_iter(given.trim().lines());
    let text = lines.join("\n");
    let is_too_long = text.chars().count() > WELCOME_CHARS || lines.len() > WELCOME_LINES;
    if is_too_long || lines.iter().any(|line| printable(line) != *line) {
        return Err(serde::de::Error::custom(format!(
            "`welcome` can have at most {WELCOME_CHARS} characters on {WELCOME_LINES} lines, and no control characters"
        )));
    }
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// Takes a name in any case or script, also as the URL that people paste.
fn read_domain<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let Some(typed) = Option::<String>::deserialize(deserializer)?.filter(|typed| !typed.trim().is_empty()) else {
        return Ok(None);
    };
    let name = typed.trim().rsplit("://").next().unwrap_or_default().trim_end_matches(['/', '.']);
    match url::Host::parse(name) {
        Ok(url::Host::Domain(name)) if !name.contains(['*', ',']) => Ok(Some(name)),
        _ => Err(serde::de::Error::custom(format!("{typed:?} is not one domain name, such as parlor.example.org"))),
    }
}

/// Takes an e-mail address with or without `mailto:`, or an `https://` URL. A blank one is the default.
fn read_contact<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let given = String::deserialize(deserializer)?;
    let contact = match given.trim() {
        "" => PUSH_CONTACT.into(),
        address if !address.contains(':') => format!("mailto:{address}"),
        url => url.into(),
    };
    let domain = match contact.strip_prefix("mailto:") {
        Some(address) => address.split_once('@').map(|(_, domain)| domain),
        None => contact.strip_prefix("https://").and_then(|rest| rest.split('/').next()),
    };
    if domain.is_some_and(|domain| domain.contains('.')) && contact.chars().all(|it| it.is_ascii_graphic()) {
        return Ok(contact);
    }
    Err(serde::de::Error::custom("a contact looks like admin@example.org or https://example.org/contact"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contact_is_one_that_push_services_take() {
        let read = |typed: &str| read_contact(serde_json::json!(typed)).ok();
        assert_eq!(read(" ann@a.example ").unwrap(), "mailto:ann@a.example");
        assert_eq!(read("").unwrap(), PUSH_CONTACT);
        for good in ["mailto:ann@a.example", "https://a.example/contact"] {
            assert_eq!(read(good).unwrap(), good);
        }
        for bad in ["Ann", "root@localhost", "mailto: ann@a.example", "http://a.example", "https://localhost/a.html"] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }

    #[test]
    fn a_listening_address_is_read_as_people_type_it() {
        for (typed, meant) in [
            ("80", "0.0.0.0:80"),
            (" :80 ", "0.0.0.0:80"),
            ("127.0.0.1", "127.0.0.1:7420"),
            ("localhost:80", "127.0.0.1:80"),
            ("::1", "[::1]:7420"),
            ("[::]:80", "[::]:80"),
        ] {
            assert_eq!(listen_address(typed).unwrap().to_string(), meant);
        }
        assert_eq!(read_listen(serde_json::json!(80)).unwrap().port(), 80);
    }

    #[test]
    fn a_domain_is_read_as_people_type_it() {
        let read = |typed| read_domain(serde_json::json!(typed)).ok();
        for typed in ["club.test", " Club.Test. ", "https://club.test/"] {
            assert_eq!(read(typed), Some(Some("club.test".into())));
        }
        assert_eq!([read("bücher.test"), read(" ")], [Some(Some("xn--bcher-kva.test".into())), Some(None)]);
        assert_eq!(["192.0.2.1", "*.club.test", "a.test, b.test", "club.test:443"].map(read), [const { None }; 4]);
    }
}
