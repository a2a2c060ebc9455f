//! The bodies of the routes for a closed host's invitation links, and for erasing a player. Times are in seconds since
//! 1970.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewInvitation {
    /// Whom it is for. Only admins see it.
    pub label: String,
    /// As people type it: `2h`, `30 days`. Without one it is a week.
    pub duration: Option<String>,
    /// How many people it lets in. Without a number, any.
    pub uses: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InvitationInfo {
    pub id: u64,
    pub label: String,
    pub state: InvitationState,
    pub expires_at: u64,
    pub uses: Option<u32>,
    /// How many people it has let in.
    pub used: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InvitationState {
    Open,
    Expired,
    UsedUp,
    Withdrawn,
}

/// The link is any of the host's pages, with `#invite=KEY` after it.
#[derive(Clone, Serialize, Deserialize)]
pub struct MadeInvitation {
    /// It is given only this once.
    pub key: String,
    /// The host's public URL, if its config names one.
    pub address: Option<String>,
    /// Whether this host serves HTTPS by itself.
    pub encrypted: bool,
    /// Whether this host has a password. Without one, anyone can come in anyway.
    pub closed: bool,
    #[serde(flatten)]
    pub info: InvitationInfo,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Erased {
    /// How many finished matches have lost the name.
    pub matches: usize,
}

impl InvitationState {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Expired => "expired",
            Self::UsedUp => "used up",
            Self::Withdrawn => "withdrawn",
        }
    }
}
