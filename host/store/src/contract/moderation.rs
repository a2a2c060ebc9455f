//! The audit log, reports and the list of players. Times are in seconds since 1970.

use parlor_model::{Nick, PlayerId, RoomCode};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Actor {
    Admin,
    Moderator(PlayerId, Nick),
    /// Whoever put a file into the modules folder.
    Folder,
    Host,
}

/// What the audit log says of one act.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deed {
    pub by: Actor,
    pub action: String,
    pub subject: Option<String>,
    /// Whose nick the subject is. The detail may be theirs too.
    pub player: Option<PlayerId>,
    pub detail: Option<String>,
    pub reason: Option<String>,
}

impl Actor {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Admin => "admin",
            Self::Moderator(..) => "moderator",
            Self::Folder => "folder",
            Self::Host => "host",
        }
    }
}

impl Deed {
    pub fn new(by: Actor, action: &str) -> Self {
        Self { by, action: action.into(), subject: None, player: None, detail: None, reason: None }
    }

    pub fn about(self, subject: impl ToString) -> Self {
        Self { subject: Some(subject.to_string()), ..self }
    }

    pub fn to(self, player: PlayerId, nick: &Nick) -> Self {
        Self { player: Some(player), ..self.about(nick) }
    }

    pub fn with(self, detail: impl ToString) -> Self {
        Self { detail: Some(detail.to_string()), ..self }
    }

    pub fn because(self, reason: Option<String>) -> Self {
        Self { reason, ..self }
    }
}

/// A row of the audit log, or a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbered<T> {
    pub id: u64,
    pub at: u64,
    pub item: T,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub reporter: PlayerId,
    pub reporter_nick: Nick,
    pub reason: Option<String>,
    pub room: Option<RoomCode>,
    /// The id of the one of `lines` that is reported.
    pub line: u64,
    pub lines: Vec<ReportedLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReportedLine {
    pub id: u64,
    /// Parlor 1.0.0 did not keep it.
    pub player: Option<PlayerId>,
    pub nick: Nick,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportError {
    /// This player has reported this line already.
    Repeated,
    TooOften,
    /// As many are open as may be, of this player's or of all.
    TooMany,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedPlayer {
    pub id: PlayerId,
    pub nick: Nick,
    pub holds_nick: bool,
    pub devices: usize,
    pub seen_at: u64,
}
