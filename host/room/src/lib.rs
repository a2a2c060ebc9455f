//! A room as a state machine: requests and the time go in, and log entries come out with the output that they justify.
//!
//! A [`Room`] keeps the people, the owner's choices and the chat, and holds one match at a time. The match knows nothing
//! of the room. Live play, recovery, hibernation, swaps and replays all apply the same transitions to the same engine.

mod chat;
mod context;
mod description;
mod environment;
mod erasure;
mod history;
mod log;
mod log_writer;
mod matches;
pub mod replay;
mod room;
mod roster;
mod settings;
mod viewers;

pub use parlor_engine::Usage;

pub use self::chat::{Chat, ChatEntry};
pub use self::environment::{Delivery, Environment, Outgoing, Output, Policy, Recipient};
pub use self::erasure::Erasure;
pub use self::history::{Archive, HistoryRequest, MatchHistory};
pub use self::log::Unreadable;
pub use self::matches::{RestoreError, SwapMode, SwapResult};
pub use self::room::{Edit, Entrance, Person, Room, check_stored};
pub use self::settings::Settings;
