//! What people have said where the player is, and who came and went.

use parlor_model::{Nick, Presence, limits};
use parlor_protocol::{ChatLine, Lobby, RoomInfo};

const KEPT_ENTRIES: usize = 200;

/// The talk of one room, or of the lobby.
#[derive(Default)]
pub struct Chat {
    entries: Vec<ChatEntry>,
    /// How many of them the player has had in view.
    read: usize,
    /// How many of them are past getting a time.
    stamped: usize,
    /// Whether the player has been told anything yet. A history that comes after that is what a lost connection missed.
    has_lines: bool,
    /// None until the host has named everyone here, which it does not do for a crowd.
    people: Option<Vec<Nick>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatEntry {
    /// It is 0 for all but a line, and from a host of 1.0.0.
    pub id: u64,
    pub nick: Nick,
    pub event: ChatEvent,
    /// When it arrived, in seconds since 1970. None for what was said before the player came.
    pub at: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChatEvent {
    Line(String),
    Came,
    Left,
}

impl Chat {
    /// Oldest first.
    pub fn entries(&self) -> &[ChatEntry] {
        &self.entries
    }

    /// The speaker of each line that the player has not had in view.
    pub fn unread(&self) -> impl Iterator<Item = &Nick> {
        self.entries[self.read..].iter().filter(|entry| matches!(entry.event, ChatEvent::Line(_))).map(|it| &it.nick)
    }

    pub fn mark_read(&mut self) {
        self.read = self.entries.len();
    }

    /// Gives this time, in seconds since 1970, to what has arrived since the last call.
    pub fn stamp(&mut self, now: u64) {
        self.entries[self.stamped..].iter_mut().for_each(|entry| entry.at = Some(now));
        self.stamped = self.entries.len();
    }

    pub(super) fn hear(&mut self, line: ChatLine) {
        self.has_lines = true;
        self.add(line.id, line.nick, ChatEvent::Line(line.text.as_str().into()));
    }

    /// Takes the host's last lines, which come on arrival, after each reconnection and after a moderator's change.
    pub(super) fn catch_up(&mut self, lines: Vec<ChatLine>) {
        self.follow_edits(&lines);
        let known: Vec<(&Nick, &str)> = self.entries.iter().filter_map(ChatEntry::line).collect();
        let history: Vec<(&Nick, &str)> = lines.iter().map(|line| (&line.nick, line.text.as_str())).collect();
        let overlap = (1..=history.len()).rfind(|&count| known.ends_with(&history[..count]));
        // A line may have overtaken the first history. Then what is older has no place, and nothing is newer.
        let overtaken = (!known.is_empty() && history.ends_with(&known)).then_some(history.len());
        let is_from_before = !std::mem::replace(&mut self.has_lines, true);
        lines.into_iter().skip(overlap.or(overtaken).unwrap_or(0)).for_each(|line| self.hear(line));
        if is_from_before {
            self.stamped = self.entries.len();
            self.mark_read();
        }
    }

    /// Drops the lines that have been deleted. A history that is full says nothing of those before it.
    fn follow_edits(&mut self, lines: &[ChatLine]) {
        let first_known = if lines.len() < limits::CHAT_LINES { 1 } else { lines[0].id };
        for place in (0..self.entries.len()).rev() {
            let entry = &mut self.entries[place];
            match lines.iter().find(|line| line.id == entry.id) {
                _ if entry.id == 0 => {}
                Some(line) => entry.nick = line.nick.clone(),
                None if entry.id >= first_known => self.remove(place),
                None => {}
            }
        }
    }

    /// The last so many lines were said while the player was elsewhere.
    pub(super) fn mark_unread(&mut self, mut lines: u32) {
        for (place, entry) in self.entries.iter().enumerate().rev() {
            if lines > 0 && entry.line().is_some() {
                self.read = self.read.min(place);
                lines -= 1;
            }
        }
    }

    /// What was said during an outage is new, even if nothing had been said before it.
    pub(super) fn note_outage(&mut self) {
        self.has_lines |= self.people.is_some();
    }

    pub(super) fn see_lobby(&mut self, lobby: &Lobby) {
        self.see((lobby.online.len() == lobby.online_count).then(|| lobby.online.clone()));
    }

    pub(super) fn see_room(&mut self, room: &RoomInfo) {
        let seated = room.seats.iter().map(|seat| &seat.player).filter(|it| !it.bot && it.presence != Presence::Left);
        let people = seated.map(|player| &player.nick).chain(&room.spectators);
        self.see((room.spectators.len() == room.spectator_count).then(|| people.cloned().collect()));
    }

    fn see(&mut self, people: Option<Vec<Nick>>) {
        if let Some((before, after)) = self.people.take().zip(people.as_ref()) {
            for (these, others, event) in [(&before, after, ChatEvent::Left), (after, &before, ChatEvent::Came)] {
                these
                    .iter()
                    .filter(|nick| !others.contains(nick))
                    .for_each(|nick| self.add(0, nick.clone(), event.clone()));
            }
        }
        self.people = people;
    }

    fn remove(&mut self, place: usize) {
        self.entries.remove(place);
        self.read -= usize::from(self.read > place);
        self.stamped -= usize::from(self.stamped > place);
    }

    fn add(&mut self, id: u64, nick: Nick, event: ChatEvent) {
        if self.entries.len() == KEPT_ENTRIES {
            // People who come and go must not push out what was said.
            let oldest = self.entries[..KEPT_ENTRIES / 2].iter().position(|it| it.line().is_none()).unwrap_or(0);
            self.remove(oldest);
        }
        self.entries.push(ChatEntry { id, nick, event, at: None });
    }
}

impl ChatEntry {
    pub(super) fn line(&self) -> Option<(&Nick, &str)> {
        if let ChatEvent::Line(text) = &self.event { Some((&self.nick, text)) } else { None }
    }
}
