//! A match as its transitions make it: the referee, the counters and each viewer's stream. It knows seats, not people.

use parlor_model::{
    Audience, Body, Event, Fault, FaultKind, MatchTime, News, Outcome, Presence, Seat, SeatStatus, Step,
};

use crate::backlog::Backlog;
use crate::inbox::Inbox;
use crate::progress::{ACTION_WEIGHT, Progress, SeatProgress};
use crate::stream::{StreamItem, viewers};

/// All that the engine needs of a referee that has started. It need not be `Send`.
pub trait EventHandler {
    /// A step that `check` refuses is a fault. To play on after a fault, the state must be as it was before.
    fn handle(
        &mut self,
        now: MatchTime,
        event: &Event,
        check: impl Fn(&Step) -> Result<(), Fault>,
    ) -> Result<Step, Fault>;
}

/// One match. [`submit`](Self::submit) actions as they arrive, [`handle`](Self::handle) what
/// [`take_due`](Self::take_due) gives and each change of presence, and send the [`output`](Self::output).
pub struct Engine<R> {
    pub referee: R,
    pub progress: Progress,
    /// What the transitions since it was last drained have said.
    pub output: Vec<StreamItem>,
    pub(crate) rewind: u32,
    pub(crate) inbox: Inbox,
    pub(crate) earliest_wake: MatchTime,
    pub(crate) backlog: Backlog,
}

impl<R: EventHandler> Engine<R> {
    /// `first` is what the referee's start gave.
    pub fn begin(referee: R, progress: Progress, rewind: u32, first: &Step) -> Result<Self, Fault> {
        check_outcome(first, progress.seats.len())?;
        let mut engine = Self::resume(referee, progress, rewind);
        engine.publish(first);
        Ok(engine)
    }

    /// No action is waiting, and no stream can be resumed from before this point.
    pub fn resume(referee: R, progress: Progress, rewind: u32) -> Self {
        Self {
            referee,
            backlog: Backlog::empty_at(&progress),
            progress,
            output: Vec::new(),
            rewind,
            inbox: Inbox::default(),
            earliest_wake: MatchTime(0),
        }
    }

    /// The same match on a referee that has restored this one's snapshot and asked for this wake-up.
    pub fn fork(&self, referee: R, wake_at: Option<MatchTime>) -> Self {
        let progress = Progress { wake_at, ..self.progress.clone() };
        Self { earliest_wake: self.earliest_wake, ..Self::resume(referee, progress, self.rewind) }
    }

    pub fn is_running(&self) -> bool {
        self.progress.outcome.is_none()
    }

    /// What followed a viewer's message `after`, or none if that place is too old or unknown.
    pub fn stream_since(&self, viewer: Option<Seat>, after: u64) -> Option<Vec<StreamItem>> {
        self.backlog.since(viewer, after)
    }

    /// After a fault nothing has changed, but that the actions of a seat that left no longer wait. A seat that is left
    /// for the second time has lost its stand-in.
    pub fn handle(&mut self, now: MatchTime, event: &Event) -> Result<Step, Fault> {
        if let Event::Left(seat) = *event {
            self.inbox.take(seat);
        }
        let seats = self.progress.seats.len() + usize::from(matches!(event, Event::Joined(_)));
        let step = self.referee.handle(now, event, |step| check_outcome(step, seats))?;
        match *event {
            Event::Action { seat, at, ref body } => {
                let progress = self.count_action(seat)?;
                progress.last_stamp = at;
                progress.log_bytes += ACTION_WEIGHT + body.as_str().len() as u64;
                if let Some(reason) = &step.refusal {
                    self.refuse(seat, reason.clone(), false);
                }
            }
            Event::Wake => {}
            Event::Joined(_) => {
                self.progress.seats.push(SeatProgress::NEW);
                self.backlog.add_seat();
            }
            Event::Away(seat) => self.seat_mut(seat)?.presence = Presence::Away,
            Event::Back(seat) => self.seat_mut(seat)?.presence = Presence::Here,
            Event::Left(seat) => {
                let progress = self.seat_mut(seat)?;
                progress.presence = Presence::Left;
                progress.has_lost_stand_in |= progress.has_stand_in;
            }
        }
        self.publish(&step);
        if let Event::Action { seat, .. } = *event {
            self.acknowledge(seat);
        }
        self.progress.now = now;
        Ok(step)
    }

    /// The seat's next action uses up its number and counts as a strike.
    pub(crate) fn skip(&mut self, seat: Seat, fault: &str) -> Result<(), Fault> {
        let progress = self.count_action(seat)?;
        progress.strikes = progress.strikes.saturating_add(1);
        self.refuse(seat, format!("the action was skipped: {fault}"), true);
        self.acknowledge(seat);
        Ok(())
    }

    pub(crate) fn void(&mut self, reason: String) {
        self.progress.wake_at = None;
        self.progress.outcome = Some(Outcome::Void(reason));
    }

    fn count_action(&mut self, seat: Seat) -> Result<&mut SeatProgress, Fault> {
        self.seat_mut(seat)?.seq += 1;
        self.backlog.note_action(seat);
        self.seat_mut(seat)
    }

    fn publish(&mut self, step: &Step) {
        for (audience, body) in &step.messages {
            self.send(*audience, body);
        }
        self.progress.wake_at = step.wake_at.filter(|_| step.outcome.is_none());
        self.set_status(step.status);
        if let Some(outcome) = &step.outcome {
            self.progress.finish(outcome.clone(), step.results.clone());
        }
    }

    /// It can void the match. An outcome of the same step overrules that.
    pub(crate) fn set_status(&mut self, status: SeatStatus) {
        for seat in self.progress.stand_ins().filter(|&seat| !status.names_for_a_bot(seat)) {
            self.inbox.take(seat);
        }
        self.progress.set_status(status);
        let mut seats = Seat::all(self.progress.seats.len()).zip(&self.progress.seats);
        if seats.any(|(seat, progress)| progress.has_lost_stand_in && status.names_for_a_bot(seat)) {
            self.void("no bot could play on for a player who had left".into());
        }
    }

    fn send(&mut self, audience: Audience, body: &Body) {
        self.backlog.note_message(audience, body);
        for viewer in viewers(self.progress.seats.len()).filter(|&viewer| audience.includes(viewer)) {
            match viewer {
                Some(seat) => self.progress.seats[seat.index()].n += 1,
                None => self.progress.public_n += 1,
            }
            self.tell(viewer, false, |seq| News::Message { body: body.clone(), seq, catch_up: false });
        }
    }

    /// Tells a seat what was wrong with its last action.
    fn refuse(&mut self, seat: Seat, reason: String, is_skip: bool) {
        self.backlog.note_refusal(seat, &reason, is_skip);
        self.tell(Some(seat), is_skip, |seq| News::Refused { seq, reason });
    }

    fn acknowledge(&mut self, seat: Seat) {
        self.tell(Some(seat), false, News::Acknowledged);
    }

    /// `news` is given the number of the viewer's last action.
    fn tell(&mut self, viewer: Option<Seat>, is_skip: bool, news: impl FnOnce(u64) -> News) {
        let (n, seq) = self.progress.counters(viewer);
        self.output.push(StreamItem { viewer, n, news: news(seq), is_skip });
    }

    /// A replay file can name any seat.
    fn seat_mut(&mut self, seat: Seat) -> Result<&mut SeatProgress, Fault> {
        let missing = || Fault::new(FaultKind::Invalid, format!("there is no seat {}", seat.0));
        self.progress.seats.get_mut(seat.index()).ok_or_else(missing)
    }
}

fn check_outcome(step: &Step, seats: usize) -> Result<(), Fault> {
    match &step.outcome {
        Some(outcome) if !outcome.fits(seats) => {
            let cause = format!("the ranking must name each of {seats} seats once, and have no empty place");
            Err(Fault::new(FaultKind::Invalid, cause))
        }
        _ if step.results.as_ref().is_some_and(|results| ![0, seats].contains(&results.seats.len())) => {
            Err(Fault::new(FaultKind::Invalid, format!("the results must have each of {seats} seats, or none")))
        }
        _ => Ok(()),
    }
}
