//! The events of a running match, and what happens when the referee fails on one.

use parlor_model::{Event, Fault, FaultKind, HostTime, MatchTime, PlayerId, Presence, Seat, limits};
use parlor_protocol::{Act, Error, ErrorCode, HostMessage};

use super::{Match, Room};
use crate::Outgoing;
use crate::log::{Entry, Turn};

impl Match {
    fn wake_due(&self) -> Option<MatchTime> {
        self.play.progress.wake_at.map(|asked| asked.max(self.earliest_wake))
    }

    pub(super) fn next_event_due(&self) -> Option<HostTime> {
        let due = self.wake_due().into_iter().chain(self.inbox.next().map(|(_, due)| due)).min()?;
        self.facts.clock.reaches(due)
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
        let handled = current.play.counters(Some(seat)).1;
        let expected = handled + current.inbox.count(seat) + 1;
        if (1..expected).contains(&seq) {
            self.send(index, Outgoing::Ack(handled));
        } else if !current.play.is_running() {
            return if match_id.is_some() { Ok(()) } else { refuse(ErrorCode::NoMatch, "the match is over") };
        } else if seq != expected {
            return refuse(ErrorCode::OutOfOrder, &format!("the next action is number {expected}"));
        } else if !current.inbox.push(seat, current.time(self.now), at, action) {
            return refuse(ErrorCode::RateLimited, "too many of your actions are waiting");
        }
        Ok(())
    }

    pub(super) fn turn_waiting_actions_away(&mut self) {
        let Some(current) = &mut self.current else { return };
        let inbox = std::mem::take(&mut current.inbox);
        for viewer in self.viewers.iter().filter(|viewer| !viewer.who.is_bot()) {
            let (handled, waiting) = (current.play.counters(viewer.seat).1, viewer.seat.map_or(0, |s| inbox.count(s)));
            let errors =
                (1..=waiting).map(|n| ErrorCode::NoMatch.because("the match is over").about_action(handled + n));
            self.outbox.extend(errors.map(|error| (viewer.link.clone(), HostMessage::Error(error).into())));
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
        let wake = running.wake_due().filter(|&due| due <= now);
        match (running.inbox.next().filter(|&(_, due)| due <= now), wake) {
            (Some((seat, _)), None) => self.run_action(seat, now),
            // A busy room must not charge its own delay to a player, nor let wake-ups starve the actions.
            (Some((seat, due)), Some(wake)) if due < wake => {
                let then = due.max(running.play.progress.now);
                self.run_action(seat, then);
            }
            (_, Some(_)) => {
                running.earliest_wake = now + limits::WAKE_GAP_MILLIS;
                self.run_own_event(Event::Wake);
            }
            (None, None) => return false,
        }
        true
    }

    fn run_action(&mut self, seat: Seat, now: MatchTime) {
        let Some(running) = self.running_mut() else { return };
        let Some(action) = running.inbox.pop(seat) else { return };
        let earliest = (now - running.facts.rewind.into()).max(running.play.progress.seats[seat.index()].last_stamp);
        let event = Event::Action { seat, at: action.stamp.max(earliest).min(now), body: action.body };
        if let Err(fault) = self.take_turn(now, Turn::Event(event)) {
            self.skip(seat, now, &fault);
        }
        // Or seats could void the match, by filling its log.
        let Some(running) = self.running() else { return };
        let seats = &running.play.progress.seats;
        if seats[seat.index()].log_bytes > self.environment.policy().match_log_bytes / (seats.len() as u64 + 1) {
            self.remove(running.facts.occupants[seat.index()].who, Some("your actions have filled the match's log"));
        }
    }

    fn skip(&mut self, seat: Seat, now: MatchTime, fault: &Fault) {
        let Some(who) = self.current.as_ref().map(|current| current.facts.occupants[seat.index()].who) else { return };
        self.report(fault, who.player());
        let Some(current) = &mut self.current else { return };
        let is_suspect = self.environment.on_probation(current.play.progress.hash);
        let strikes = current.play.progress.seats[seat.index()].strikes.saturating_add(1);
        if let Err(fault) = current.play.driver.revive() {
            self.report(&fault, None);
            return self.void(format!("{} while the match was rebuilt", fault.kind));
        }
        self.take_turn(now, Turn::Skipped { seat, fault: fault.kind }).expect("skipping runs no module");
        if strikes >= limits::STRIKES && !is_suspect {
            self.remove(who, Some("your actions kept making the game fail"));
        }
    }

    /// An event that is not an action cannot be skipped. Only the version before a swap can save the match.
    pub(super) fn run_own_event(&mut self, event: Event) {
        let host_time = self.now;
        let Some(running) = self.running_mut() else { return };
        let now = running.time(host_time);
        if let Event::Left(seat) = event {
            running.inbox.clear(seat);
            self.note_change();
        }
        let Err(fault) = self.take_turn(now, Turn::Event(event.clone())) else { return };
        self.report(&fault, None);
        if !self.swap_back() || self.take_turn(now, Turn::Event(event)).inspect_err(|f| self.report(f, None)).is_err() {
            self.void(fault.kind.to_string());
        }
    }

    /// Every fault of a match that has started passes through here.
    pub(super) fn report(&mut self, fault: &Fault, cause: Option<PlayerId>) {
        self.is_stranded |= fault.kind == FaultKind::Shortage;
        let rules = self.current.as_ref().map_or(&self.rules, |current| &current.play.driver.rules);
        self.environment.report_fault(&**rules, fault, cause);
    }

    /// Applies a turn, and only if that works logs it and sends what it said.
    pub(super) fn take_turn(&mut self, now: MatchTime, turn: Turn) -> Result<(), Fault> {
        let Some(current) = &mut self.current else { return Ok(()) };
        let modules = |hash| self.environment.module(hash).map_err(|cause| Fault::new(FaultKind::Invalid, cause));
        current.play.apply(now, &turn, modules)?;
        let actor = match turn {
            Turn::Event(Event::Action { seat, .. }) | Turn::Skipped { seat, .. } => Some(seat),
            _ => None,
        };
        current.log_bytes += self.journal.push(&Entry::Turn(now, turn));
        self.conclude_turn(actor);
        Ok(())
    }

    pub(super) fn conclude_turn(&mut self, actor: Option<Seat>) {
        self.stream_what_was_told(actor);
        let Some(current) = &self.current else { return };
        if let Some(outcome) = current.play.progress.outcome.clone() {
            self.finish(outcome);
        } else if current.log_bytes > self.environment.policy().match_log_bytes {
            self.void("the match has outgrown the limit on its log".into());
        }
    }
}
