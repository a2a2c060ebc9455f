//! What a moderator asks for, and what each player may do.

use parlor_model::RoomCode;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    DeleteLine,
    Mute,
    Kick,
    Ban,
    BanWithAddress,
    Rename,
    Unmute,
    Unban,
}

/// It is about whoever said `line`, or else about whoever holds `nick`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moderate {
    pub measure: Measure,
    pub nick: Option<String>,
    /// The chat that has the line, or none for the lobby's.
    pub room: Option<RoomCode>,
    pub line: Option<u64>,
    /// For a mute or a ban, as people type it. Without one it is for good.
    pub duration: Option<String>,
    pub new_nick: Option<String>,
    pub reason: Option<String>,
}

/// Each welcome sets them back to the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rights {
    pub moderator: bool,
    /// Why the player cannot chat.
    pub silenced: Option<String>,
}
