//! The errors of the host and of the SDK's crates, which have only English, in the player's language.

use parlor_model::{TextError, limits};
use parlor_protocol::{ErrorCode, HostMessage};
use parlor_replay::ReplayError;
use parlor_words::{is_english, say};

/// Puts the common refusals in the client's own words. The host's say more, so they stay for whoever reads English.
pub(crate) fn with_own_refusal(mut message: HostMessage) -> HostMessage {
    if let (HostMessage::Error(error), false) = (&mut message, is_english()) {
        let text = match error.code {
            ErrorCode::BadDeviceCode => say!("refused-device-code"),
            ErrorCode::NickTaken => say!("refused-nick-taken"),
            ErrorCode::NoSuchRoom => say!("refused-no-room"),
            ErrorCode::NotOwner => say!("refused-not-owner"),
            ErrorCode::NotWelcome => say!("refused-not-welcome"),
            ErrorCode::PasswordNeeded => say!("refused-password"),
            ErrorCode::RateLimited => say!("refused-too-often"),
            ErrorCode::Replaced => say!("refused-replaced"),
            ErrorCode::RoomFull => say!("refused-room-full"),
            _ => return message,
        };
        error.text = text.into();
    }
    message
}

pub fn nick_fault(error: &TextError) -> String {
    match error {
        TextError::Blank(_) => say!("nick-blank").into(),
        TextError::TooLong(_, count) => say!("nick-too-long", count),
        TextError::Control(character) => say!("nick-control", character = format_args!("{character:?}")),
    }
}

pub fn chat_too_long() -> String {
    say!("chat-too-long", count = limits::CHAT_CHARS)
}

pub fn not_a_room_code(typed: &str) -> String {
    say!("address-room-code", typed = format_args!("{:?}", format!("{typed:.80}")))
}

pub fn replay_fault(error: ReplayError) -> String {
    match error {
        ReplayError::NotAReplay(cause) => say!("replay-not-one", cause),
        ReplayError::TooNew(format) => say!("replay-too-new", format, known = parlor_replay::FORMAT),
        ReplayError::NoSuchViewer => say!("replay-no-viewer").into(),
        ReplayError::Fault(cause) => say!("replay-fault", cause),
        ReplayError::Diverged => say!("replay-diverged").into(),
        // Only a host runs into these.
        ReplayError::TooLarge(_) | ReplayError::TooSlow => error.to_string(),
    }
}
