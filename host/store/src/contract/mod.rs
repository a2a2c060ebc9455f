//! What every store does. Nothing here assumes that it has only one host.

mod cluster;
mod devices;
mod error;
mod matches;
mod moderation;
mod players;
mod pushes;
mod seats;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

pub use parlor_model::storage::*;
use parlor_model::{
    DeviceId, HighScores, HostTime, MatchId, MatchRecord, ModuleHash, Nick, PersonalBest, PlayerId, RoomCode, Standing,
};

pub use self::cluster::{Admission, Adopted, Cluster, DeviceState, EntryTurn, HostId, Location, Member, Roll, Share};
pub use self::devices::{CodeKind, Device, DeviceError, DeviceList, Whereabouts};
pub use self::error::{Error, Result};
pub use self::matches::{HistoryQuery, Retention, ScoreFilter};
pub use self::moderation::{Actor, Deed, ListedPlayer, Numbered, Report, ReportError, ReportedLine};
pub use self::players::{NickHolder, Player, SignIn, SignInError, TokenHash};
pub use self::pushes::{DuePushes, Push, PushPlace, Pushes};
pub use self::seats::HeldRoom;

/// Gives what takes the place of an entry of a log, or none if it stays. It must leave alone what it has given.
pub type Rewrite<'a> = &'a dyn Fn(&[u8]) -> Option<Vec<u8>>;

/// Calls block, and may come from any thread. What a call has written when it returns `Ok` survives a power cut.
pub trait Store: Send + Sync {
    /// Writes the appends of many rooms and the host's clock in one transaction. A room may have several, in order.
    /// Each has its own result. After an `Err` it is unknown whether the transaction was kept, so the rooms reload.
    fn commit(&self, clock: HostTime, appends: &[Append]) -> Result<Vec<Result<(), Fenced>>>;

    /// The clock of the last commit.
    fn clock(&self) -> Result<HostTime>;

    /// Every open room of this host whose summary can be read. It is quick however long their logs are.
    fn rooms(&self) -> Result<Vec<RoomSummary>>;

    /// Every open room of this host.
    fn room_codes(&self) -> Result<Vec<RoomCode>>;

    /// Gives one of this host's rooms a new lease, which fences every earlier one.
    fn claim(&self, code: RoomCode) -> Result<Option<StoredRoom>>;

    /// An open room's entries from this index on, which is not before its snapshot's `keep_from`.
    fn log(&self, code: RoomCode, from: u64) -> Result<Vec<Vec<u8>>>;

    /// Finds the holder of a token, or makes one, and gives them the nick unless another holds it. If all that
    /// changes is `held_until`, the count of sign-ins and what is known of the device, a power cut may undo that.
    fn sign_in(&self, request: &SignIn) -> Result<Result<Player, SignInError>>;

    /// Finds the holder of a token, and changes nothing.
    fn player(&self, token: &TokenHash) -> Result<Option<Player>>;

    /// The whole hash of a player's token, of which a challenge gives the start.
    fn token_hash_starting(&self, start: &[u8]) -> Result<Option<TokenHash>>;

    /// Keeps the nicks of these players until `held_until`, in seconds since 1970.
    fn hold_nicks(&self, players: &[PlayerId], held_until: u64) -> Result<()>;

    /// Lets others have a player's nick from `now` on, unless the player has signed in more than `sign_ins` times.
    fn release_nick(&self, player: PlayerId, sign_ins: u64, now: u64) -> Result<()>;

    fn nick_holder(&self, nick: &Nick) -> Result<Option<NickHolder>>;

    /// Lets anyone have a player's nick, even if they have a rating. Returns false if they keep it for a seat.
    fn free_nick(&self, player: PlayerId) -> Result<bool>;

    /// Deletes the players, other than `spared`, who have no seat, match, rating, score or good device code and whose nick
    /// was held until before this time. One who has ever come back or entered a room stays 30 days longer.
    fn forget_players(&self, before: u64, spared: &BTreeSet<PlayerId>) -> Result<()>;

    fn devices(&self, player: PlayerId) -> Result<DeviceList>;

    /// Replaces the player's code of this kind.
    fn put_code(&self, player: PlayerId, code: &TokenHash, kind: CodeKind) -> Result<Result<(), DeviceError>>;

    /// Whose code this is, if it is good at `now`.
    fn code_holder(&self, code: &TokenHash, now: u64) -> Result<Option<PlayerId>>;

    /// Signs the code's holder in on a new device, which has the fresh token. The request's token is not looked at, and
    /// its nick is given only if another has taken theirs. A refusal leaves the code good. If they have as many devices
    /// as one may, the one that was seen longest ago goes.
    fn link_device(&self, code: &TokenHash, request: &SignIn) -> Result<Result<Player, SignInError>>;

    fn remove_device(&self, player: PlayerId, asker: DeviceId, device: DeviceId) -> Result<Result<(), DeviceError>>;

    /// None for a device that has been removed.
    fn whereabouts(&self, device: DeviceId) -> Result<Option<Whereabouts>>;

    /// Makes this the one of the player's devices that is taken back to their live room.
    fn note_entry(&self, player: PlayerId, device: DeviceId) -> Result<()>;

    /// The correspondence rooms in a player's list, on all hosts. `clock` is what this host's shows now.
    /// Its cost follows their number alone.
    fn held_rooms(&self, player: PlayerId, clock: HostTime) -> Result<Vec<HeldRoom>>;

    /// Newest first.
    fn history(&self, query: &HistoryQuery) -> Result<Vec<MatchRecord>>;

    /// None for a match that is unknown, unfinished or pruned.
    fn finished_match(&self, id: MatchId) -> Result<Option<StoredMatch>>;

    /// A finished match's record, as in `viewer`'s history. A private one is given only to its players.
    fn match_result(&self, id: MatchId, viewer: PlayerId) -> Result<Option<MatchRecord>>;

    /// The player's last match, if they were absent at its end. It is given once.
    fn take_missed_match(&self, player: PlayerId) -> Result<Option<MatchId>>;

    /// A player's standing in each game in which they have one.
    fn standings(&self, player: PlayerId) -> Result<BTreeMap<String, Standing>>;

    /// The best `limit` players of a game, and the standing of `player`.
    fn leaderboard(&self, game: &str, limit: usize, player: PlayerId) -> Result<(Vec<Standing>, Option<Standing>)>;

    /// A game's tables in the order of their first scores, each with its best `limit` players and with `player`'s best.
    fn high_scores(&self, game: &str, limit: usize, player: PlayerId) -> Result<Vec<HighScores>>;

    fn personal_bests(&self, player: PlayerId) -> Result<Vec<PersonalBest>>;

    /// Deletes the scores that fit, in steps that hold no commit up for long, and each table that this leaves empty.
    /// Returns how many scores went.
    fn clear_scores(&self, filter: &ScoreFilter) -> Result<usize>;

    /// Deletes old matches in steps that hold no commit up for long. Ratings and high scores stay.
    /// Returns how many matches went.
    fn prune(&self, retention: &Retention) -> Result<usize>;

    fn nick_of(&self, player: PlayerId) -> Result<Option<Nick>>;

    /// Those whose nick's key begins with `start` and comes after `after`, in that order. Its cost follows `limit` alone.
    fn players(&self, start: &str, after: &str, limit: usize) -> Result<Vec<ListedPlayer>>;

    /// Those who have lost a nick whose key begins with `start`, and taken no other, by their ids. It reads all who
    /// have lost any.
    fn former_holders(&self, start: &str) -> Result<Vec<ListedPlayer>>;

    /// Gives a player a nick, and returns false if another holds it. They never get the old one back by signing in,
    /// nor any other before `fixed_until`.
    fn rename(&self, player: PlayerId, nick: &Nick, now: u64, fixed_until: u64) -> Result<bool>;

    /// Puts this nick into the records of the player's finished matches, in steps that hold no commit up for long.
    fn rename_in_matches(&self, player: PlayerId, nick: &Nick) -> Result<()>;

    /// Adds to the audit log.
    fn record(&self, at: u64, deed: &Deed) -> Result<()>;

    /// Those with an id below `before`, newest first, as with `reports`.
    fn audit(&self, before: u64, limit: usize) -> Result<Vec<Numbered<Deed>>>;

    fn add_report(&self, at: u64, report: &Report) -> Result<Result<(), ReportError>>;

    fn reports(&self, before: u64, limit: usize) -> Result<Vec<Numbered<Report>>>;

    /// Deletes a report, and returns it.
    fn close_report(&self, id: u64) -> Result<Option<Report>>;

    /// Begins an erasure: deletes a player's devices and codes, and holds their nick. The calls down to `delete_player`
    /// follow. They work in steps that hold no commit up for long, and can all be made again.
    fn shut_out(&self, player: PlayerId) -> Result<()>;

    /// The keys of the nicks that a player is known to have had.
    fn nick_keys(&self, player: PlayerId) -> Result<BTreeSet<String>>;

    /// This host's rooms that are awake, and those that have such a snapshot.
    fn rooms_awake_or(&self, is_meant: &dyn Fn(&[u8]) -> bool) -> Result<Vec<RoomCode>>;

    /// Has the next commits move what this host's journal holds before this position to the logs, and delete it there.
    /// Returns the positions that it holds now.
    fn expire_journal(&self, before: u64) -> Result<Range<u64>>;

    /// Goes through the logs of all rooms and finished matches, but for what is still in a journal.
    fn rewrite_logs(&self, rewrite: Rewrite) -> Result<()>;

    /// Deletes a player with their ratings, scores and reports, and puts `no_name` into the audit log and the records
    /// of their matches. Returns how many those are.
    fn delete_player(&self, player: PlayerId, no_name: &Nick) -> Result<usize>;

    /// Keeps a module for good, since replays name it. Storing it again mends a copy that has been damaged.
    fn put_module(&self, hash: ModuleHash, bytes: &[u8]) -> Result<()>;

    fn module(&self, hash: ModuleHash) -> Result<Option<Vec<u8>>>;

    /// Returns false, and changes nothing, if what is stored is not the revision before this one.
    fn put_document(&self, name: &str, document: &Document) -> Result<bool>;

    fn document(&self, name: &str) -> Result<Option<Document>>;

    /// Writes a consistent copy to a new file while commits go on. It fails, and leaves none, if the data is damaged.
    fn back_up(&self, to: &Path) -> Result<()>;

    /// Does upkeep beside the commits, which one of them would otherwise stop to do. A host calls it often.
    fn tidy(&self);

    fn pushes(&self) -> &dyn Pushes;

    /// None if no other host can use this store.
    fn cluster(&self) -> Option<&dyn Cluster> {
        None
    }
}

/// Small state that belongs to no room, such as which modules are active.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub json: String,
    /// Revisions count from 1.
    pub revision: u64,
}
