//! The last lines of a room's chat.

use std::collections::VecDeque;

use parlor_model::{ChatText, Nick, RoomCode, limits};
use parlor_protocol::{ChatLine, HostMessage};
use serde::{Deserialize, Serialize};

/// This is a stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ChatEntry {
    pub(crate) nick: Nick,
    pub(crate) text: ChatText,
}

impl ChatEntry {
    pub(crate) fn line(&self, room: RoomCode) -> ChatLine {
        ChatLine { room: Some(room), nick: self.nick.clone(), text: self.text.clone() }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Chat(VecDeque<ChatEntry>);

impl Chat {
    pub(crate) fn push(&mut self, entry: ChatEntry) {
        if self.0.len() == limits::CHAT_LINES {
            self.0.pop_front();
        }
        self.0.push_back(entry);
    }

    /// None if nobody has said anything.
    pub(crate) fn history(&self, room: RoomCode) -> Option<HostMessage> {
        let lines: Vec<_> = self.0.iter().map(|entry| entry.line(room)).collect();
        (!lines.is_empty()).then_some(HostMessage::ChatHistory { room: Some(room), lines })
    }
}
