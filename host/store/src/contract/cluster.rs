//! What hosts that share a store know of each other.

use std::time::Duration;

use parlor_model::{DeviceId, HostTime, Nick, PlayerId, RoomCode, RoomListing};

use super::{Player, Result, RoomSummary};

/// One run of one host. It is never used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct HostId(pub i64);

/// What a store does when several hosts share it. Calls block.
///
/// A host has all its rooms, hibernating ones too, under one lease that the database's clock times. Once it is retired,
/// whatever it tries on those rooms fails with [`Error::LeaseLost`](super::Error::LeaseLost).
pub trait Cluster: Send + Sync {
    /// Takes a lease, before the store is used for rooms. It waits for that of an earlier host at this URL to run out.
    fn join(&self, url: &str, lease: Duration) -> Result<HostId>;

    /// Extends the lease, and shows the other hosts `presence`.
    fn renew(&self, presence: &str) -> Result<Roll>;

    /// Takes its rooms from a host whose lease has run out, and leaves them orphans. Otherwise it does nothing. If a
    /// stalled transaction of that host is in the way, this call ends it and a later one takes the rooms.
    fn retire(&self, host: HostId) -> Result<()>;

    /// Retires this host, whose rooms are then handed over and not lost.
    fn leave(&self) -> Result<()>;

    /// Takes orphans over. Their clocks go on from where they stood, given that this host's shows `clock`.
    /// It leaves those whose summary it cannot read, since a host of a later release may.
    fn adopt(&self, clock: HostTime, share: Share) -> Result<Vec<Adopted>>;

    /// Takes the orphans that [`Self::adopt`] leaves. They show only in [`Store::room_codes`](super::Store::room_codes).
    fn adopt_unreadable(&self, clock: HostTime) -> Result<()>;

    /// Those of these rooms that are open.
    fn locate(&self, rooms: &[RoomCode]) -> Result<Vec<Location>>;

    /// The open rooms of all hosts, as far as they can be read.
    fn listings(&self) -> Result<Vec<RoomListing>>;

    /// Makes this the host that a device is connected to, and holds the nick until `held_until`. The caller has made
    /// sure that `player.room` is not on another host.
    fn connect(&self, player: &Player, held_until: u64) -> Result<Admission>;

    /// Those of these devices that have not been removed, in order of their ids.
    fn device_states(&self, devices: &[DeviceId]) -> Result<Vec<DeviceState>>;

    /// Keeps other hosts from connecting a device, and from letting the player's other devices into a room, while a room
    /// of this one lets it in and commits that.
    fn begin_entry(&self, player: PlayerId, device: DeviceId) -> Result<EntryTurn>;

    fn end_entry(&self, device: DeviceId) -> Result<()>;

    /// Ends the entry too, and the device is no longer taken back to a room of this host on signing in.
    fn forget_room(&self, device: DeviceId) -> Result<()>;

    /// Waits until no other host has the lock of this name. It lasts until it is dropped, which blocks, or a few seconds.
    fn lock(&self, name: &str) -> Result<Box<dyn Send + '_>>;

    /// Sends short texts to every host that is listening, this one too.
    fn tell(&self, notices: &[String]) -> Result<()>;

    /// What was told since the last call, or the first that is within `wait`. After a failure some may be missed.
    /// A notice is empty if it only says that the roll has changed.
    fn hear(&self, wait: Duration) -> Result<Vec<String>>;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roll {
    /// The hosts, in order of joining.
    pub members: Vec<Member>,
    pub has_orphans: bool,
    /// It grows whenever a document changes.
    pub revisions: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub id: HostId,
    pub url: String,
    /// The time since it last renewed its lease.
    pub silence: Duration,
    pub is_expired: bool,
    pub presence: String,
}

/// One of so many parts, which together are all the orphans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub part: u32,
    pub of: u32,
}

impl Share {
    pub const ALL: Self = Self { part: 0, of: 1 };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adopted {
    pub summary: RoomSummary,
    /// Its last host left of its own accord.
    pub was_handed_over: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub code: RoomCode,
    /// None if it cannot be read.
    pub listing: Option<RoomListing>,
    /// None for an orphan.
    pub host: Option<HostId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceState {
    pub id: DeviceId,
    pub nick: Nick,
    /// See [`Player::sign_ins`].
    pub sign_ins: u64,
    /// Whether it last connected to another host.
    pub is_elsewhere: bool,
}

/// What came of [`Cluster::begin_entry`]. Only the first case has changed anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryTurn {
    Begun,
    /// Another of the player's devices is entering a room of another host.
    AnotherDevice,
    /// The device last connected to another host, or has been removed.
    NotConnected,
}

/// What came of [`Cluster::connect`]. Only the first case has changed anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// It counts as a sign-in.
    Connected {
        sign_ins: u64,
    },
    /// Their room is now this one.
    RoomChanged(RoomCode),
    /// They are entering a room of that host.
    Entering(HostId),
    NickTaken,
}
