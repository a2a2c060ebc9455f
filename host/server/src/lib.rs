//! The host: the asynchronous shell around rooms, the store and the sandbox. It knows no game.
//!
//! Each group of modules below uses only those above it, and `host` hands each part the others that it needs.

// Plain types and plumbing.
mod addresses;
mod bucket;
mod config;
mod device_codes;
mod documents;
mod keyed_lock;
mod live_config;
mod push_stand_in;
mod secrets;
mod tasks;
mod transport;
mod visitors;
mod weak_cache;
mod web_client;

// Time, storage, sockets and the machine's limits.
mod audit;
mod clock;
mod committer;
mod disk;
mod load;
mod metrics;
mod outbound;
mod quotas;
mod rates;
mod retention;
mod storage;
mod tls;

// What the host knows: its games, who is connected, and the other hosts.
mod door;
mod health;
mod modules;
mod network_threads;
mod notices;
mod peers;
mod probation;
mod sessions;

// The rooms.
mod rooms;

// What acts on rooms and sessions.
mod backup;
mod cluster;
mod invitations;
mod lobby;
mod people;
mod push;
mod reach;
mod rollout;

// What serves clients and admins.
mod client;
mod connection;
mod handshake;
mod http;
mod seating;

// The start and the stop.
mod host;

mod figures;
#[cfg(test)]
mod fixtures;

pub use parlor_admin as admin;

pub use self::addresses::AddressRange;
pub use self::backup::Backup;
pub use self::config::{Config, LogFormat, Secret, listen_address};
pub use self::host::{ExtraPort, Host, StartError, cannot_listen};
pub use self::live_config::Reloaded;
pub use self::modules::InstallError;
pub use self::network_threads::runtime;
pub use self::people::describe_term;
pub use self::push_stand_in::PushStandIn;
pub use self::visitors::Visitors;
pub use self::web_client::WebClient;
