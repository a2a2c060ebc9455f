//! A player's devices, and the codes that add one. Times are in seconds since 1970.

use parlor_model::{DeviceId, RoomCode, RoomListing};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Device {
    pub id: DeviceId,
    pub name: Option<String>,
    /// When it last signed in.
    pub seen_at: u64,
    pub has_push: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceList {
    /// The oldest is first.
    pub devices: Vec<Device>,
    pub has_recovery_code: bool,
}

/// A player has at most one code of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeKind {
    /// It is good once, and goes with the device that asked for it.
    Link { asker: DeviceId, expires_at: u64 },
    /// It belongs to the device that made it or last came in with it, and goes when another removes that. If its device
    /// has gone in any other way, it goes when any device removes another.
    Recovery { asker: DeviceId },
    /// It is good once, and its use ends the recovery code.
    Admin { expires_at: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceError {
    AskerRemoved,
    NoSuchDevice,
    /// The player has as many as one may.
    TooMany,
    /// Nothing else would lead to the player.
    LastWayIn,
}

/// A player's live room, as one of their devices sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whereabouts {
    /// Whether this is the device that last entered a live room.
    pub entered_last: bool,
    /// The room that the player is in through another device.
    pub other_room: Option<RoomCode>,
    /// The same, if they have a seat there.
    pub other_seat: Option<RoomListing>,
}
