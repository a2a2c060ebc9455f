//! The body of `GET /admin/status`. Times are in seconds since 1970.

use serde::{Deserialize, Serialize};

/// How often a host takes a [`Sample`].
pub const SAMPLE_SECONDS: u64 = 2;
/// How long it keeps one.
pub const HISTORY_SECONDS: u64 = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub name: String,
    pub version: String,
    pub started_at: u64,
    /// Whether it has a password.
    pub closed: bool,
    /// Whether it serves HTTPS by itself.
    pub encrypted: bool,
    /// Oldest first. Each has all hosts of a deployment together.
    pub history: Vec<Sample>,
    /// It is empty for a host with a store of its own.
    pub hosts: Vec<HostStatus>,
}

/// The figures of the time since the sample before. Hosts of two releases read each other's during an upgrade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sample {
    pub at: u64,
    pub connections: u64,
    pub rooms: u64,
    pub awake_rooms: u64,
    pub actions_per_second: f64,
    /// The mean. Of several hosts it is the highest.
    pub commit_millis: f64,
    pub slowest_commit_millis: f64,
    pub store_healthy: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostStatus {
    pub url: String,
    /// It is the one that was asked.
    pub own: bool,
    /// Whether it has renewed its lease of late.
    pub answers: bool,
    /// None if it does not answer, or has only just started.
    pub now: Option<Sample>,
}

impl Sample {
    /// This host's figures together with another's.
    pub fn and(self, other: Self) -> Self {
        Self {
            at: self.at,
            connections: self.connections + other.connections,
            rooms: self.rooms + other.rooms,
            awake_rooms: self.awake_rooms + other.awake_rooms,
            actions_per_second: self.actions_per_second + other.actions_per_second,
            commit_millis: self.commit_millis.max(other.commit_millis),
            slowest_commit_millis: self.slowest_commit_millis.max(other.slowest_commit_millis),
            store_healthy: self.store_healthy && other.store_healthy,
        }
    }
}
