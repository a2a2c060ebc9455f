//! The events of a running match, and what happens when the referee fails on one.

use std::sync::Arc;

use parlor_engine::{Rejection, Transition};
use parlor_model::{Event, Fault, FaultKind, MatchTime, News, PlayerId, Presence, Rules, Seat};
use parlor_protocol::{Act, Error, ErrorCode, HostMessage};

use super::Match;
use crate::context::{Context, Effect};
use crate::environment::Outgoing;
use crate::log::Entry;
use crate::roster::{Roster, Who};

impl Match {
    /// Takes an action, which runs when it is due.
    pub(crate) fn act(&mut self, context: &mut Context, who: Who, act: Act) -> Result<(), Error> {
        let Act { seq, at, action, match_id } = act;
        let refuse = |code: ErrorCode, text: &str| Err(code.because(text).about_action(seq));
        // A client that names its match will learn from the room that the match is over.
        if match_id.is_some_and(|id| id != self.metadata.id) {
            return Ok(());
        }
        let Some(seat) = context.viewers.seat_of(who) else {
            return refuse(ErrorCode::NotSeated, "you have no seat in this match");
        };
        if match_id.is_none() && self.metadata.unaware.contains(&seat) {
            return refuse(ErrorCode::NoMatch, "a match started while you were away; say `resume` first");
        }
        match self.engine.submit(self.time(context.now), seat, seq, at, action) {
            Ok(()) => Ok(()),
            Err(Rejection::Repeated { handled }) => {
                context.viewers.send(who, Outgoing::Ack(handled));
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

    pub(super) fn refuse_waiting_actions(&mut self, context: &mut Context) {
        for seat in Seat::all(self.engine.progress.seats.len()) {
            let handled = self.engine.progress.counters(Some(seat)).1;
            let waiting = self.engine.take_waiting(seat).len() as u64;
            let Some(who) = context.viewers.in_seat(seat).map(|it| it.who).filter(|who| !who.is_bot()) else {
                continue;
            };
            for seq in handled + 1..=handled + waiting {
                let error = ErrorCode::NoMatch.because("the match is over").about_action(seq);
                context.viewers.send(who, HostMessage::Error(error));
            }
        }
    }

    /// Does the most urgent thing that is due, if any.
    pub(crate) fn step(&mut self, context: &mut Context, roster: &Roster) -> bool {
        self.swap_when_loaded(context, roster)
            || self.report_presence(context, roster)
            || self.catch_spectators_up(context)
            || self.run_next_event(context)
            || self.void_if_stalled(context)
    }

    /// Tells the referee of one seat whose player has gone or come back.
    fn report_presence(&mut self, context: &mut Context, roster: &Roster) -> bool {
        if !self.is_running() || self.paused_at().is_some() {
            return false;
        }
        let event = self.seats().find_map(|(seat, who, believed)| match (roster.presence(who), believed) {
            // Over days, being away is no news.
            (Presence::Away, Presence::Here) if !self.is_correspondence() => Some(Event::Away(seat)),
            (Presence::Here, Presence::Away) => Some(Event::Back(seat)),
            // The host crashed while that event was waiting for an earlier version.
            (Presence::Left, _) => Some(Event::Left(seat)),
            _ => None,
        });
        event.map(|event| self.run_own_event(context, event)).is_some()
    }

    fn run_next_event(&mut self, context: &mut Context) -> bool {
        if !self.is_running() || self.paused_at().is_some() {
            return false;
        }
        match self.engine.take_due(self.time(context.now)) {
            Some((then, event @ Event::Action { seat, .. })) => self.run_action(context, seat, then, event),
            Some((_, event)) => self.run_own_event(context, event),
            None => return false,
        }
        true
    }

    fn run_action(&mut self, context: &mut Context, seat: Seat, now: MatchTime, event: Event) {
        let who = self.actor_in(seat);
        if let Err(fault) = self.commit(context, now, Transition::Event(event), None) {
            self.report(context, &fault, who.player());
            self.skip(context, seat, now, &fault);
        }
        // Or seats could void the match, by filling its log.
        let seats = &self.engine.progress.seats;
        let share = context.environment.policy().match_log_bytes / (seats.len() as u64 + 1);
        if self.is_running() && seats[seat.index()].log_bytes > share {
            context.effects.push(Effect::Expel(who, "your actions have filled the match's log"));
        }
    }

    fn skip(&mut self, context: &mut Context, seat: Seat, now: MatchTime, fault: &Fault) {
        let is_suspect = context.environment.on_probation(self.engine.progress.hash);
        if let Err(fault) = self.engine.referee.revive() {
            self.report(context, &fault, None);
            return self.void(context, fault.for_players(" while the match was rebuilt"));
        }
        self.commit(context, now, Transition::skipped(seat, fault), None).expect("skipping runs no module");
        if !is_suspect && self.engine.progress.seats[seat.index()].has_struck_out() {
            context.effects.push(Effect::Expel(self.actor_in(seat), "your actions kept making the game fail"));
        }
    }

    /// An event that is not an action cannot be skipped. Only the version before a swap can save the match.
    pub(super) fn run_own_event(&mut self, context: &mut Context, event: Event) {
        if !self.is_running() {
            return;
        }
        if let Event::Left(_) = event {
            context.effects.push(Effect::Changed);
        }
        let now = self.time(context.now);
        if let Err(fault) = self.commit(context, now, Transition::Event(event.clone()), None) {
            self.report(context, &fault, None);
            self.fall_back(context, now, event, fault);
        }
    }

    /// It does nothing to a match that is over.
    pub(crate) fn void(&mut self, context: &mut Context, reason: String) {
        if self.is_running() {
            let now = self.time(context.now);
            self.commit(context, now, Transition::Voided(reason), None).expect("voiding runs no module");
        }
    }

    pub(super) fn report(&self, context: &mut Context, fault: &Fault, cause: Option<PlayerId>) {
        context.report(self.rules(), fault, cause);
    }

    /// `index` is its place in the room's log, and `next` the version that a swap moves to. After a fault nothing has changed.
    pub(super) fn apply(
        &mut self,
        now: MatchTime,
        transition: &Transition,
        index: u64,
        next: Option<Arc<dyn Rules>>,
    ) -> Result<(), Fault> {
        let missing = || Fault::new(FaultKind::Invalid, "no module was loaded");
        let said = self.engine.output.len();
        self.engine.apply(now, transition, |_| next.ok_or_else(missing))?;
        self.note_attendance(now, transition);
        self.note_days(now, transition, index, said);
        Ok(())
    }

    /// Applies a transition, and only if that works logs it and sends what it said.
    pub(super) fn commit(
        &mut self,
        context: &mut Context,
        now: MatchTime,
        transition: Transition,
        next: Option<Arc<dyn Rules>>,
    ) -> Result<(), Fault> {
        let awaiting = self.awaiting();
        let stand_ins: Vec<_> = self.stand_ins().collect();
        let attendance = self.attendance();
        let mover = match transition {
            Transition::Event(Event::Action { seat, .. }) => Some(seat),
            _ => None,
        };
        let turns = self.turns().to_vec();
        self.apply(now, &transition, context.log.end(), next)?;
        self.log_bytes += context.log.push(&Entry::Transition(now, transition));
        self.follow_attendance(context, &attendance);
        if self.awaiting() != awaiting || self.turns() != turns {
            context.effects.push(Effect::TurnPassed);
        } else if let Some(seat) = mover.filter(|seat| awaiting.is_some_and(|seats| seats.contains(seat)))
            && !self.engine.output.iter().any(|item| matches!(item.news, News::Refused { .. }))
        {
            context.effects.push(Effect::TurnKept(seat));
        }
        self.change_stand_ins(context, &stand_ins);
        self.publish(context);
        Ok(())
    }

    pub(super) fn publish(&mut self, context: &mut Context) {
        self.send_output(context);
        if !self.is_running() {
            context.effects.push(Effect::Finished);
        } else if self.log_bytes > context.environment.policy().match_log_bytes {
            self.void(context, "the match has outgrown the limit on its log".into());
        }
    }
}
