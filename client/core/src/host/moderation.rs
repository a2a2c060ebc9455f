//! The one form in which a player reports a line, and a moderator acts on a line or a player.

use parlor_model::{Nick, RoomCode};
use parlor_protocol::{ClientMessage, Measure, Moderate};

use super::{ChatEntry, HostState};

/// What a moderator can choose from. Only the first needs a line.
const MEASURES: [(Measure, &str); 8] = [
    (Measure::DeleteLine, "Delete the line"),
    (Measure::Mute, "Mute"),
    (Measure::Kick, "Kick"),
    (Measure::Ban, "Ban"),
    (Measure::BanWithAddress, "Ban with the address"),
    (Measure::Rename, "Change the nick"),
    (Measure::Unmute, "Lift the mute"),
    (Measure::Unban, "Lift the ban"),
];

/// A text box of the form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ModerationField {
    /// Its place in [`ModerationForm::typed`].
    pub index: usize,
    pub label: &'static str,
    pub placeholder: &'static str,
}

const NICK: ModerationField = ModerationField { index: 0, label: "Player", placeholder: "" };
const DURATION: ModerationField = ModerationField { index: 1, label: "For how long", placeholder: "For good" };
const NEW_NICK: ModerationField = ModerationField { index: 2, label: "New nick", placeholder: "" };
const REASON: ModerationField = ModerationField { index: 3, label: "Reason", placeholder: "" };

/// It stays open until the host has agreed, so that a refusal loses nothing that was typed.
pub struct ModerationForm {
    /// The line that it is about, with its speaker. It is empty if it is about a nick.
    pub quote: String,
    /// One of [`Self::choices`], or none in a report.
    pub choice: Option<u32>,
    pub typed: [String; 4],
    pub fault: String,
    pub(super) is_waiting: bool,
    room: Option<RoomCode>,
    line: Option<u64>,
}

impl ModerationForm {
    pub const MODERATE: &str = "Moderate";
    pub const CHOICE: &str = "Action";

    pub fn title(&self) -> &'static str {
        if self.choice.is_some() { Self::MODERATE } else { "Report this line" }
    }

    pub fn choices(&self) -> Vec<(Option<u32>, String)> {
        let first = usize::from(self.line.is_none());
        (first..MEASURES.len()).map(|place| (Some(place as u32), MEASURES[place].1.into())).collect()
    }

    pub fn fields(&self) -> Vec<ModerationField> {
        let mut fields = if self.line.is_none() { vec![NICK] } else { Vec::new() };
        match self.chosen() {
            Some((Measure::Mute | Measure::Ban | Measure::BanWithAddress, _)) => fields.push(DURATION),
            Some((Measure::Rename, _)) => fields.push(NEW_NICK),
            _ => {}
        }
        fields.push(REASON);
        fields
    }

    /// What to know before pressing the button. It may be empty.
    pub fn help(&self) -> &'static str {
        match self.chosen() {
            None => "The admin gets the line and those around it.",
            Some((Measure::BanWithAddress, _)) => "It also keeps out everyone who shares it, such as a whole school.",
            Some(_) => "",
        }
    }

    pub fn button(&self) -> &'static str {
        self.chosen().map_or("Send the report", |(_, label)| label)
    }

    /// None while the last has yet to be answered.
    pub fn submit(&mut self) -> Option<ClientMessage> {
        if std::mem::replace(&mut self.is_waiting, true) {
            return None;
        }
        self.fault.clear();
        let (room, line, shown) = (self.room, self.line, self.fields());
        let read = |field: ModerationField| shown.contains(&field).then(|| self.typed[field.index].clone());
        let reason = read(REASON);
        let Some((measure, _)) = self.chosen() else {
            return Some(ClientMessage::Report { room, line: line?, reason });
        };
        let (nick, duration, new_nick) = (read(NICK), read(DURATION), read(NEW_NICK));
        Some(ClientMessage::Moderate(Moderate { measure, nick, room, line, duration, new_nick, reason }))
    }

    fn chosen(&self) -> Option<(Measure, &'static str)> {
        MEASURES.get(self.choice? as usize).copied()
    }
}

impl HostState {
    /// The name of the button beside a line, if it has one.
    pub fn line_action(&self, entry: &ChatEntry) -> Option<String> {
        let verb = if self.rights.moderator { ModerationForm::MODERATE } else { "Report" };
        let is_offered = entry.id != 0 && (self.rights.moderator || self.nick.as_ref() != Some(&entry.nick));
        is_offered.then(|| format!("{verb} this line by {}", entry.nick))
    }

    pub fn can_moderate(&self, nick: &Nick) -> bool {
        self.rights.moderator && self.nick.as_ref() != Some(nick)
    }

    /// Opens the form for the line with this id, or else for the nick.
    pub fn open_moderation(&mut self, nick: &Nick, line: Option<u64>) {
        let quoted = self.chat.entries().iter().find(|entry| Some(entry.id) == line).and_then(ChatEntry::line);
        self.moderation = Some(ModerationForm {
            quote: quoted.map(|(nick, text)| format!("{nick}: {text}")).unwrap_or_default(),
            choice: self.rights.moderator.then_some(line.is_none().into()),
            typed: [nick.to_string(), "1 hour".into(), String::new(), String::new()],
            fault: String::new(),
            is_waiting: false,
            room: line.and(self.code()),
            line,
        });
    }

    /// What stands in the place of the chat's field, while the player cannot chat.
    pub fn silence(&self) -> Option<String> {
        self.rights.silenced.as_ref().map(crate::words::sentence)
    }
}
