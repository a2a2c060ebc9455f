//! A room as a state machine: requests and the time go in, and log entries come out with the output that they justify.
//!
//! Live play, recovery, hibernation, swaps and replays all apply the same turns to the same engine.

mod environment;
mod journal;
mod log;
pub mod replay;
mod room;
mod roster;
mod settings;

pub use parlor_engine::Usage;

pub use self::environment::{Delivery, Environment, Link, Outgoing, Output, Policy};
pub use self::log::Unreadable;
pub use self::room::{Entrance, Person, RestoreError, Room, SwapMode, SwapResult, check_stored};
pub use self::settings::Settings;
