//! The last lines of a room's chat, or of the lobby's.

use std::collections::VecDeque;

use parlor_model::{ChatText, Nick, PlayerId, RoomCode, limits};
use parlor_protocol::{ChatLine, HostMessage};
use serde::{Deserialize, Serialize};

/// This is a stored format. Parlor 1.0.0 kept neither the id nor the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatEntry {
    /// It is higher than those before it. It follows the time, so that a deleted line's is not used again.
    #[serde(default)]
    pub id: u64,
    pub player: Option<PlayerId>,
    pub nick: Nick,
    pub text: ChatText,
}

impl ChatEntry {
    pub fn line(&self, room: Option<RoomCode>) -> ChatLine {
        ChatLine { id: self.id, room, nick: self.nick.clone(), text: self.text.clone() }
    }
}

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<ChatEntry>")]
pub struct Chat(VecDeque<ChatEntry>);

impl From<Vec<ChatEntry>> for Chat {
    fn from(entries: Vec<ChatEntry>) -> Self {
        let mut chat = Self::default();
        entries.into_iter().for_each(|entry| chat.push(entry));
        chat
    }
}

impl Chat {
    /// Oldest first.
    pub fn entries(&self) -> impl Iterator<Item = &ChatEntry> {
        self.0.iter()
    }

    /// The lowest id that a new line can have.
    pub fn next_id(&self) -> u64 {
        self.0.back().map_or(1, |last| last.id + 1)
    }

    pub fn push(&mut self, entry: ChatEntry) {
        let id = entry.id.max(self.next_id());
        if self.0.len() == limits::CHAT_LINES {
            self.0.pop_front();
        }
        self.0.push_back(ChatEntry { id, ..entry });
    }

    pub fn delete(&mut self, id: u64) {
        self.0.retain(|entry| entry.id != id);
    }

    pub(crate) fn erase(&mut self, is_meant: impl Fn(&ChatEntry) -> bool) {
        self.0.retain(|entry| !is_meant(entry));
    }

    pub fn rename(&mut self, player: PlayerId, nick: &Nick) {
        self.0.iter_mut().filter(|entry| entry.player == Some(player)).for_each(|entry| entry.nick = nick.clone());
    }

    pub fn history(&self, room: Option<RoomCode>) -> HostMessage {
        HostMessage::ChatHistory { room, lines: self.entries().map(|entry| entry.line(room)).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_of_the_first_release_get_ids_that_last() {
        let stored = r#"[{"room": null, "nick": "Ann", "text": "a"}, {"nick": "Bo", "text": "b"}]"#;
        let mut chat: Chat = serde_json::from_str(stored).unwrap();
        chat.delete(1);
        let again: Chat = serde_json::from_str(&serde_json::to_string(&chat).unwrap()).unwrap();
        assert_eq!(Vec::from_iter(again.entries().map(|entry| (entry.id, entry.text.as_str()))), [(2, "b")]);
    }
}
