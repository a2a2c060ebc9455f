//! A room's chat, and how little of a match's log it may take.

use parlor_model::{ChatText, limits};
use parlor_protocol::{ChatLine, Error, HostMessage};

use super::Room;
use crate::log::{Entry, Said};

impl Room {
    pub(super) fn say(&mut self, index: usize, text: String) -> Result<(), Error> {
        let said = Said { nick: self.viewers[index].nick.clone(), text: ChatText::new(text)? };
        // A line that is not logged is kept by the next snapshot.
        self.log_aside(&Entry::Chat(said.clone()));
        let line = self.line(&said);
        self.send_where(|viewer| !viewer.who.is_bot(), || HostMessage::Chat(line));
        self.remember(said);
        Ok(())
    }

    /// Logs what is no part of the play. A running match keeps all that is logged, so that has a share of its own.
    /// Returns whether there was space.
    pub(super) fn log_aside(&mut self, entry: &Entry) -> bool {
        if self.running().is_some_and(|running| running.aside_bytes >= limits::MATCH_CHAT_BYTES) {
            return false;
        }
        let size = self.journal.push(entry);
        self.count_aside(size);
        true
    }

    pub(super) fn count_aside(&mut self, size: u64) {
        if let Some(running) = self.running_mut() {
            running.aside_bytes += size;
            running.log_bytes += size;
        }
    }

    pub(super) fn remember(&mut self, said: Said) {
        if self.chat.len() == limits::CHAT_LINES {
            self.chat.pop_front();
        }
        self.chat.push_back(said);
    }

    pub(super) fn send_chat_history(&mut self, index: usize) {
        if !self.chat.is_empty() {
            let lines = self.chat.iter().map(|said| self.line(said)).collect();
            self.send(index, HostMessage::ChatHistory { room: Some(self.code), lines });
        }
    }

    fn line(&self, said: &Said) -> ChatLine {
        ChatLine { room: Some(self.code), nick: said.nick.clone(), text: said.text.clone() }
    }
}
