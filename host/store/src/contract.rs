//! What every store does. Nothing here assumes that it has only one host.

use std::ops::Range;
use std::path::Path;

use parlor_model::{HostTime, MatchId, MatchRecord, ModuleHash, Nick, PlayerId, RoomCode, RoomListing, Standing};

/// Calls block, and may come from any thread. What a call has written when it returns `Ok` survives a power cut.
pub trait Store: Send + Sync {
    /// Writes the appends of many rooms and the host's clock in one transaction. A room may have several, in order.
    /// Each has its own result. After an `Err` it is unknown whether the transaction was kept, so the rooms reload.
    fn commit(&self, clock: HostTime, appends: &[Append]) -> Result<Vec<Result<(), Fenced>>>;

    /// The clock of the last commit.
    fn clock(&self) -> Result<HostTime>;

    /// Every open room. It is quick however long their logs are.
    fn rooms(&self) -> Result<Vec<RoomSummary>>;

    /// Takes a room over with a new lease, which fences every earlier one.
    fn claim(&self, code: RoomCode) -> Result<Option<StoredRoom>>;

    /// Finds the holder of a token, or makes one, and gives them the nick unless another holds it.
    fn sign_in(&self, request: &SignIn) -> Result<Result<Player, SignInError>>;

    /// Finds the holder of a token, and changes nothing.
    fn player(&self, token: &TokenHash) -> Result<Option<Player>>;

    /// Keeps the nicks of these players until `held_until`, in seconds since 1970.
    fn hold_nicks(&self, players: &[PlayerId], held_until: u64) -> Result<()>;

    /// Newest first.
    fn history(&self, query: &HistoryQuery) -> Result<Vec<MatchRecord>>;

    /// None for a match that is unknown, unfinished or pruned.
    fn finished_match(&self, id: MatchId) -> Result<Option<StoredMatch>>;

    /// The best `limit` players of a game, and the standing of `player`.
    fn leaderboard(&self, game: &str, limit: usize, player: PlayerId) -> Result<(Vec<Standing>, Option<Standing>)>;

    /// Deletes old matches, and players who left no trace, in steps that hold no commit up for long. Ratings stay.
    /// Returns how many matches went.
    fn prune(&self, retention: &Retention) -> Result<usize>;

    /// Keeps a module for good, since replays name it. Storing it again changes nothing.
    fn put_module(&self, hash: ModuleHash, bytes: &[u8]) -> Result<()>;

    fn module(&self, hash: ModuleHash) -> Result<Option<Vec<u8>>>;

    /// Small host-wide state, such as which modules are active.
    fn put_document(&self, name: &str, json: &str) -> Result<()>;

    fn document(&self, name: &str) -> Result<Option<String>>;

    /// Writes a consistent copy to a new file while commits go on.
    fn back_up(&self, to: &Path) -> Result<()>;
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the store failed: {0}")]
    Failed(String),
}

/// The right to append to a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lease(pub u64);

impl Lease {
    /// A new room's. Its first append has index 0, a summary and a snapshot, and is fenced if the code is in use.
    pub const FOUNDER: Self = Self(0);
}

/// The append named an old lease, a closed room or the wrong index, and none of it was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fenced;

/// What one room adds in one commit.
#[derive(Clone, Debug, PartialEq)]
pub struct Append {
    pub room: RoomCode,
    pub lease: Lease,
    /// How many entries the room's log has before these.
    pub index: u64,
    pub entries: Vec<Vec<u8>>,
    pub changes: Changes,
}

/// The parts of an append that most appends lack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    /// Replaces the room's snapshot.
    pub snapshot: Option<Snapshot>,
    pub summary: Option<RoomSummary>,
    /// In order.
    pub memberships: Vec<(PlayerId, Membership)>,
    pub finished: Vec<FinishedMatch>,
    /// Deletes the room, frees its code and ends its memberships. Its finished matches stay.
    pub close: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// How many entries it stands for. It may be fewer than the log has.
    pub index: u64,
    pub state: Vec<u8>,
    /// Earlier entries are needed only where they belong to a finished match.
    pub keep_from: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomSummary {
    pub listing: RoomListing,
    /// When the room must be loaded even if nobody comes.
    pub wake_at: Option<HostTime>,
}

/// A player has at most one room: the last that they entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Membership {
    /// A seated player keeps their nick.
    Seated,
    Watching,
    /// Changes nothing if the player has entered another room since.
    Gone,
}

/// If it is rated, the same transaction updates its players' ratings for the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedMatch {
    pub record: MatchRecord,
    /// By seat; none for a bot.
    pub players: Vec<Option<PlayerId>>,
    /// Its part of the room's log.
    pub log: Range<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredRoom {
    pub lease: Lease,
    pub snapshot: Snapshot,
    /// The entries after the snapshot.
    pub tail: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredMatch {
    pub record: MatchRecord,
    pub players: Vec<Option<PlayerId>>,
    pub entries: Vec<Vec<u8>>,
}

/// The SHA-256 of a token. Tokens are long and random, so a slow hash would add nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TokenHash(pub [u8; 32]);

#[derive(Clone, Debug)]
pub struct SignIn {
    pub token: Option<TokenHash>,
    /// For a new player, if `token` is missing or unknown.
    pub fresh_token: TokenHash,
    /// Without one, a known player asks for the nick that they last had. A seated player always keeps theirs.
    pub nick: Option<Nick>,
    /// In seconds since 1970, as is `held_until`.
    pub now: u64,
    /// After this, another player can take the nick, unless its holder has a seat. [`Nick::key`] compares nicks.
    pub held_until: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub nick: Nick,
    pub room: Option<RoomCode>,
    /// Whether this call made the player, with the fresh token.
    pub new: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SignInError {
    NickTaken(Nick),
    NickMissing,
}

#[derive(Clone, Debug)]
pub struct HistoryQuery {
    /// Private matches show only to those who played in them.
    pub viewer: PlayerId,
    pub only_own: bool,
    pub game: Option<String>,
    /// Only matches that ended before this one.
    pub before: Option<MatchId>,
    pub limit: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Retention {
    /// In seconds since 1970. Matches that ended earlier go, and so do players whose nick was held until earlier and
    /// who have no seat, match or rating.
    pub not_before: u64,
    /// The oldest matches go until the logs of the rest fit in this.
    pub max_bytes: u64,
}
