//! A seat in a correspondence room. No welcome names that room, and nobody goes from it before their moves are stored.

use parlor_model::{Body, MatchId, MatchTime, RoomCode, StampedAction};
use parlor_protocol::{ClientMessage, Error, HostMessage, Message, RoomInfo};
use web_time::Instant;

use super::receive::is_temporary;
use super::{Session, enters_room};
use crate::Command;
use crate::keepalive::Phase;

#[derive(Default)]
pub(super) struct Correspondence {
    /// The room to join again after a welcome. Other requests wait until the host has described it.
    pub(super) returning: Option<RoomCode>,
    has_asked_to_return: bool,
    /// The player has asked to step out or to give the seat up, and is still in the room.
    pub(super) is_going: bool,
    /// An earlier session's, until this one's stream has taken them over.
    inherited: Option<UnsentMoves>,
}

/// A match's actions that the host has not acknowledged.
struct UnsentMoves {
    code: RoomCode,
    match_id: MatchId,
    /// The number of the action before them.
    after: u64,
    actions: Vec<Body>,
}

impl Correspondence {
    pub(super) fn new(unsent_moves: &[String]) -> Self {
        Self { inherited: UnsentMoves::read(unsent_moves), ..Self::default() }
    }
}

impl UnsentMoves {
    fn read(texts: &[String]) -> Option<Self> {
        let [code, match_id, after, bodies @ ..] = texts else { return None };
        let mut actions = Vec::new();
        for body in bodies {
            actions.push(Body::new(body).ok()?);
        }
        Some(Self { code: code.parse().ok()?, match_id: match_id.parse().ok()?, after: after.parse().ok()?, actions })
    }
}

/// Whether the viewer has a seat there that is kept while they are elsewhere.
pub(crate) fn keeps_seat(room: &RoomInfo) -> bool {
    room.days_per_move.is_some() && room.seat.is_some()
}

impl Session {
    /// Whether a move in a correspondence room has yet to be acknowledged.
    pub fn is_sending_move(&self) -> bool {
        let is_pending = self.stream.as_ref().is_some_and(|stream| stream.pending().1.next().is_some());
        self.correspondence.inherited.is_some() || (is_pending && self.kept_room().is_some())
    }

    /// Those moves as texts, to be kept for a later session's [`Hello::unsent_moves`](super::Hello::unsent_moves).
    pub(crate) fn unsent_moves(&self) -> Option<Vec<String>> {
        if self.correspondence.inherited.is_some() {
            return Some(self.hello.unsent_moves.clone());
        }
        let stream = self.stream.as_ref().filter(|_| self.is_sending_move())?;
        let (after, actions) = stream.pending();
        let mut texts = vec![self.kept_room()?.to_string(), stream.info.id.to_string(), after.to_string()];
        actions.for_each(|action| texts.push(action.body.as_str().into()));
        Some(texts)
    }

    pub(super) fn kept_room(&self) -> Option<RoomCode> {
        self.room.as_ref().filter(|room| keeps_seat(room)).map(|room| room.code)
    }

    /// The host has stepped the player out with the connection, so they need not wait for it to do so.
    pub(super) fn step_out_offline(&mut self, now: Instant) {
        let wants_to = self.correspondence.is_going || self.entering.is_some();
        let is_done = !self.has_business_in_room();
        if let Some(code) = self.kept_room().filter(|_| wants_to && is_done && self.keepalive.phase != Phase::Open) {
            self.handle(now, HostMessage::LeftRoom { code, reason: None });
        }
    }

    /// Takes the room that a welcome names.
    pub(super) fn plan_return(&mut self, named: Option<RoomCode>) {
        let kept = self.kept_room();
        let state = &mut self.correspondence;
        state.inherited.take_if(|_| named.is_some());
        state.returning = kept.or(state.inherited.as_ref().map(|moves| moves.code)).filter(|_| named.is_none());
        state.has_asked_to_return = false;
        if state.returning.is_some() && state.is_going && !self.requests.iter().any(goes_from_room) {
            self.requests.push_back(ClientMessage::StepOut);
        }
    }

    /// A client that nobody looks at stays out, since the player may have taken the room to another device meanwhile.
    pub(super) fn flush_for_return(&mut self) {
        while let Some(place) = self.requests.iter().position(|it| matches!(it, ClientMessage::Looking { .. })) {
            self.commands.extend(self.requests.remove(place).map(|request| Command::Send(request.encode())));
        }
        let is_due = self.hold_until.is_none() && (!self.is_unseen || self.has_business_in_room());
        if let Some(code) = self.correspondence.returning.filter(|_| is_due)
            && !std::mem::replace(&mut self.correspondence.has_asked_to_return, true)
        {
            self.commands.push(Command::Send(ClientMessage::JoinRoom { code }.encode()));
        }
    }

    fn has_business_in_room(&self) -> bool {
        self.is_sending_move() || self.requests.iter().any(is_for_room)
    }

    pub(super) fn return_refused(&mut self, now: Instant, code: RoomCode, error: Error) {
        if is_temporary(error.code) {
            self.correspondence.has_asked_to_return = false;
            self.hold(now);
        } else {
            self.handle(now, HostMessage::LeftRoom { code, reason: Some(error.text) });
        }
    }

    /// Takes a description of the room, and tells whether it ends a return.
    pub(super) fn note_return(&mut self, room: &RoomInfo) -> bool {
        let running = room.current.as_ref().filter(|it| it.outcome.is_none() && it.seat.is_some()).map(|it| it.id);
        self.correspondence.inherited.take_if(|moves| running != Some(moves.match_id));
        self.correspondence.returning.take().is_some()
    }

    /// Gives a new stream, which accounts for the actions up to `seq`, those of an earlier session that follow.
    pub(super) fn inherit_moves(&mut self, seq: u64) {
        if let (Some(moves), Some(stream)) = (self.correspondence.inherited.take(), &mut self.stream) {
            for body in moves.actions.into_iter().skip(seq.saturating_sub(moves.after) as usize) {
                // The host moves so old a stamp up to what it accepts.
                stream.act(StampedAction { at: MatchTime(0), body });
            }
        }
    }

    /// The player is out of this room, and what was meant for it must reach neither the lobby nor the next room.
    pub(super) fn forget_kept_room(&mut self, code: RoomCode) {
        if [self.kept_room(), self.correspondence.returning].contains(&Some(code)) {
            self.correspondence = Correspondence::default();
            self.requests.retain(|request| !is_for_room(request) && *request != ClientMessage::StepOut);
        }
    }

    /// How many of the waiting requests may be sent now.
    pub(super) fn free_requests(&self) -> usize {
        let held = self.requests.iter().position(|request| self.is_sending_move() && goes_from_room(request));
        held.unwrap_or(self.requests.len())
    }
}

pub(super) fn goes_from_room(request: &ClientMessage) -> bool {
    matches!(request, ClientMessage::StepOut | ClientMessage::LeaveRoom) || enters_room(request)
}

fn is_for_room(request: &ClientMessage) -> bool {
    use ClientMessage::{Abort, Chat, LeaveRoom, Resign};
    matches!(request, Abort | Chat { .. } | LeaveRoom | Resign)
}
