//! How a host describes a room and its match.

use parlor_model::{
    HostTime, MatchId, MatchTime, ModuleHash, Nick, Options, Outcome, Presence, RoomCode, RoomState, Scorecard, Seat,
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
    /// Whether the owner has chosen that matches are unrated.
    #[serde(default)]
    pub casual: bool,
    /// Counts the owner's changes of the game, the options and `casual`.
    #[serde(default)]
    pub terms: u32,
    /// Only a correspondence room has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days_per_move: Option<u32>,
    /// There: when the viewer's days run out, or else the first awaited seat's. Between matches, when the room closes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline: Option<HostTime>,
    /// While the match is starting: when it stops waiting for those who are loading.
    pub starts_by: Option<HostTime>,
    /// How many matches of this game have had a result since someone last took a seat.
    #[serde(default)]
    pub series: u32,
    /// Whether the last of those was won or lost together.
    #[serde(default)]
    pub series_shared: bool,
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
    pub wants_rematch: bool,
    /// Whether a ready check need not wait for them: they are here, and have asked or have no screen to ask on.
    #[serde(default)]
    pub ready: bool,
    /// Whether their client has yet to load the room's module.
    #[serde(default)]
    pub loading: bool,
    /// How many matches of the room's `series` they have won.
    #[serde(default)]
    pub wins: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerInfo {
    pub nick: Nick,
    pub bot: bool,
    /// The bot plays for the person with this nick, who has left, and whose result it is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stand_in: bool,
    pub presence: Presence,
    pub bot_level: Option<u8>,
    /// When someone who is away loses their seat. It is none while the match waits for them.
    pub held_until: Option<HostTime>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchInfo {
    pub id: MatchId,
    pub hash: ModuleHash,
    /// Without the secret ones.
    pub options: Options,
    pub rewind: u32,
    pub rated: bool,
    /// None for a viewer who has had no seat in it, or has none in the room.
    pub stake: Option<Stake>,
    /// The seats whose move it is, or none in a game that does not say.
    pub awaiting: Option<Vec<Seat>>,
    /// By seat, with those who left.
    pub players: Vec<PlayerInfo>,
    /// The viewer's own in this match.
    pub seat: Option<Seat>,
    /// Match time is the host's time less this. It runs on after the outcome.
    pub origin: HostTime,
    /// Where match time stands during a pause.
    pub paused_at: Option<MatchTime>,
    /// When the pause ends, unless a player comes or goes. It is none if the player has paused the match.
    pub resumes_at: Option<HostTime>,
    /// Until when the viewer may abort the match, provided that they have made no move.
    pub abort_until: Option<MatchTime>,
    /// Whether the viewer is alone with bots, and so may pause, restart and abort the match.
    #[serde(default)]
    pub alone: bool,
    pub outcome: Option<Outcome>,
    #[serde(flatten)]
    pub scorecard: Scorecard,
    /// Once it is over, its length as in its record.
    pub duration: Option<u64>,
}

/// Whether a match changes one player's rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stake {
    Unrated,
    /// They may have missed the start, so only a win counts until they have moved.
    AfterMove,
    /// Every opponent may have missed the start. It counts if one of them moves or wins.
    IfOpposed,
    #[serde(other)]
    Rated,
}

impl RoomInfo {
    /// Whether the viewer owns the room.
    pub fn is_owner(&self) -> bool {
        self.seat.is_some() && self.seat == self.owner
    }
}

impl MatchInfo {
    /// Whether it is this seat's move.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.awaiting.as_ref().is_some_and(|seats| seats.contains(&seat))
    }

    pub fn time_at(&self, now: HostTime) -> MatchTime {
        self.paused_at.unwrap_or(MatchTime(now.since(self.origin)))
    }
}
