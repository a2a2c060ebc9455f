use parlor_model::{
    HostTime, MatchId, MatchTime, ModuleHash, Nick, Options, Outcome, Presence, RoomCode, RoomState, Seat,
};
use serde::{Deserialize, Serialize};

/// A room as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomInfo {
    pub code: RoomCode,
    pub game: String,
    /// The module of the running match, or else of the next.
    pub hash: ModuleHash,
    /// A module that the running match is about to change to.
    pub next_hash: Option<ModuleHash>,
    pub state: RoomState,
    pub private: bool,
    /// Without the secret ones.
    pub options: Options,
    /// The keys of the secret options that are set.
    pub secret_options: Vec<String>,
    /// Whether an option that makes matches unrated is set.
    pub practice: bool,
    pub seats: Vec<SeatInfo>,
    /// The viewer's own, or none for a spectator.
    pub seat: Option<Seat>,
    pub owner: Option<Seat>,
    /// The first few of `spectator_count`.
    pub spectators: Vec<Nick>,
    pub spectator_count: usize,
    /// The running match, or the last one.
    #[serde(rename = "match")]
    pub current: Option<MatchInfo>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatInfo {
    /// Between matches the seats close up when someone leaves.
    pub seat: Seat,
    #[serde(flatten)]
    pub player: PlayerInfo,
    pub bot_level: Option<u8>,
    pub wants_rematch: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerInfo {
    pub nick: Nick,
    pub bot: bool,
    pub presence: Presence,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchInfo {
    pub id: MatchId,
    pub hash: ModuleHash,
    /// Without the secret ones.
    pub options: Options,
    pub rewind: u32,
    pub rated: bool,
    /// By seat, with those who left.
    pub players: Vec<PlayerInfo>,
    /// The viewer's own in this match.
    pub seat: Option<Seat>,
    /// Match time is the host's time less this. It runs on after the outcome.
    pub origin: HostTime,
    /// Where match time stands while the match waits for its players to return.
    pub paused_at: Option<MatchTime>,
    pub outcome: Option<Outcome>,
}

impl MatchInfo {
    pub fn time_at(&self, now: HostTime) -> MatchTime {
        self.paused_at.unwrap_or(MatchTime(now.since(self.origin)))
    }
}
