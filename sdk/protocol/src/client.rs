//! The messages that a client sends.

use parlor_model::{Body, DeviceId, MatchId, MatchTime, ModuleHash, Options, RoomCode, Seat};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Challenge, Moderate, Password, Token};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    /// Before the hello, to a host that must show that it is of the same deployment.
    Challenge(Challenge),
    /// An unknown token is treated as none, and the welcome has a new one.
    Hello {
        protocol: u32,
        /// A known token without one keeps its nick.
        nick: Option<String>,
        token: Option<Token>,
        /// The client runs screens, so starts and swaps wait for its `loaded`.
        #[serde(default)]
        loads: bool,
        /// See [`REVISION`](crate::REVISION).
        #[serde(default)]
        revision: u32,
        /// From `link_device` or `make_recovery_code`. The welcome has a new token for that player.
        #[serde(skip_serializing_if = "Option::is_none")]
        device_code: Option<String>,
        /// What the player's list of devices calls this one.
        #[serde(skip_serializing_if = "Option::is_none")]
        device: Option<String>,
        /// A closed host asks it of those who have neither a token of its own nor a device code.
        #[serde(skip_serializing_if = "Option::is_none")]
        password: Option<Password>,
    },
    /// Leaves the present room, as do `join_room`, `watch_room` and `quick_match`, but never a seat in a running match.
    CreateRoom {
        game: String,
        options: Option<Options>,
        #[serde(default)]
        private: bool,
        /// Its matches are unrated.
        #[serde(default)]
        casual: bool,
        /// Makes it a correspondence room.
        #[serde(skip_serializing_if = "Option::is_none")]
        days_per_move: Option<u32>,
    },
    /// Takes a seat, also in the room that one is watching.
    JoinRoom {
        code: RoomCode,
    },
    /// Watches, or gives up one's seat in this room between matches.
    WatchRoom {
        code: RoomCode,
    },
    /// Joins a public room of this game that has default options and a free seat, or makes one.
    QuickMatch {
        game: String,
    },
    LeaveRoom,
    /// Leaves a correspondence room's screen and keeps the seat. Making or joining another room does so too.
    StepOut,
    /// For the owner, between matches. Another game brings its own default options.
    Configure {
        game: Option<String>,
        options: Option<Options>,
        private: Option<bool>,
        casual: Option<bool>,
    },
    /// For the owner. The level indexes the manifest's `bot_levels`, and defaults to the middle one.
    AddBot {
        level: Option<u8>,
    },
    /// For the owner: removes the bot or the player in a seat, or the spectator with a nick.
    Kick {
        seat: Option<Seat>,
        nick: Option<String>,
    },
    /// For the owner.
    Start,
    /// Asks for another match, which starts when every seated person has asked.
    Rematch,
    /// The same, also while the room has too few players.
    Ready {
        /// The room's `terms` that the player saw. If they have changed since, the message does nothing.
        terms: Option<u32>,
    },
    /// Takes `ready` or `rematch` back.
    NotReady,
    /// Ends the match without a result: before one's first move, or at any time when one is alone with bots. If
    /// the others can play on, it only gives one's seat up, unrated.
    Abort,
    /// Gives one's seat in the match up, and stays in the room.
    Resign,
    /// For someone who is alone with bots, as are `unpause` and `restart`.
    Pause,
    Unpause,
    /// Aborts the match and starts another.
    Restart,
    /// Asks someone who is online to come to one's room.
    Invite {
        nick: String,
    },
    /// Takes a seat as `join_room` does, unless the room's `terms` have changed since the invitation.
    Accept {
        code: RoomCode,
        terms: u32,
    },
    /// Turns down the invitation of the player with this nick.
    Decline {
        nick: String,
    },
    /// The module that the room names, as `hash` or `next_hash`, is ready to run. Said again on each connection and
    /// in each room.
    Loaded {
        hash: ModuleHash,
    },
    /// The module's screen failed. Several such reports soon after a swap roll it back.
    ScreenFailed {
        hash: ModuleHash,
        cause: String,
    },
    #[serde(skip_deserializing)]
    Act(Act),
    /// After a welcome that names a room, no game message comes before this. Without `after` it asks for a reset.
    Resume {
        after: Option<u64>,
        /// The match that `after` counts in. If another is on now, the answer is a reset.
        #[serde(rename = "match")]
        match_id: Option<MatchId>,
        /// The module of the client's screen. If another is on now, the answer is a reset.
        hash: Option<ModuleHash>,
    },
    /// To one's room, or to the lobby from outside any room.
    Chat {
        text: String,
    },
    /// Shows the admin and the moderators a line of the chat that one is in. The answer is a `note`.
    Report {
        room: Option<RoomCode>,
        line: u64,
        reason: Option<String>,
    },
    /// For a moderator. The answer is a `note`.
    Moderate(Moderate),
    Ping {
        id: Option<u64>,
    },
    /// Brings `lobby` now and after changes, with the lobby's chat, until `unwatch_lobby`.
    WatchLobby,
    UnwatchLobby,
    /// Finished matches, newest first.
    History {
        game: Option<String>,
        #[serde(default)]
        mine: bool,
        /// The last match of the page before.
        before: Option<MatchId>,
    },
    Leaderboard {
        game: String,
    },
    /// A player's standing in each game.
    Profile {
        nick: String,
    },
    /// The record of a finished match, with its changes of ratings.
    MatchResult {
        #[serde(rename = "match")]
        match_id: MatchId,
    },
    /// The same for one's last match, if it ended while one was away. It is given once.
    MissedResult,
    /// The correspondence rooms in which one has a seat.
    MyMatches,
    /// Asks for a code with which another device becomes this player.
    LinkDevice,
    /// The same for a code that does not expire. It replaces the one before.
    MakeRecoveryCode,
    Devices,
    /// Its token stops working. The answer is `devices`, as it is to the two that follow.
    RemoveDevice {
        id: DeviceId,
    },
    /// Replaces this device's subscription.
    SubscribePush(PushSubscription),
    UnsubscribePush,
    /// Whether the player can see this client. A connection begins as seen.
    Looking {
        looking: bool,
    },
}

/// What a browser's push manager gives. The keys are in unpadded URL-safe Base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PushSubscription {
    pub endpoint: String,
    pub p256dh: String,
    pub auth: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "ActFields")]
pub struct Act {
    /// From 1 in each match. A number that was already used is acknowledged and ignored.
    pub seq: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<MatchTime>,
    pub action: Body,
    /// Keeps a late action out of the room's next match.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    pub match_id: Option<MatchId>,
}

#[derive(Deserialize)]
#[serde(variant_identifier, rename_all = "snake_case")]
enum ActType {
    Act,
}

#[derive(Deserialize)]
struct ActFields {
    /// It is named so that a second one is refused, as in any other message.
    #[serde(rename = "type")]
    kind: Option<ActType>,
    seq: u64,
    /// A clock estimate is often fractional, and can be negative at the very start.
    at: Option<f64>,
    action: Body,
    #[serde(rename = "match")]
    match_id: Option<MatchId>,
}

impl From<ActFields> for Act {
    fn from(ActFields { seq, at, action, match_id, .. }: ActFields) -> Self {
        Self { seq, at: at.map(|at| MatchTime(at as u64)), action, match_id }
    }
}

/// A whole `act` message, which is read in one pass wherever its `type` stands.
pub(crate) struct ActMessage(pub(crate) Act);

impl<'de> Deserialize<'de> for ActMessage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // serde would also read a struct from an array.
        deserializer.deserialize_map(ActVisitor)
    }
}

struct ActVisitor;

impl<'de> Visitor<'de> for ActVisitor {
    type Value = ActMessage;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("an action")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<ActMessage, A::Error> {
        match ActFields::deserialize(MapAccessDeserializer::new(map))? {
            ActFields { kind: None, .. } => Err(de::Error::missing_field("type")),
            fields => Ok(ActMessage(fields.into())),
        }
    }
}
