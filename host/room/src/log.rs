//! What a room stores. These types are a stored format: add to them, and change nothing. Even an
//! addition needs a migration in both stores, which may be empty, so that an older host knows to stay away.

use std::collections::BTreeSet;

use parlor_engine::{ACTION_WEIGHT, Bytes, Progress, Transition};
use parlor_model::{Body, Event, HostTime, MatchId, MatchTime, ModuleHash, Options, PlayerId, Seat, Setup};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::chat::{Chat, ChatEntry};
use crate::roster::{Occupant, Roster};
use crate::settings::Settings;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    Settings(Settings),
    Roster(Roster),
    Chat(ChatEntry),
    /// It stands where a line of chat was.
    Erased,
    Started(Box<Start>),
    /// A late joiner takes the next seat. The transition that tells the referee follows.
    Seated(Occupant),
    /// Someone has begun to watch a private match.
    Spectator(PlayerId),
    Clock(MatchClock),
    #[serde(rename = "turn")]
    Transition(MatchTime, Transition),
}

/// Nearly all entries are actions, so they have a short form: this byte, the seat, the time in four bytes, how much
/// earlier the stamp is in two, and the body. Numbers are little-endian. Every other entry is JSON.
const ACTION: u8 = 1;
const ACTION_HEADER_BYTES: usize = 8;

pub(crate) fn weight(entry: &[u8]) -> u64 {
    entry.len() as u64 + if entry.first() == Some(&ACTION) { ACTION_WEIGHT - ACTION_HEADER_BYTES as u64 } else { 0 }
}

impl Entry {
    pub(crate) fn encode(&self) -> Vec<u8> {
        if let Self::Transition(now, Transition::Event(Event::Action { seat, at, body })) = self
            && let (Ok(time), Some(Ok(lag))) = (u32::try_from(now.0), now.0.checked_sub(at.0).map(u16::try_from))
        {
            return [&[ACTION, seat.0][..], &time.to_le_bytes(), &lag.to_le_bytes(), body.as_str().as_bytes()].concat();
        }
        encode(self)
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        let Some((&[ACTION, seat, t0, t1, t2, t3, l0, l1], body)) = bytes.split_first_chunk() else {
            return decode(bytes);
        };
        let body = str::from_utf8(body).ok().and_then(|body| Body::new(body).ok());
        let body = body.ok_or_else(|| Unreadable("an action is damaged".into()))?;
        let now = MatchTime(u32::from_le_bytes([t0, t1, t2, t3]).into());
        let at = now - u64::from(u16::from_le_bytes([l0, l1]));
        Ok(Self::Transition(now, Transition::Event(Event::Action { seat: Seat(seat), at, body })))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Start {
    #[serde(rename = "facts")]
    pub(crate) metadata: MatchMetadata,
    pub(crate) hash: ModuleHash,
    pub(crate) setup: Setup,
}

/// What a room knows of a match, and its referee does not.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MatchMetadata {
    pub(crate) id: MatchId,
    /// Where the match begins in the room's log.
    pub(crate) first_index: u64,
    pub(crate) public_options: Options,
    pub(crate) rewind: u32,
    #[serde(rename = "practice")]
    pub(crate) is_unrated: bool,
    /// It began without a practice option, so its scores can be high scores.
    #[serde(default)]
    pub(crate) counts_scores: bool,
    /// Its player has paused it at some time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) was_paused: bool,
    /// Fixed at the start, so that no later version can lay open what this one hid.
    pub(crate) reveals: bool,
    /// By seat.
    pub(crate) occupants: Vec<Occupant>,
    pub(crate) clock: MatchClock,
    /// Those who were away at the start, and may still be counting in the match before.
    pub(crate) unaware: Vec<Seat>,
    /// It was rated when someone last joined late.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) stays_rated: bool,
    /// Those who have watched it, if it is private.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) spectators: BTreeSet<PlayerId>,
    /// How many seats it began with.
    #[serde(default)]
    pub(crate) first_seats: usize,
    /// The seats whose players have gone away and not come back, even if they have been given up since.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) absent: BTreeSet<Seat>,
    /// Those who may have missed the start, until they move: they had been waiting for it, or went while they could
    /// still have aborted the match. A return proves nothing, since a client reconnects by itself.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) no_shows: BTreeSet<Seat>,
    /// Those who did miss it. The others are rated without them, whatever is played in their seats later.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) excused: BTreeSet<Seat>,
    /// Those who have got out of too many rated matches of late. They can neither abort this one nor be excused.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) committed: BTreeSet<Seat>,
    /// Only a correspondence match has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) days: Option<Days>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Days {
    pub(crate) per_move: u32,
    /// The key of the options under which the referee was given them.
    pub(crate) option: String,
    /// Those of the awaited seats, in order of seats.
    pub(crate) turns: Vec<Turn>,
    /// By seat: how many moves it has made.
    pub(crate) moves: Vec<u32>,
    /// The match has ended because a seat's days did.
    pub(crate) ran_out: bool,
    /// The match has ended because a seat left it in time.
    #[serde(default)]
    pub(crate) was_given_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    pub(crate) seat: Seat,
    /// Where it began in the room's log.
    pub(crate) index: u64,
    pub(crate) ends: MatchTime,
    pub(crate) has_undone: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct MatchClock {
    pub(crate) origin: HostTime,
    pub(crate) paused_at: Option<MatchTime>,
    /// Such a pause lasts until the player ends it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_paused_by_player: bool,
}

impl MatchClock {
    pub(crate) fn running_from(origin: HostTime) -> Self {
        Self { origin, paused_at: None, is_paused_by_player: false }
    }

    pub(crate) fn read(self, now: HostTime) -> MatchTime {
        self.paused_at.unwrap_or(MatchTime(now.since(self.origin)))
    }

    /// When the clock will show this time, if it runs.
    pub(crate) fn reaches(self, time: MatchTime) -> Option<HostTime> {
        self.paused_at.is_none().then(|| self.origin + time.0)
    }
}

/// A whole room at one index of its log.
#[derive(Serialize, Deserialize)]
pub(crate) struct RoomSnapshot {
    pub(crate) settings: Settings,
    pub(crate) roster: Roster,
    pub(crate) chat: Chat,
    pub(crate) current: Option<MatchSnapshot>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct MatchSnapshot {
    #[serde(rename = "facts")]
    pub(crate) metadata: MatchMetadata,
    pub(crate) progress: Progress,
    pub(crate) referee: Bytes,
    pub(crate) log_bytes: u64,
    #[serde(default, rename = "aside_bytes")]
    pub(crate) chat_bytes: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("the room's log cannot be read: {0}. If a later release of Parlor wrote it, upgrade this host")]
pub struct Unreadable(pub(crate) String);

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("stored types have only string keys")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    serde_json::from_slice(bytes).map_err(|error| Unreadable(error.to_string()))
}

/// A match as its part of a room's log tells it.
pub(crate) struct MatchLog {
    pub(crate) start: Start,
    pub(crate) transitions: Vec<(MatchTime, Transition)>,
}

impl MatchLog {
    pub(crate) fn read(entries: &[Vec<u8>]) -> Result<Self, Unreadable> {
        let mut entries = entries.iter().map(|entry| Entry::decode(entry));
        let Some(Entry::Started(mut start)) = entries.next().transpose()? else {
            return Err(Unreadable("the match's start is missing".into()));
        };
        let mut transitions = Vec::new();
        for entry in entries {
            match entry? {
                Entry::Transition(now, transition) => transitions.push((now, transition)),
                Entry::Spectator(player) => _ = start.metadata.spectators.insert(player),
                _ => {}
            }
        }
        Ok(Self { start: *start, transitions })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_action_comes_back_as_it_was_whether_or_not_it_fits_the_short_form() {
        let body = Body::new(r#"{"type": "é"}"#).unwrap();
        for (now, at, is_short) in
            [(70_000, 69_950, true), (70_000, 1, false), (1 << 32, 1 << 32, false), (1, 2, false)]
        {
            let transition = Transition::Event(Event::Action { seat: Seat(3), at: MatchTime(at), body: body.clone() });
            let bytes = Entry::Transition(MatchTime(now), transition.clone()).encode();
            assert_eq!(bytes.len() == ACTION_HEADER_BYTES + body.as_str().len(), is_short);
            assert!(
                matches!(Entry::decode(&bytes), Ok(Entry::Transition(time, read)) if time.0 == now && read == transition)
            );
            assert!(Entry::decode(&bytes[..bytes.len() - 1]).is_err());
        }
    }
}
