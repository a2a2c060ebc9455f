//! Players, their tokens and their nicks.

use parlor_model::{DeviceId, Nick, PlayerId, RoomCode};

/// The SHA-256 of a token or a device code. Each is random, and long or soon worthless, so a slow hash would add nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TokenHash(pub [u8; 32]);

#[derive(Clone, Debug)]
pub struct SignIn {
    pub token: Option<TokenHash>,
    /// A new player gets this, if `token` is missing or unknown.
    pub fresh_token: TokenHash,
    /// Without one, a known player asks for the nick that they last had. A seated player always keeps theirs, and a
    /// device that asks for the same as before takes no change back that another has made.
    pub nick: Option<Nick>,
    /// Without one, the device keeps its name.
    pub device_name: Option<String>,
    /// The time in seconds since 1970, as is `held_until`.
    pub now: u64,
    /// After this, another player can take the nick, unless its holder has a seat or a rating. [`Nick::key`]
    /// compares nicks.
    pub held_until: u64,
    /// Anyone can take a new player's nick until [`Cluster::connect`](super::Cluster::connect) holds it.
    pub is_provisional: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    /// The one whose token it is.
    pub device: DeviceId,
    pub has_other_devices: bool,
    pub nick: Nick,
    /// Their live room, if this device was the last to enter it.
    pub room: Option<RoomCode>,
    /// Whether they have one that another device was the last to enter.
    pub is_elsewhere: bool,
    /// How often they have signed in. Of two connections, on whichever hosts, the later has the higher number.
    pub sign_ins: u64,
    /// Whether this call made the player, with the fresh token.
    pub new: bool,
}

/// The last player who was given a nick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NickHolder {
    pub id: PlayerId,
    /// The nick as they spell it.
    pub nick: Nick,
    /// The live room in which they have a seat.
    pub seat: Option<RoomCode>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SignInError {
    NickTaken(Nick),
    NickMissing,
    /// The device code is wrong, used or too old.
    BadCode,
}
