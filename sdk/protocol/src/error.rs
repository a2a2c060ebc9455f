//! The errors that a host sends, and their codes.

use std::fmt;

use parlor_model::TextError;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    pub code: ErrorCode,
    /// For people to read.
    pub text: String,
    /// The action that this is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seq: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    BadMessage,
    TooLarge,
    /// The message was dropped. An action is to be sent again, with those after it.
    RateLimited,
    /// Too much was waiting to be sent, so this connection closes. The client can connect again and resume.
    TooSlow,
    UnsupportedProtocol,
    HelloFirst,
    /// The answer to a challenge from a host that cannot meet it.
    UnknownToken,
    /// The host is closed, and the hello's `password` is missing, wrong, or a key that lets nobody in any more.
    PasswordNeeded,
    /// The device code is wrong, used or too old.
    BadDeviceCode,
    /// The player has removed this device. This connection closes, and its token is worthless.
    DeviceRemoved,
    /// The same, since an admin has erased the player.
    Erased,
    BadNick,
    NickTaken,
    /// The token has connected again. This connection closes, and must not come back by itself.
    Replaced,
    /// An admin closed this connection. It must not come back by itself.
    Kicked,
    Banned,
    TooManyConnections,
    TooManyRooms,
    /// The player holds as many correspondence seats as one may.
    TooManySeats,
    HostFull,
    /// The store is failing, or the host is stopping.
    Unavailable,
    UnknownGame,
    BadOptions,
    NoSuchRoom,
    RoomFull,
    /// The room's owner has removed this player.
    NotWelcome,
    NotInRoom,
    NotOwner,
    NotSeated,
    NoSuchPlayer,
    NoBot,
    TooFewPlayers,
    /// Not while a match runs.
    InMatch,
    NoMatch,
    /// It is too late to abort the match, or other people are in it.
    NotAllowed,
    /// An action's number left a gap, so it was dropped.
    OutOfOrder,
    /// The referee refused the action. Its number is used up.
    Refused,
    /// The referee failed on the action, which was skipped; or it failed to start a match or to give a catch-up.
    ModuleFailed,
    #[serde(other)]
    Unknown,
}

impl ErrorCode {
    pub fn ends_the_token(self) -> bool {
        matches!(self, Self::DeviceRemoved | Self::Erased)
    }

    pub fn because(self, text: impl fmt::Display) -> Error {
        Error { code: self, text: text.to_string(), seq: None }
    }
}

impl Error {
    pub fn unknown_game(id: &str) -> Self {
        ErrorCode::UnknownGame.because(format!("this host has no game {:?}", id.chars().take(64).collect::<String>()))
    }

    pub fn about_action(self, seq: u64) -> Self {
        Self { seq: Some(seq), ..self }
    }
}

impl From<TextError> for Error {
    fn from(error: TextError) -> Self {
        let code = if matches!(error, TextError::TooLong(..)) { ErrorCode::TooLarge } else { ErrorCode::BadMessage };
        code.because(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl std::error::Error for Error {}
