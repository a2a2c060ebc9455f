//! The native I/O around the client's core, with no UI.
//!
//! [`Connection`] runs a [`Session`] over a WebSocket, whether or not its owner is drawing frames. [`ModuleCache`] fetches
//! and compiles the modules that rooms name.

mod connection;
mod download;
mod modules;
mod panics;

pub use parlor_client_core::{
    Address, AddressError, Command, DEFAULT_PORT, DownloadError, Ending, Event, Feed, Hello, Invitation, Loading,
    ModuleError, Opening, Origin, Session, Status, words,
};

pub use self::connection::Connection;
pub use self::download::{fetch_linked_replay, fetch_replay, http_agent, token_for_closed_host};
pub use self::modules::ModuleCache;
pub use self::panics::{Panicked, catch_panic};
