//! What people have said where the player is.

use parlor_protocol::ChatLine;

const KEPT_LINES: usize = 200;

/// The talk of one room, or of the lobby.
#[derive(Default)]
pub struct Chat {
    pub lines: Vec<ChatLine>,
    /// How many of them the player has had in view.
    read: usize,
}

impl Chat {
    /// What was said before the player came does not count as unread.
    pub(super) fn replace(&mut self, lines: Vec<ChatLine>) {
        self.lines = lines;
        self.mark_read();
    }

    pub(super) fn trim(&mut self) {
        let surplus = self.lines.len().saturating_sub(KEPT_LINES);
        self.lines.drain(..surplus);
        self.read = self.read.saturating_sub(surplus);
    }

    pub fn mark_read(&mut self) {
        self.read = self.lines.len();
    }

    pub fn unread(&self) -> &[ChatLine] {
        &self.lines[self.read..]
    }
}
