//! Runs a match: seats and presence, stamps, the order of ties, wake-ups, strikes, outcomes and message streams.
//!
//! An [`Engine`] takes an event and a time, calls a referee, and leaves what to send. It has no clock and does no I/O,
//! so a host, the SDK's test harness, `parlor-dev` and replays all run a match by the same rules.

mod backlog;
mod bots;
mod driver;
mod engine;
mod inbox;
mod pace;
mod progress;
mod rollback;
mod schedule;
mod stream;
mod swap;
mod tail;
mod transition;

pub use self::bots::{Bot, BotMatch, BotReaction, HandledEvent};
pub use self::driver::{Driver, Usage};
pub use self::engine::{Engine, EventHandler};
pub use self::pace::Pace;
pub use self::progress::{ACTION_WEIGHT, Progress, SeatProgress};
pub use self::rollback::cannot_take_over;
pub use self::schedule::Rejection;
pub use self::stream::StreamItem;
pub use self::transition::{Bytes, History, Modules, Transition};
