//! The host: the thin asynchronous shell around rooms, the store and the sandbox. It knows no game.

mod addresses;
pub mod admin;
mod backup;
mod bans;
mod bucket;
mod clock;
mod cluster;
mod committer;
mod config;
mod connection;
mod disk;
mod dispatch;
mod documents;
mod host;
mod http;
mod keyed_lock;
mod lobby;
mod metrics;
mod moderation;
mod modules;
mod players;
mod rates;
mod retention;
mod rooms;
mod secrets;
mod sessions;
mod shared;
mod strain;
mod upkeep;
mod weak_cache;

pub use self::addresses::AddressRange;
pub use self::config::{Config, LogFormat, Secret, listen_address};
pub use self::host::{Host, StartError};
pub use self::modules::InstallError;
