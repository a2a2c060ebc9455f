//! The bodies of the routes for moderators, mutes, chat, reports, ranges, the list of players and the audit log. Times
//! are in seconds since 1970.

use parlor_model::{Nick, RoomCode};
use serde::{Deserialize, Serialize};

/// A part of a long list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// The `after` that gives the next page, if there is one.
    pub next: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PageQuery {
    pub after: Option<String>,
    /// It is 50 unless given, and at most 200.
    pub limit: Option<usize>,
    /// For players it is the start of a nick, and for rooms a part of a code, a game's id or a nick.
    pub search: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerEntry {
    /// It can stand for the nick in a request, and no nick can be like it.
    pub id: String,
    pub nick: Nick,
    /// False if the nick has been freed, or another player has taken it.
    pub holds_nick: bool,
    pub online: bool,
    /// When a device of theirs last connected.
    pub last_seen: u64,
    pub devices: usize,
    pub moderator: bool,
    pub muted: bool,
    pub banned: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MuteInfo {
    pub nick: Nick,
    pub reason: String,
    pub until: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rename {
    pub nick: String,
    pub new_nick: String,
    pub reason: Option<String>,
}

/// A room's chat, or else the lobby's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChatQuery {
    pub room: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub id: u64,
    pub nick: Nick,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeleteLine {
    pub room: Option<String>,
    pub line: u64,
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub id: u64,
    pub at: u64,
    pub reporter: Nick,
    pub reason: Option<String>,
    /// None for the lobby.
    pub room: Option<RoomCode>,
    /// The id of the one of `lines` that was reported.
    pub line: u64,
    pub lines: Vec<Line>,
    /// The nick that the author of that line has now, if they have one.
    pub author: Option<Nick>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CloseReport {
    pub id: u64,
    pub reason: Option<String>,
}

/// Each address in the range has so many times the usual limits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WideRange {
    pub range: String,
    /// 1 takes the range off the list.
    pub times: u32,
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AuditEntry {
    pub id: u64,
    pub at: u64,
    /// `admin`, `moderator`, `folder` or `host`.
    pub by: String,
    /// Which moderator it was.
    pub moderator: Option<Nick>,
    /// Such as `ban` or `install`.
    pub action: String,
    /// A nick, an address, a game or a room.
    pub subject: Option<String>,
    pub detail: Option<String>,
    pub reason: Option<String>,
}

/// The answer of a route that has nothing more to give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Done {
    /// What has happened, as a sentence.
    pub text: String,
}
