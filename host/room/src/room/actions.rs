//! The events of a running match, and what happens when the referee fails on one.

use parlor_engine::{Rejection, Turn};
use parlor_model::{Event, Fault, FaultKind, HostTime, MatchTime, PlayerId, Presence, Seat};
use parlor_protocol::{Act, Error, ErrorCode, HostMessage};

use super::{Match, Room};
use crate::Outgoing;
use crate::log::Entry;

impl Match {
    pub(super) fn next_event_due(&self) -> Option<HostTime> {
        self.facts.clock.reaches(self.engine.next_due()?)
    }
}

impl Room {
    pub(super) fn act(&mut self, index: usize, act: Act) -> Result<(), Error> {
        let Act { seq, at, action, match_id } = act;
        let refuse = |code: ErrorCode, text: &str| Err(code.because(text).about_action(seq));
        let Some(current) = &mut self.current else { return refuse(ErrorCode::NoMatch, "the match has not started") };
        // A client that names its match will learn from the room that the match is over.
        if match_id.is_some_and(|id| id != current.facts.id) {
            return Ok(());
        }
        let Some(seat) = self.viewers[index].seat else {
            return refuse(ErrorCode::NotSeated, "you have no seat in this match");
        };
        if match_id.is_none() && current.facts.unaware.contains(&seat) {
            return refuse(ErrorCode::NoMatch, "a match started while you were away; say `resume` first");
        }
        match current.engine.submit(current.time(self.now), seat, seq, at, action) {
            Ok(()) => Ok(()),
            Err(Rejection::Repeated { handled }) => {
                self.send(index, Outgoing::Ack(handled));
                Ok(())
            }
            Err(Rejection::MatchOver) if match_id.is_some() => Ok(()),
            Err(Rejection::MatchOver) => refuse(ErrorCode::NoMatch, "the match is over"),
            Err(Rejection::OutOfOrder { expected }) => {
                refuse(ErrorCode::OutOfOrder, &format!("the next action is number {expected}"))
            }
            Err(Rejection::TooManyWaiting) => refuse(ErrorCode::RateLimited, "too many of your actions are waiting"),
        }
    }

    pub(super) fn turn_waiting_actions_away(&mut self) {
        let Some(current) = &mut self.current else { return };
        for seat in Seat::all(current.engine.progress.seats.len()) {
            let handled = current.engine.progress.counters(Some(seat)).1;
            let waiting = current.engine.take_waiting(seat).len() as u64;
            for viewer in self.viewers.iter().filter(|viewer| viewer.seat == Some(seat) && !viewer.who.is_bot()) {
                let errors =
                    (1..=waiting).map(|n| ErrorCode::NoMatch.because("the match is over").about_action(handled + n));
                self.outbox.extend(errors.map(|error| (viewer.link.clone(), HostMessage::Error(error).into())));
            }
        }
    }

    /// Tells the referee of one seat whose player has gone or come back.
    pub(super) fn report_presence(&mut self) -> bool {
        let Some(running) = self.running().filter(|_| !self.is_paused()) else { return false };
        let event = running.seats().find_map(|(seat, who, believed)| match (self.presence(who), believed) {
            (Presence::Away, Presence::Here) => Some(Event::Away(seat)),
            (Presence::Here, Presence::Away) => Some(Event::Back(seat)),
            _ => None,
        });
        event.map(|event| self.run_own_event(event)).is_some()
    }

    pub(super) fn run_next_event(&mut self) -> bool {
        let host_time = self.now;
        let Some(running) = self.unpaused_mut() else { return false };
        let now = running.time(host_time);
        match running.engine.take_due(now) {
            Some((then, event @ Event::Action { seat, .. })) => self.run_action(seat, then, event),
            Some((_, event)) => self.run_own_event(event),
            None => return false,
        }
        true
    }

    fn run_action(&mut self, seat: Seat, now: MatchTime, event: Event) {
        if let Err(fault) = self.take_turn(now, Turn::Event(event)) {
            self.skip(seat, now, &fault);
        }
        // Or seats could void the match, by filling its log.
        let Some(running) = self.running() else { return };
        let seats = &running.engine.progress.seats;
        if seats[seat.index()].log_bytes > self.environment.policy().match_log_bytes / (seats.len() as u64 + 1) {
            self.remove(running.facts.occupants[seat.index()].who, Some("your actions have filled the match's log"));
        }
    }

    fn skip(&mut self, seat: Seat, now: MatchTime, fault: &Fault) {
        let Some(who) = self.current.as_ref().map(|current| current.facts.occupants[seat.index()].who) else { return };
        self.report(fault, who.player());
        let Some(current) = &mut self.current else { return };
        let is_suspect = self.environment.on_probation(current.engine.progress.hash);
        if let Err(fault) = current.engine.referee.revive() {
            self.report(&fault, None);
            return self.void(fault.for_players(" while the match was rebuilt"));
        }
        self.take_turn(now, Turn::skipped(seat, fault)).expect("skipping runs no module");
        if !is_suspect
            && self.current.as_ref().is_some_and(|it| it.engine.progress.seats[seat.index()].has_struck_out())
        {
            self.remove(who, Some("your actions kept making the game fail"));
        }
    }

    /// An event that is not an action cannot be skipped. Only the version before a swap can save the match.
    pub(super) fn run_own_event(&mut self, event: Event) {
        let host_time = self.now;
        let Some(running) = self.running() else { return };
        let now = running.time(host_time);
        if let Event::Left(_) = event {
            self.note_change();
        }
        let Err(fault) = self.take_turn(now, Turn::Event(event.clone())) else { return };
        self.report(&fault, None);
        if !self.swap_back() || self.take_turn(now, Turn::Event(event)).inspect_err(|f| self.report(f, None)).is_err() {
            self.void(fault.for_players(""));
        }
    }

    /// Every fault of a match that has started passes through here.
    pub(super) fn report(&mut self, fault: &Fault, cause: Option<PlayerId>) {
        self.is_stranded |= fault.kind == FaultKind::Shortage;
        let rules = self.current.as_ref().map_or(&self.rules, |current| &current.engine.referee.rules);
        self.environment.report_fault(&**rules, fault, cause);
    }

    /// Applies a turn, and only if that works logs it and sends what it said.
    pub(super) fn take_turn(&mut self, now: MatchTime, turn: Turn) -> Result<(), Fault> {
        let Some(current) = &mut self.current else { return Ok(()) };
        let modules = |hash| self.environment.module(hash).map_err(|cause| Fault::new(FaultKind::Invalid, cause));
        current.engine.apply(now, &turn, modules)?;
        current.log_bytes += self.journal.push(&Entry::Turn(now, turn));
        self.conclude_turn();
        Ok(())
    }

    pub(super) fn conclude_turn(&mut self) {
        self.send_output();
        let Some(current) = &self.current else { return };
        if let Some(outcome) = current.engine.progress.outcome.clone() {
            self.finish(outcome);
        } else if current.log_bytes > self.environment.policy().match_log_bytes {
            self.void("the match has outgrown the limit on its log".into());
        }
    }
}
