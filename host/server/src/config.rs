use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use parlor_model::limits;
use parlor_room::Policy;
use serde::{Deserialize, Serialize};

/// `docs/config.md` explains each key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub listen: SocketAddr,
    pub data: PathBuf,
    pub name: String,
    /// Where compiled code is kept, if not in the data folder.
    pub code_cache: Option<PathBuf>,
    pub trusted_proxies: Vec<IpAddr>,
    pub connections_per_address: u32,
    pub rooms_per_address: u32,
    pub max_rooms: u32,
    pub max_awake_rooms: u32,
    pub seat_hold_seconds: Option<u32>,
    pub waiting_hold_seconds: u32,
    pub recovery_grace_seconds: u32,
    pub nick_hold_seconds: u32,
    pub hibernate_after_seconds: u32,
    pub keep_matches_days: u32,
    pub keep_matches_mib: u32,
    pub log: String,
    pub log_format: LogFormat,
    pub sentry_dsn: Option<String>,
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
            listen: (Ipv4Addr::UNSPECIFIED, 7420).into(),
            data: "parlor-data".into(),
            name: "Parlor".into(),
            code_cache: None,
            trusted_proxies: Vec::new(),
            connections_per_address: limits::CONNECTIONS_PER_ADDRESS,
            rooms_per_address: limits::ROOMS_PER_ADDRESS,
            max_rooms: limits::ROOMS,
            max_awake_rooms: limits::AWAKE_ROOMS,
            seat_hold_seconds: None,
            waiting_hold_seconds: 120,
            recovery_grace_seconds: 30,
            nick_hold_seconds: 3600,
            hibernate_after_seconds: 30,
            keep_matches_days: 365,
            keep_matches_mib: 4096,
            log: "info".into(),
            log_format: LogFormat::Text,
            sentry_dsn: None,
        }
    }
}

impl Config {
    pub(crate) fn policy(&self) -> Policy {
        let millis = |seconds| u64::from(seconds) * 1000;
        Policy {
            match_hold: self.seat_hold_seconds.map(millis),
            waiting_hold: millis(self.waiting_hold_seconds),
            recovery_grace: millis(self.recovery_grace_seconds),
        }
    }

    /// Long enough to be renewed in time for those who are online.
    pub(crate) fn nick_hold(&self) -> u64 {
        self.nick_hold_seconds.max(4).into()
    }
}
