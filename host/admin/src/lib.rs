//! The bodies of the admin API, which `docs/admin.md` describes.

mod change;
mod door;
mod moderation;
mod status;

use std::io;
use std::net::IpAddr;
use std::path::Path;

use parlor_model::{ModuleHash, Nick, RoomCode, saved_text};
use serde::{Deserialize, Serialize};

pub use self::door::*;
pub use self::moderation::*;
pub use self::status::*;

/// The file in the data folder that holds the admin's token.
pub const TOKEN_FILE: &str = "admin-token";

/// The header of a backup that names what is damaged in it, if anything is.
pub const DAMAGE_HEADER: &str = "parlor-damaged";

/// Reads [`TOKEN_FILE`], however an editor has saved it.
pub fn read_token(path: &Path) -> io::Result<String> {
    let text = saved_text(&std::fs::read(path)?).ok_or_else(|| io::Error::other("the admin token is not text"))?;
    Ok(text.trim().into())
}

/// What an install or a rollback did, or in a dry run would do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub game: String,
    pub version: String,
    pub hash: ModuleHash,
    /// This version was active already.
    pub unchanged: bool,
    /// The stored copy of this version was damaged.
    #[serde(default)]
    pub mended: bool,
    pub dry_run: bool,
    pub moved: usize,
    pub stayed: Vec<Stayed>,
    /// The running matches of the game on other hosts, which are in neither count.
    #[serde(default)]
    pub elsewhere: usize,
}

/// A match that finishes on the version that it has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stayed {
    pub room: RoomCode,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VersionInfo {
    pub game: String,
    pub version: String,
    pub hash: ModuleHash,
    pub active: bool,
    pub bundled: bool,
    pub live_matches: usize,
    /// Why the host rolled this version back.
    pub failure: Option<String>,
    /// The stored copy is not the file that was installed.
    #[serde(default)]
    pub damaged: bool,
}

/// A misspelt `dry_run` must not make a real change, so unknown keys are refused.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct InstallOptions {
    pub new_matches_only: bool,
    pub dry_run: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RollbackOptions {
    /// The start of a stored version's hash.
    pub to: Option<String>,
    pub dry_run: bool,
}

/// Whom to kick, mute, ban, unmute or unban.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    /// A nick, or for bans also an IP address or a range.
    pub who: String,
    /// It is needed only if `who` can be read either way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<TargetKind>,
    pub reason: Option<String>,
    /// For a mute or a ban, as people type it: `10m`, `2 hours`. Without one it is for good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration: Option<String>,
    /// For a ban by nick: it covers everyone at the player's address too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub with_address: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TargetKind {
    Nick,
    Address,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BanInfo {
    pub nick: Option<Nick>,
    pub address: Option<IpAddr>,
    pub range: Option<String>,
    pub reason: String,
    /// In seconds since 1970.
    pub until: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Announcement {
    pub text: String,
}

/// Which high scores to clear. It names a game, a player or both.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub game: Option<String>,
    /// A table's name, as the game gives it.
    pub table: Option<String>,
    /// A nick.
    pub player: Option<String>,
}

/// The player who holds this nick.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    pub nick: String,
}

/// It makes one further device this player's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LinkCode {
    pub nick: Nick,
    pub code: String,
    /// How long it is good for.
    pub seconds: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cleared {
    pub cleared: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Removed {
    /// The matches that are left to finish.
    pub live_matches: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Closed {
    pub code: RoomCode,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ThrownOut {
    pub disconnected: Vec<Nick>,
    /// A sentence, if a ban covers less than was asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unbanned {
    pub lifted: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Announced {
    pub told: usize,
}
