//! Devices' subscriptions to Web Push, and what waits to be sent to them.

use parlor_model::{DeviceId, HostTime, Nick, PlayerId, RoomListing};
use parlor_protocol::{AlertKind, PushSubscription};

use super::Result;

/// Pushes come from the rows of seats, so one is due as soon as its turn is committed, and none wakes a room. Each host
/// has those of its own rooms. A device has at most one for each room, and a later one takes its place.
///
/// Calls block. A time that is no [`HostTime`] is in seconds since 1970.
pub trait Pushes: Send + Sync {
    /// Replaces the device's subscription. An endpoint is one browser's, so any other device that has it loses it.
    fn subscribe(&self, player: PlayerId, device: DeviceId, subscription: &PushSubscription) -> Result<()>;

    fn unsubscribe(&self, device: DeviceId) -> Result<()>;

    /// Makes the pushes for some of the seats that have news or whose reminder is due. Returns whether there are more.
    fn queue(&self, now: HostTime) -> Result<bool>;

    /// Some of the pushes that are due, from the start or after a page. It deletes those that are out of date.
    fn due(&self, now: u64, after: Option<PushPlace>) -> Result<DuePushes>;

    /// Counts an attempt, and keeps the push from being due again before `until`. Returns false if it is out of date,
    /// or another host has been quicker.
    fn begin_attempt(&self, push: &Push, until: u64) -> Result<bool>;

    /// Makes the push due again at `time`, and lets nothing else go to its device before then.
    fn retry(&self, push: &Push, time: u64) -> Result<()>;

    /// Deletes the push, unless a later one has taken its place.
    fn finish(&self, push: &Push) -> Result<()>;

    /// Deletes the push's subscription, unless the device has made another since.
    fn expire(&self, push: &Push) -> Result<()>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Push {
    pub place: PushPlace,
    pub kind: AlertKind,
    /// The index in the room's log at which the turn or the match began.
    pub news: u64,
    pub attempts: u32,
    pub subscription: PushSubscription,
    pub player: PlayerId,
    pub nick: Nick,
    pub room: RoomListing,
    /// The seat's, on this host's clock.
    pub deadline: Option<HostTime>,
}

/// Where a push stands in the order in which they are due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PushPlace {
    pub(crate) due: i64,
    pub(crate) device: DeviceId,
    pub(crate) room: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DuePushes {
    pub pushes: Vec<Push>,
    /// There may be more after this.
    pub last: Option<PushPlace>,
}
