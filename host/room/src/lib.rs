//! A room as a state machine: requests and the time go in, and log entries come out with the output that they justify.
//!
//! Live play, recovery, hibernation, swaps and replays all apply the same turns to the same `Play`.

mod driver;
mod environment;
mod inbox;
mod journal;
mod log;
mod play;
pub mod replay;
mod rollback;
mod room;
mod roster;
mod settings;
mod stream;

pub use self::environment::{Delivery, Environment, Link, Outgoing, Output, Policy, Usage};
pub use self::log::Unreadable;
pub use self::room::{Entrance, Person, RestoreError, Room, SwapMode, SwapResult};
pub use self::settings::Settings;
