//! What passes between a room and a store, so that neither needs to know the other.

use std::ops::Range;

use crate::{HostTime, MatchRecord, PlayerId, RoomCode, RoomListing};

/// The right to append to a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lease(pub u64);

impl Lease {
    /// A new room's. Its first append has index 0, a summary and a snapshot, and is fenced if the code is in use.
    pub const FOUNDER: Self = Self(0);
}

/// The append named an old lease, a closed room or the wrong index, and none of it was kept. The later appends of
/// that room and lease in the same commit build on it, so they are fenced too.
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

impl Append {
    /// Whether it asks for a new room.
    pub fn founds(&self) -> bool {
        let Changes { summary, snapshot, .. } = &self.changes;
        self.lease == Lease::FOUNDER && self.index == 0 && summary.is_some() && snapshot.is_some()
    }

    /// How many entries the room's log has after these.
    fn end(&self) -> u64 {
        self.index.saturating_add(self.entries.len() as u64)
    }

    /// Whether its snapshot or one of its matches names entries that the log does not have.
    pub fn overreaches(&self) -> bool {
        self.changes.snapshot.iter().any(|snapshot| snapshot.index > self.end())
            || self.changes.finished.iter().any(|finished| finished.log.end > self.end())
    }
}

/// The parts of an append that most appends lack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    /// Replaces the room's snapshot.
    pub snapshot: Option<Snapshot>,
    pub summary: Option<RoomSummary>,
    /// These are applied in order.
    pub memberships: Vec<(PlayerId, Membership)>,
    /// Replaces those of a correspondence room. Such a room sets no memberships.
    pub seats: Option<Vec<HeldSeat>>,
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

impl RoomSummary {
    /// The `wake_at` of a room that is awake. If its host dies, it must be loaded at once.
    pub const AWAKE: HostTime = HostTime(0);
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

/// A person's seat in a correspondence room. Its holder keeps their nick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeldSeat {
    pub player: PlayerId,
    /// The index in the room's log at which the running match began, if they have a part in one.
    pub started: Option<u64>,
    /// While it is their move: the index at which it became so.
    pub turn: Option<u64>,
    /// When their days run out, or else the first opponent's, or the invitation's. It is ahead of the host's clock by
    /// [`StoredRoom::clock_offset`], so that a takeover leaves it as it is.
    pub deadline: Option<HostTime>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredRoom {
    pub lease: Lease,
    /// The times in its snapshot and log are this much ahead of the host's clock. It changes when the host does.
    pub clock_offset: i64,
    pub snapshot: Snapshot,
    /// The entries after the snapshot.
    pub tail: Vec<Vec<u8>>,
}

/// If it is rated, the same transaction updates its players' ratings for the game. So it does their high scores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedMatch {
    pub record: MatchRecord,
    /// The players by seat, with none for a bot.
    pub players: Vec<Option<PlayerId>>,
    /// Those who were away at its end, and so have yet to be told of it.
    pub absent: Vec<PlayerId>,
    /// The seats whose players never took part. The others are rated as if these had not been there.
    pub excused: Vec<crate::Seat>,
    /// The seats that were left to a bot. Their players gain no rating and no win, whatever their place.
    pub quitters: Vec<crate::Seat>,
    /// The seats whose scores count for the table that the record names.
    pub scorers: Vec<crate::Seat>,
    /// Its part of the room's log.
    pub log: Range<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredMatch {
    pub record: MatchRecord,
    pub players: Vec<Option<PlayerId>>,
    pub entries: Vec<Vec<u8>>,
}
