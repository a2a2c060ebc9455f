//! The one form in which a player reports a line, and a moderator acts on a line or a player.

use parlor_model::{Nick, RoomCode};
use parlor_protocol::{ClientMessage, Measure, Moderate};
use parlor_words::say;

use super::{ChatEntry, HostState};

/// What a moderator can choose from. Only the first needs a line.
fn measures() -> [(Measure, &'static str); 8] {
    [
        (Measure::DeleteLine, say!("moderate-delete")),
        (Measure::Mute, say!("moderate-mute")),
        (Measure::Kick, say!("moderate-kick")),
        (Measure::Ban, say!("moderate-ban")),
        (Measure::BanWithAddress, say!("moderate-ban-address")),
        (Measure::Rename, say!("moderate-rename")),
        (Measure::Unmute, say!("moderate-unmute")),
        (Measure::Unban, say!("moderate-unban")),
    ]
}

/// A text box of the form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ModerationField {
    /// Its place in [`ModerationForm::typed`].
    pub index: usize,
    pub label: &'static str,
    pub placeholder: &'static str,
}

const NICK: usize = 0;
const DURATION: usize = 1;
const NEW_NICK: usize = 2;
const REASON: usize = 3;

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
    pub fn title(&self) -> &'static str {
        if self.choice.is_some() { say!("moderate") } else { say!("report") }
    }

    pub fn choices(&self) -> Vec<(Option<u32>, String)> {
        let first = usize::from(self.line.is_none());
        (0..).zip(measures()).skip(first).map(|(place, (_, label))| (Some(place), label.into())).collect()
    }

    pub fn fields(&self) -> Vec<ModerationField> {
        let field = |index, label, placeholder| ModerationField { index, label, placeholder };
        let mut fields = if self.line.is_none() { vec![field(NICK, say!("moderate-player"), "")] } else { Vec::new() };
        match self.chosen() {
            Some((Measure::Mute | Measure::Ban | Measure::BanWithAddress, _)) => {
                fields.push(field(DURATION, say!("moderate-duration"), say!("moderate-for-good")))
            }
            Some((Measure::Rename, _)) => fields.push(field(NEW_NICK, say!("moderate-new-nick"), "")),
            _ => {}
        }
        fields.push(field(REASON, say!("moderate-reason"), ""));
        fields
    }

    /// What to know before pressing the button. It may be empty.
    pub fn help(&self) -> &'static str {
        match self.chosen() {
            None => say!("report-help"),
            Some((Measure::BanWithAddress, _)) => say!("moderate-ban-address-help"),
            Some(_) => "",
        }
    }

    pub fn button(&self) -> &'static str {
        self.chosen().map_or(say!("report-send"), |(_, label)| label)
    }

    /// None while the last has yet to be answered.
    pub fn submit(&mut self) -> Option<ClientMessage> {
        if std::mem::replace(&mut self.is_waiting, true) {
            return None;
        }
        self.fault.clear();
        let (room, line, shown) = (self.room, self.line, self.fields());
        let read = |index: usize| shown.iter().any(|it| it.index == index).then(|| self.typed[index].clone());
        let reason = read(REASON);
        let Some((measure, _)) = self.chosen() else {
            return Some(ClientMessage::Report { room, line: line?, reason });
        };
        let (nick, duration, new_nick) = (read(NICK), read(DURATION), read(NEW_NICK));
        Some(ClientMessage::Moderate(Moderate { measure, nick, room, line, duration, new_nick, reason }))
    }

    fn chosen(&self) -> Option<(Measure, &'static str)> {
        measures().get(self.choice? as usize).copied()
    }
}

impl HostState {
    /// The name of the button beside a line, if it has one.
    pub fn line_action(&self, entry: &ChatEntry) -> Option<String> {
        let nick = &entry.nick;
        let is_offered = entry.id != 0 && (self.rights.moderator || self.nick.as_ref() != Some(nick));
        is_offered.then(|| if self.rights.moderator { say!("moderate-line", nick) } else { say!("report-line", nick) })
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
            typed: [nick.to_string(), say!("moderate-usual-duration").into(), String::new(), String::new()],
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
