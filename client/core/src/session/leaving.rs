//! Leaving a room, whether or not the host is there to hear of it.

use parlor_model::RoomCode;
use parlor_protocol::{ClientMessage, HostMessage, Message};
use web_time::{Duration, Instant};

use super::{Event, Session};
use crate::Command;
use crate::keepalive::Phase;

/// How long the room stays in view for the host to answer. A host that is frozen looks connected for much longer.
const ANSWER_TIME: Duration = Duration::from_secs(1);

/// A request to leave, until the host has confirmed it.
pub(super) struct Leaving {
    pub(super) code: RoomCode,
    answer_by: Option<Instant>,
}

impl Leaving {
    pub(super) fn new(code: RoomCode) -> Self {
        Self { code, answer_by: None }
    }
}

impl Session {
    /// The room that the player has left here, though the host has yet to hear of it. A later session should be told,
    /// in [`Hello::leaving`](super::Hello::leaving).
    pub fn unconfirmed_leave(&self) -> Option<RoomCode> {
        self.leaving.as_ref().filter(|_| self.room.is_none()).map(|leaving| leaving.code)
    }

    /// Whether a request to leave or to step out has no answer yet.
    pub fn is_leaving(&self) -> bool {
        self.leaving.is_some() || self.correspondence.is_going
    }

    pub(super) fn leave_deadline(&self) -> Option<Instant> {
        self.leaving.as_ref().filter(|_| self.room.is_some())?.answer_by
    }

    /// Puts the player out of the room here, if the host cannot or does not answer.
    pub(super) fn leave_unanswered(&mut self, now: Instant) {
        let Some(leaving) = self.leaving.as_mut().filter(|_| self.room.is_some()) else { return };
        if now >= *leaving.answer_by.get_or_insert(now + ANSWER_TIME) || self.keepalive.phase != Phase::Open {
            self.events.push_back(Event::Message(HostMessage::LeftRoom { code: leaving.code, reason: None }));
            self.room = None;
            self.stream = None;
        }
    }

    /// Takes the room that a welcome names, and returns the one to go back to. If the player has left it, the host is
    /// told now.
    pub(super) fn room_to_resume(&mut self, named: Option<RoomCode>) -> Option<RoomCode> {
        let Some(code) = self.leaving.as_ref().map(|leaving| leaving.code) else { return named };
        // What was meant for the room, such as a line of chat, must not reach the lobby.
        let asked_at = self.requests.iter().rposition(|request| *request == ClientMessage::LeaveRoom);
        self.requests.drain(..asked_at.map_or(0, |position| position + 1));
        if named == Some(code) {
            self.commands.push(Command::Send(ClientMessage::LeaveRoom.encode()));
            None
        } else {
            self.leaving = None;
            named
        }
    }
}
