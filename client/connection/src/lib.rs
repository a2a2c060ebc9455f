//! A client's side of the wire, with no UI.
//!
//! [`Session`] holds all the logic and does no I/O. [`Connection`] runs one over a WebSocket, whether or not its owner
//! is drawing frames. [`ModuleCache`] fetches and compiles the modules that rooms name.

mod address;
mod clock;
mod connection;
mod download;
mod link;
mod modules;
mod panics;
mod route;
mod session;
mod stream;

pub use self::address::{Address, AddressError, DEFAULT_PORT, Invitation};
pub use self::connection::Connection;
pub use self::download::{DownloadError, fetch_replay, http_agent};
pub use self::link::{Command, Ending, Status};
pub use self::modules::{Loading, ModuleCache, ModuleError};
pub use self::panics::{Panicked, catch_panic};
pub use self::session::{Event, Hello, Session};
pub use self::stream::{Feed, Opening};
