//! A match as its turns make it: the referee, the counters and each viewer's stream. It knows seats, not people.

use std::sync::Arc;

use parlor_model::{
    Allowance, Event, Fault, FaultKind, MatchTime, ModuleHash, Outcome, Presence, Rules, Seat, Setup, Step,
};
use parlor_protocol::{Error, ErrorCode};
use serde::{Deserialize, Serialize};

use crate::driver::Driver;
use crate::log::{ACTION_WEIGHT, Turn};
use crate::stream::{Backlog, Item, viewers};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) hash: ModuleHash,
    /// The module before the last swap.
    pub(crate) earlier_hash: Option<ModuleHash>,
    /// The time of the last turn.
    pub(crate) now: MatchTime,
    pub(crate) wake_at: Option<MatchTime>,
    pub(crate) seats: Vec<SeatProgress>,
    /// The number of the spectators' last message.
    public_n: u64,
    pub(crate) outcome: Option<Outcome>,
}

impl Progress {
    fn counters(&self, viewer: Option<Seat>) -> (u64, u64) {
        let seat = viewer.and_then(|seat| self.seats.get(seat.index()));
        seat.map_or((self.public_n, 0), |seat| (seat.n, seat.seq))
    }

    fn empty_backlog(&self) -> Backlog {
        Backlog::starting_after(viewers(self.seats.len()).map(|viewer| self.counters(viewer)))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeatProgress {
    /// As the referee was last told.
    pub(crate) presence: Presence,
    pub(crate) seq: u64,
    n: u64,
    pub(crate) last_stamp: MatchTime,
    pub(crate) strikes: u8,
    /// About how much of the log its actions are.
    pub(crate) log_bytes: u64,
}

const NEW_SEAT: SeatProgress =
    SeatProgress { presence: Presence::Here, seq: 0, n: 0, last_stamp: MatchTime(0), strikes: 0, log_bytes: 0 };

/// Something for one seat, or for all spectators.
pub(crate) struct Told {
    pub(crate) viewer: Option<Seat>,
    /// The number of the stream's last message, this one included.
    pub(crate) n: u64,
    pub(crate) item: Item,
}

pub(crate) struct Play {
    pub(crate) driver: Driver,
    pub(crate) progress: Progress,
    /// What the turns since it was last drained have said.
    pub(crate) told: Vec<Told>,
    pub(crate) backlog: Backlog,
}

impl Play {
    pub(crate) fn start(rules: Arc<dyn Rules>, setup: &Setup, allowance: Allowance) -> Result<Self, Fault> {
        let (driver, step) = Driver::start(rules, setup, allowance)?;
        check_outcome(&step, setup.seats.into())?;
        let progress = Progress {
            hash: driver.rules.hash(),
            earlier_hash: None,
            now: MatchTime(0),
            wake_at: None,
            seats: vec![NEW_SEAT; setup.seats.into()],
            public_n: 0,
            outcome: None,
        };
        let mut play = Self::resume(driver, progress);
        play.publish(step);
        Ok(play)
    }

    pub(crate) fn resume(driver: Driver, progress: Progress) -> Self {
        Self { driver, backlog: progress.empty_backlog(), progress, told: Vec::new() }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.progress.outcome.is_none()
    }

    /// The last message of a viewer's stream, and their last action.
    pub(crate) fn counters(&self, viewer: Option<Seat>) -> (u64, u64) {
        self.progress.counters(viewer)
    }

    /// After a fault nothing has changed. `modules` is asked only for a swap.
    pub(crate) fn apply(
        &mut self,
        now: MatchTime,
        turn: &Turn,
        modules: impl FnOnce(ModuleHash) -> Result<Arc<dyn Rules>, Fault>,
    ) -> Result<(), Fault> {
        match turn {
            Turn::Event(event) => self.handle(now, event)?,
            Turn::Skipped { seat, fault } => {
                let progress = self.seat_mut(*seat)?;
                progress.seq += 1;
                progress.strikes = progress.strikes.saturating_add(1);
                self.backlog.note_action(*seat);
                self.object(*seat, ErrorCode::ModuleFailed.because(format!("the action was skipped: {fault}")));
            }
            Turn::Swapped { hash, snapshot } => {
                let (driver, wake_at) = Driver::restore(modules(*hash)?, &snapshot.0, self.driver.allowance())?;
                self.driver = driver;
                self.progress.earlier_hash = Some(std::mem::replace(&mut self.progress.hash, *hash));
                self.progress.wake_at = wake_at;
                self.progress.seats.iter_mut().for_each(|seat| seat.strikes = 0);
                // The old version's messages mean nothing to the new one's screen.
                self.backlog = self.progress.empty_backlog();
            }
            Turn::Voided(reason) => {
                self.progress.wake_at = None;
                self.progress.outcome = Some(Outcome::Void(reason.clone()));
            }
        }
        self.progress.now = now;
        Ok(())
    }

    fn handle(&mut self, now: MatchTime, event: &Event) -> Result<(), Fault> {
        let seats = self.progress.seats.len() + usize::from(matches!(event, Event::Joined(_)));
        let mut step = self.driver.handle(now, event, |step| check_outcome(step, seats))?;
        match *event {
            Event::Action { seat, at, ref body } => {
                let progress = self.seat_mut(seat)?;
                progress.seq += 1;
                progress.last_stamp = at;
                progress.log_bytes += ACTION_WEIGHT + body.as_str().len() as u64;
                self.backlog.note_action(seat);
                self.driver.usage.actions += 1;
                if let Some(reason) = step.refusal.take() {
                    self.object(seat, ErrorCode::Refused.because(reason));
                }
            }
            Event::Wake => {}
            Event::Joined(_) => {
                self.progress.seats.push(NEW_SEAT);
                self.backlog.add_seat();
            }
            Event::Away(seat) => self.seat_mut(seat)?.presence = Presence::Away,
            Event::Back(seat) => self.seat_mut(seat)?.presence = Presence::Here,
            Event::Left(seat) => self.seat_mut(seat)?.presence = Presence::Left,
        }
        self.publish(step);
        Ok(())
    }

    fn publish(&mut self, step: Step) {
        for (audience, body) in step.messages {
            self.backlog.note_message(audience, &body);
            for viewer in viewers(self.progress.seats.len()).filter(|&viewer| audience.includes(viewer)) {
                match viewer {
                    Some(seat) => self.progress.seats[seat.index()].n += 1,
                    None => self.progress.public_n += 1,
                }
                self.tell(viewer, Item::Message { seq: self.counters(viewer).1, body: body.clone() });
            }
        }
        self.progress.wake_at = step.wake_at.filter(|_| step.outcome.is_none());
        self.progress.outcome = step.outcome;
    }

    /// Tells a seat what was wrong with its last action.
    fn object(&mut self, seat: Seat, error: Error) {
        let error = error.about_action(self.counters(Some(seat)).1);
        self.backlog.note_error(seat, &error);
        self.tell(Some(seat), Item::Error(Box::new(error)));
    }

    fn tell(&mut self, viewer: Option<Seat>, item: Item) {
        self.told.push(Told { viewer, n: self.counters(viewer).0, item });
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
            Err(Fault::new(FaultKind::Invalid, format!("the ranking must name each of {seats} seats once")))
        }
        _ => Ok(()),
    }
}
