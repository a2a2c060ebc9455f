//! What only a correspondence room does: it lets people step out, ends turns and waits that have run out, and tells the
//! store whose lists it is in.

use std::collections::BTreeSet;
use std::sync::Arc;

use parlor_model::storage::HeldSeat;
use parlor_model::{HostTime, Nick, limits};
use parlor_protocol::HostMessage;

use super::Room;
use crate::environment::Recipient;
use crate::matches::Match;
use crate::roster::{Member, Missed, Wait, Who};
use crate::settings::DAY_MILLIS;

/// Each offer of a match can make a phone ring, so later ones are listed but are not the player's move.
const ASKED_WHILE_AWAY: u32 = 5;

/// What its players' lists show of a room.
#[derive(Default, PartialEq)]
pub(super) struct Listed {
    seats: Vec<HeldSeat>,
    game: String,
    players: Vec<Nick>,
}

impl Room {
    pub fn is_correspondence(&self) -> bool {
        self.settings.days_per_move.is_some()
    }

    /// The connection leaves, and its seat stays. It does nothing if another has taken its place.
    pub fn step_out(&mut self, now: HostTime, recipient: &Arc<dyn Recipient>) {
        if let Some(who) = self.context.viewers.behind(recipient) {
            self.see_off(who, None);
            self.disconnect(now, recipient);
        }
    }

    /// Notes that a member has gone or come back. `away_since` is up to date.
    pub(super) fn note_absence(&mut self, who: Who) {
        let moves_seen = self.current.as_ref().map_or(&[][..], Match::moves).to_vec();
        let is_correspondence = self.is_correspondence();
        if let Some(member) = self.roster.member_mut(who).filter(|_| is_correspondence) {
            member.missed = member.away_since.map(|_| Missed { moves_seen, ..Missed::default() });
        }
    }

    /// None for someone who has no seat in a correspondence room.
    pub(super) fn while_away(&self, who: Who) -> Option<HostMessage> {
        let missed = self.roster.member(who).filter(|_| self.is_correspondence())?.missed.as_ref();
        let moves = self.current.as_ref().map_or(&[][..], Match::moves);
        let seen = missed.map_or(moves, |missed| &missed.moves_seen).iter().chain(std::iter::repeat(&0));
        Some(HostMessage::WhileAway {
            moves: moves.iter().zip(seen).map(|(made, seen)| made.saturating_sub(*seen)).collect(),
            lines: missed.map_or(0, |missed| missed.lines.min(limits::CHAT_LINES as u32)),
        })
    }

    /// It stays in their list until they have been back.
    pub(super) fn note_missed_end(&mut self, is_meant: impl Fn(Option<&Match>, Who) -> bool) {
        for member in self.roster.members.iter_mut().filter(|it| is_meant(self.current.as_ref(), it.occupant.who)) {
            member.missed.iter_mut().for_each(|missed| missed.end = true);
        }
    }

    /// Gives the room all its days to find a match. The caller stores the roster.
    pub(super) fn begin_wait(&mut self) {
        if self.is_correspondence() {
            let closes_at = self.context.now + u64::from(limits::IDLE_ROOM_DAYS) * DAY_MILLIS;
            self.roster.wait = Some(Wait { index: self.context.log.end(), closes_at });
            for missed in self.roster.members.iter_mut().filter_map(|member| member.missed.as_mut()) {
                missed.waits = missed.waits.saturating_add(1);
            }
        }
    }

    /// The first to want another match gives the others time to answer.
    pub(super) fn begin_offer(&mut self) {
        if !self.roster.has_an_offer() {
            self.begin_wait();
        }
    }

    pub(super) fn days_end_at(&self) -> Option<HostTime> {
        match self.running() {
            Some(running) => running.first_deadline().map(|(_, at)| at),
            None => self.roster.wait.map(|wait| wait.closes_at),
        }
    }

    /// Returns whether the days of a seat or of the room had run out.
    pub(super) fn end_days(&mut self) -> bool {
        if self.days_end_at().is_none_or(|at| at > self.context.now) {
            return false;
        }
        match self.running().and_then(Match::first_deadline) {
            Some((who, _)) if who.is_bot() => self.remove(who, Some("its days for a move ran out")),
            Some((late, _)) => {
                self.note_missed_end(|_, who| who == late);
                self.change_roster(|_| ());
                self.leave_match(late);
            }
            None => self.shut(&format!("no match has begun for {} days", limits::IDLE_ROOM_DAYS)),
        }
        true
    }

    /// None if the room is not in this member's list.
    fn held_seat(&self, member: &Member) -> Option<HeldSeat> {
        let who = member.occupant.who;
        let over = HeldSeat { player: who.player()?, started: None, turn: None, deadline: None };
        let open = match self.running() {
            Some(running) => running.seat_of(who).map(|_| HeldSeat {
                started: Some(running.metadata().first_index),
                turn: running.turn_of(who).map(|turn| turn.index),
                deadline: running.deadline_for(who),
                ..over
            }),
            None => self.roster.wait.filter(|_| self.roster.has_an_offer() || self.current.is_none()).map(|wait| {
                let is_pestered = member.missed.as_ref().is_some_and(|missed| missed.waits > ASKED_WHILE_AWAY);
                let is_asked = self.roster.has_an_offer() && !member.wants_to_play() && !is_pestered;
                HeldSeat { turn: is_asked.then_some(wait.index), deadline: Some(wait.closes_at), ..over }
            }),
        };
        open.or(member.missed.as_ref().is_some_and(|missed| missed.end).then_some(over))
    }

    /// It follows from what is stored of the room, so a room that is loaded knows what the store has.
    pub(super) fn listed(&self) -> Listed {
        if !self.is_correspondence() {
            return Listed::default();
        }
        Listed {
            seats: self.roster.members.iter().filter_map(|member| self.held_seat(member)).collect(),
            game: self.settings.game.clone(),
            players: self.roster.members.iter().map(|member| member.occupant.nick.clone()).collect(),
        }
    }

    /// Adds the seats to the next append if they have changed, and has those told whose lists are then out of date.
    pub(super) fn store_seats(&mut self) {
        if !self.is_correspondence() {
            return;
        }
        let (now, closes) = (self.listed(), self.context.log.changes.close);
        let before = &self.stored_listed;
        let concerns_all = closes || now.game != before.game || now.players != before.players;
        let has_changed = |seat: &&HeldSeat| concerns_all || !(before.seats.contains(seat) && now.seats.contains(seat));
        let players: BTreeSet<_> =
            before.seats.iter().chain(&now.seats).filter(has_changed).map(|it| it.player).collect();
        if closes || now.seats != before.seats {
            self.context.log.changes.seats = Some(now.seats.clone());
        }
        for player in players {
            let connections = self.context.environment.connections_of(player);
            self.context.viewers.reply(&connections, HostMessage::MyMatchesChanged);
        }
        self.stored_listed = now;
    }
}
