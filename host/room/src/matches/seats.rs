//! Who sits where in a match, from its start or as a late joiner.

use std::net::IpAddr;

use parlor_model::{Event, Nick, Outcome, PlayerId, Presence, Seat, limits};
use parlor_protocol::{Error, ErrorCode};

use super::Match;
use crate::context::{Context, Effect};
use crate::erasure::ABORTED;
use crate::log::Entry;
use crate::roster::{Occupant, Who};
use crate::viewers::{StreamState, Viewer};

impl Match {
    /// The seats that nobody has left, with who is in them and what the referee believes of them.
    pub(super) fn seats(&self) -> impl Iterator<Item = (Seat, Who, Presence)> {
        let occupants = &self.metadata.occupants;
        let seats = Seat::all(occupants.len()).zip(occupants).zip(&self.engine.progress.seats);
        let seats = seats.map(|((seat, occupant), progress)| (seat, occupant.who, progress.presence));
        seats.filter(|(_, _, presence)| *presence != Presence::Left)
    }

    pub(crate) fn seat_of(&self, who: Who) -> Option<Seat> {
        match who {
            Who::StandIn(own) => self.stand_ins().find(|&seat| seat == own),
            _ => self.seats().find(|(_, occupant, _)| *occupant == who).map(|(seat, ..)| seat),
        }
    }

    pub(crate) fn played_seats(&self) -> usize {
        self.seats().count() + self.stand_ins().count()
    }

    /// The last seat that they have had, even if they have left it.
    pub(crate) fn last_seat_of(&self, who: Who) -> Option<Seat> {
        self.metadata.occupants.iter().rposition(|occupant| occupant.who == who).map(|index| Seat(index as u8))
    }

    /// Gives a person's new connection the seat that they have, if any.
    pub(crate) fn reconnect(&mut self, context: &mut Context, who: Who) {
        // Whoever comes back to a match that their leaving has ended sees it as they would have seen it then.
        let is_over = self.is_correspondence() && !self.is_running();
        let left = self.last_seat_of(who).filter(|&seat| is_over && !self.is_taken_over(seat));
        let Some(seat) = self.seat_of(who).or(left) else { return };
        context.viewers.set_seat(who, Some(seat));
        // They were never acknowledged, and a client that starts afresh will use their numbers again.
        self.engine.take_waiting(seat);
    }

    /// Gives each bot that has no viewer one, and returns those bots.
    pub(crate) fn start_bots(&self, context: &mut Context, stream: StreamState) -> Vec<Who> {
        let mut started = Vec::new();
        let members = self.seats().filter_map(|(seat, who, _)| Some((seat, who, who.bot_level()?)));
        let stand_ins = self.stand_ins().map(|seat| (seat, Who::StandIn(seat), u8::MAX));
        for (seat, who, level) in members.chain(stand_ins).filter(|_| self.is_running()) {
            if who == Who::StandIn(seat) && self.rules().manifest().bot_levels.is_empty() {
                context.effects.push(Effect::Expel(who, "the game has no bot"));
            } else if context.viewers.get(who).is_none() {
                let nick = self.metadata.occupants[seat.index()].nick.clone();
                context.viewers.insert(Viewer::new(who, nick, context.environment.start_bot(level), stream, false));
                context.viewers.set_seat(who, Some(seat));
                started.push(who);
            }
        }
        started
    }

    /// Seats that were left are never free again, so nobody may use up many.
    pub(crate) fn require_share_of_seats(&self, who: Who, address: Option<IpAddr>) -> Result<(), Error> {
        let own = self.metadata.occupants.iter().filter(|occupant| occupant.who == who).count();
        let was_left = |seat: &Seat| self.engine.progress.seats[seat.index()].presence == Presence::Left;
        let late = self.late_joiners.iter().filter(|(seat, from)| Some(*from) == address && was_left(seat));
        if own >= limits::SEATS_PER_PLAYER {
            Err(ErrorCode::RoomFull.because(format!("you have left {own} seats of this match; wait for the next")))
        } else if late.count() >= limits::LEFT_SEATS_PER_ADDRESS {
            let limit = limits::LEFT_SEATS_PER_ADDRESS;
            Err(ErrorCode::RoomFull.because(format!("{limit} people from your address have left this match already")))
        } else {
            Ok(())
        }
    }

    pub(crate) fn join_late(&mut self, context: &mut Context, occupant: Occupant, address: Option<IpAddr>) {
        let seat = Seat(self.metadata.occupants.len() as u8);
        context.log.push(&Entry::Seated(occupant.clone()));
        context.viewers.set_seat(occupant.who, Some(seat));
        context.viewers.set_stream(occupant.who, StreamState::AwaitingCatchUp);
        self.late_joiners.extend(address.map(|address| (seat, address)));
        self.add_occupant(occupant);
        self.run_own_event(context, Event::Joined(seat));
    }

    /// Whoever joins late, a rated match stays so, or a loser could take the rating off it.
    pub(super) fn add_occupant(&mut self, occupant: Occupant) {
        self.metadata.stays_rated = self.is_rated();
        self.metadata.occupants.push(occupant);
    }

    /// It happens at once, also in a pause, so that the seat is nobody's by the time that they could come back.
    pub(crate) fn leave(&mut self, context: &mut Context, who: Who) {
        if let Some(seat) = self.seat_of(who) {
            self.run_own_event(context, Event::Left(seat));
        }
    }

    /// Returns whether it knew them by another nick.
    pub(crate) fn rename(&mut self, who: Who, nick: &Nick) -> bool {
        let mut has_changed = false;
        for occupant in self.metadata.occupants.iter_mut().filter(|it| it.who == who && it.nick != *nick) {
            if let Some(Outcome::Void(reason)) = &mut self.engine.progress.outcome
                && reason.strip_suffix(ABORTED) == Some(occupant.nick.as_str())
            {
                *reason = format!("{nick}{ABORTED}");
            }
            (occupant.nick, has_changed) = (nick.clone(), true);
        }
        has_changed
    }

    /// Remembers that someone without a seat has seen a part of a private match.
    pub(crate) fn note_spectator(&mut self, context: &mut Context, player: PlayerId) {
        let is_seated = self.seat_of(Who::Person(player)).is_some();
        let spectators = &mut self.metadata.spectators;
        if !is_seated && spectators.len() < limits::SPECTATORS && spectators.insert(player) {
            context.log.push(&Entry::Spectator(player));
        }
    }
}
