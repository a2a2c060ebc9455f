//! What a client decides, whatever its face. It does no I/O and reads no clock, so it also runs in a browser.
//!
//! A [`Session`] takes frames and the time, and says what its socket is to do. A [`HostState`] takes the session's
//! events, and holds the lobby, the room and the chat that a face shows. [`words`] has the texts for what is shown.

mod address;
mod clock;
mod host;
mod keepalive;
mod route;
mod session;
mod stream;
pub mod words;

pub use self::address::{Address, AddressError, DEFAULT_PORT, Invitation};
pub use self::host::{Chat, HostState, Milestone, Records, Severity, Update};
pub use self::keepalive::{Command, Ending, Status};
pub use self::session::{Event, Hello, Session};
pub use self::stream::{Feed, Opening};
