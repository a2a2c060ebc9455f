//! The JSON messages between a host and its clients. `docs/protocol.md` is the reference.

mod alert;
mod client;
mod error;
mod frame;
mod host;
mod moderation;
mod room;
mod token;

pub use self::alert::{Alert, AlertKind};
pub use self::client::{Act, ClientMessage, PushSubscription};
pub use self::error::{Error, ErrorCode};
pub use self::frame::{Message, decode_frame, encode_frame};
pub use self::host::{
    ChatLine, ClockReading, DeviceInfo, GameInfo, GameMessage, HostMessage, Lobby, MyMatch, RoomInvitation, Welcome,
};
pub use self::moderation::{Measure, Moderate, Rights};
pub use self::room::{MatchInfo, PlayerInfo, RoomInfo, SeatInfo, Stake};
pub use self::token::{Challenge, Password, Token};

/// The `protocol` of a hello. New types and fields do not change it.
pub const VERSION: u32 = 1;

/// The `revision` of a hello and a welcome. It rises with new messages, so that each side can tell which it may send.
pub const REVISION: u32 = 1;

pub const DEFAULT_PORT: u16 = 7420;

/// On the answer that opens the WebSocket. It tells apart hosts that have the same address at different times. Anyone
/// can claim any id, so it is never a reason to send a token to another address.
pub const HOST_ID_HEADER: &str = "parlor-host-id";
