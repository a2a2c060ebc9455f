//! The messages that a host sends.

use std::collections::BTreeMap;

use parlor_model::{
    Body, ChatText, DeviceId, HighScores, HostTime, Manifest, MatchId, MatchRecord, ModuleHash, Nick, Outcome,
    PersonalBest, RoomCode, RoomListing, Scorecard, Seat, Standing,
};
use serde::{Deserialize, Serialize};

use crate::{Error, Rights, RoomInfo, Token};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum HostMessage {
    /// If it names a room, that room's `room` and chat follow.
    Welcome(Welcome),
    /// The list of games has changed.
    Games {
        games: Vec<GameInfo>,
    },
    Room(Box<RoomInfo>),
    /// Stands for a `room` in which only the match's `awaiting` has changed. It goes only to a client with a `revision`.
    Awaiting {
        seats: Option<Vec<Seat>>,
    },
    /// The client is no longer in this room. There is a reason unless it asked to leave.
    LeftRoom {
        code: RoomCode,
        reason: Option<String>,
    },
    /// Follows the `room` that describes the match. Both counters are at 0, and messages flow without a `resume`.
    MatchStarted {
        #[serde(rename = "match")]
        match_id: MatchId,
    },
    #[serde(skip_deserializing)]
    Game(GameMessage),
    /// Forget the match so far. The catch-up follows in the same frame, and stands for the messages up to `n` and the
    /// actions up to `seq`. The last `room` names the match and its module.
    Reset {
        n: u64,
        seq: u64,
    },
    Ack {
        seq: u64,
    },
    /// A `room` with the new module comes before it, and a `reset` after. Both counters go on.
    ModuleChanged {
        hash: ModuleHash,
    },
    MatchOver {
        #[serde(rename = "match")]
        match_id: MatchId,
        outcome: Outcome,
        #[serde(flatten)]
        scorecard: Scorecard,
    },
    /// The room is on another host of the same deployment. The client says hello there, and asks again.
    Moved {
        url: String,
    },
    /// The hosts of the deployment have changed.
    Hosts {
        hosts: Vec<String>,
    },
    Proof {
        proof: String,
        /// The same for each further URL that the host knows to be its own.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        others: Vec<String>,
    },
    Chat(ChatLine),
    /// The recent chat of a room that one has entered, or of the lobby, also after a moderator has changed it. It
    /// replaces what the client has.
    ChatHistory {
        room: Option<RoomCode>,
        lines: Vec<ChatLine>,
    },
    /// From the host's admin.
    Announcement {
        text: String,
    },
    /// They have changed, or follow a welcome and are not the default. It goes only to a client with a `revision`.
    Rights(Rights),
    /// A sentence about moderation, for this player.
    Note {
        text: String,
        /// It is news, and not the answer to a request.
        unasked: bool,
    },
    Pong {
        id: Option<u64>,
        #[serde(flatten)]
        clock: ClockReading,
    },
    /// The host's clock has stopped because its store stalls, or runs again.
    Clock(ClockReading),
    Lobby(Lobby),
    History {
        matches: Vec<MatchRecord>,
        more: bool,
    },
    Leaderboard {
        game: String,
        top: Vec<Standing>,
        own: Option<Standing>,
        #[serde(default)]
        high_scores: Vec<HighScores>,
    },
    Profile {
        nick: Nick,
        /// By game. It has only the games in which the player has had a rated match.
        ratings: BTreeMap<String, Standing>,
        #[serde(default)]
        bests: Vec<PersonalBest>,
    },
    MatchResult {
        #[serde(rename = "match")]
        record: Option<MatchRecord>,
    },
    MissedResult {
        #[serde(rename = "match")]
        record: Option<MatchRecord>,
    },
    Invited(RoomInvitation),
    /// This player has turned one's invitation down.
    Declined {
        nick: Nick,
    },
    /// An invitation to this room has ended unanswered. Both sides are told, each with the other's nick.
    InvitationEnded {
        nick: Nick,
        code: RoomCode,
        reason: String,
    },
    MyMatches {
        /// Those that wait for the player come first, and in each part the nearest deadline.
        matches: Vec<MyMatch>,
        /// The live room in which the player has a seat through another device.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        live: Option<RoomListing>,
    },
    /// The answer to `my_matches` may be another now. It goes only to a client with a `revision`.
    MyMatchesChanged,
    /// Follows the `room` and the chat for someone who comes back to their seat in a correspondence room.
    WhileAway {
        /// By seat: how many moves it has made since they were last here.
        moves: Vec<u32>,
        /// How many lines of the chat are new to them.
        lines: u32,
    },
    DeviceCode {
        code: String,
        /// How long it is good for.
        seconds: u32,
    },
    RecoveryCode {
        code: String,
    },
    Devices {
        devices: Vec<DeviceInfo>,
        has_recovery_code: bool,
    },
    Error(Error),
    /// A type from a later release.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub token: Token,
    pub nick: Nick,
    pub games: Vec<GameInfo>,
    pub room: Option<RoomCode>,
    /// What the host calls itself.
    pub name: String,
    /// What its admin says to those who arrive, as plain text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    pub clock: ClockReading,
    /// The URLs of all hosts of the deployment, if it can have several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hosts: Vec<String>,
    /// See [`REVISION`](crate::REVISION).
    #[serde(default)]
    pub revision: u32,
    /// The player is in a live room through another device, which entering one here would end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub elsewhere: bool,
    /// The `applicationServerKey` for Web Push, in unpadded URL-safe Base64. There is none if push is off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub push_key: Option<String>,
}

/// A correspondence room, as one of its players' lists shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MyMatch {
    #[serde(flatten)]
    pub room: RoomListing,
    pub your_move: bool,
    /// On this host's clock: when the player's days run out, or else the first opponent's, or the invitation's.
    pub deadline: Option<HostTime>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeviceInfo {
    pub id: DeviceId,
    /// As its hello gave it.
    pub name: Option<String>,
    /// When it last said hello, in seconds since 1970.
    pub seen_at: u64,
    /// Whether it is the one that asks.
    pub current: bool,
    /// Whether it gets Web Push.
    pub push: bool,
}

/// Another player asks this one to take a seat in their room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomInvitation {
    pub nick: Nick,
    pub room: RoomListing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameInfo {
    pub hash: ModuleHash,
    /// Of the module's file, in bytes.
    pub size: u64,
    #[serde(flatten)]
    pub manifest: Manifest,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameMessage {
    /// None in a catch-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub n: Option<u64>,
    /// The viewer's last action that this accounts for.
    pub seq: u64,
    pub message: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockReading {
    pub time: HostTime,
    /// Changes when the clock has jumped, stopped or started, so that earlier readings are worthless.
    pub epoch: u32,
    pub running: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// It rises within one chat. From Parlor 1.0.0 it is 0.
    #[serde(default)]
    pub id: u64,
    /// None in the lobby.
    pub room: Option<RoomCode>,
    pub nick: Nick,
    pub text: ChatText,
}

/// Both lists are capped, so that its size does not grow with the host.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// Public rooms, those with free seats first.
    pub rooms: Vec<RoomListing>,
    pub room_count: usize,
    pub online: Vec<Nick>,
    pub online_count: usize,
}
