//! A referee that can be parked between two calls, and is woken in a fresh instance by the second.
//!
//! Whatever fails once parking has touched a referee is reported as a shortage. The engine then rebuilds the referee from
//! its own base and events and makes the call again, so only what would have failed anyway is held against anyone.

use std::mem;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use parlor_model::{
    Body, Event, Fault, FaultKind, MatchTime, Options, Referee, RunMode, Seat, SeatStatus, Setup, Step, limits,
};

use super::{Parking, lock};
use crate::instance::Program;
use crate::referee::{Parked, SandboxedReferee};
use crate::time_in_modules;

/// The ticks for which a call keeps its referee warm. Those of events add up, so a busy match outlasts a pause.
const PATIENCE: i32 = 2;
const MOST_PATIENCE: i32 = 100;
/// A referee stays warm once saving or restoring it has taken longer than this, or more fuel than an event has.
const MOST_TIME: Duration = Duration::from_millis(100);

pub(crate) struct ParkableReferee {
    place: Arc<Place>,
    parking: Arc<Parking>,
    run_mode: RunMode,
    /// It leaves out what parking and waking use.
    fuel_used: u64,
}

/// What a referee's owner shares with [`Parking`].
pub(super) struct Place {
    program: Arc<Program>,
    /// The ticks until it may be parked. It counts on below zero, which tells who has rested longest.
    patience: AtomicI32,
    held: Mutex<Held>,
}

struct Held {
    form: Form,
    has_match: bool,
    stays_warm: bool,
    was_parked: bool,
    /// The last snapshot that the owner took, until it has been restored once. The engine would rebuild from it.
    untried: Option<Vec<u8>>,
}

enum Form {
    Warm(SandboxedReferee),
    Parked(Parked),
    Lost(Fault),
}

impl Place {
    /// Counts a tick, and returns the patience that is left.
    pub(super) fn rest(&self) -> i32 {
        self.patience.update(Relaxed, Relaxed, |patience| patience.saturating_sub(1)).saturating_sub(1)
    }

    /// Returns whether the instance has gone.
    pub(super) fn park(&self) -> bool {
        if self.patience.load(Relaxed) > 0 || self.program.has_failed_parking.load(Relaxed) {
            return false;
        }
        let Ok(mut guard) = self.held.try_lock() else { return false };
        let held = &mut *guard;
        let (Form::Warm(referee), true, false) = (&mut held.form, held.has_match, held.stays_warm) else {
            return false;
        };
        if let Some(snapshot) = held.untried.take() {
            let began = time_in_modules();
            let restored = SandboxedReferee::restored(&self.program, &snapshot, RunMode::Live);
            held.stays_warm = !restored.is_ok_and(|restored| is_cheap(restored.fuel_used(), began));
            if held.stays_warm {
                return false;
            }
        }
        let (fuel, began) = (referee.fuel_used(), time_in_modules());
        let form = match referee.park() {
            Ok(parked) if is_cheap(referee.fuel_used() - fuel, began) => Form::Parked(parked),
            Ok(_) => {
                held.stays_warm = true;
                return false;
            }
            Err(fault) => self.lost(&fault),
        };
        held.was_parked = true;
        let instance = mem::replace(&mut held.form, form);
        // The owner need not wait while its memory is unmapped.
        drop(guard);
        drop(instance);
        true
    }

    /// The referee that is rebuilt in its place would fail in the same way, at each move.
    fn lost(&self, fault: &Fault) -> Form {
        if fault.kind != FaultKind::Shortage && !self.program.has_failed_parking.swap(true, Relaxed) {
            let module = format!("{:.12}", self.program.hash);
            tracing::warn!(%module, %fault, "a referee could not be saved and restored, so this version's stay warm");
        }
        Form::Lost(as_shortage(fault))
    }
}

fn is_cheap(fuel: u64, began: Duration) -> bool {
    fuel <= limits::EVENT_FUEL && time_in_modules() - began <= MOST_TIME
}

fn as_shortage(fault: &Fault) -> Fault {
    Fault::new(FaultKind::Shortage, format!("a parked referee must be rebuilt, since {fault}"))
}

impl ParkableReferee {
    pub(crate) fn new(referee: SandboxedReferee, program: Arc<Program>, parking: Arc<Parking>) -> Self {
        let fuel_used = referee.fuel_used();
        let form = Form::Warm(referee);
        let held = Held { form, has_match: false, stays_warm: false, was_parked: false, untried: None };
        let place = Arc::new(Place { program, patience: PATIENCE.into(), held: held.into() });
        parking.add_warm(&place);
        Self { place, parking, run_mode: RunMode::Live, fuel_used }
    }

    /// `note` is told of an answer before the referee can be parked again.
    fn call<T>(
        &mut self,
        call: impl FnOnce(&mut SandboxedReferee) -> Result<T, Fault>,
        note: impl FnOnce(&mut Held, &T),
    ) -> Result<T, Fault> {
        let place = &self.place;
        let mut held = place.held.try_lock().unwrap_or_else(|_| {
            // It is being parked, and this thread may have other rooms to serve meanwhile.
            (place.program.on_long_call)();
            lock(&place.held)
        });
        if let Form::Parked(parked) = &held.form {
            let began = time_in_modules();
            held.form = match parked.wake(&place.program) {
                Ok(referee) => {
                    held.stays_warm = !is_cheap(referee.fuel_used(), began);
                    self.parking.add_warm(place);
                    Form::Warm(referee)
                }
                Err(fault) => place.lost(&fault),
            };
        }
        let referee = match &mut held.form {
            Form::Warm(referee) => referee,
            Form::Lost(fault) => return Err(fault.clone()),
            Form::Parked(_) => unreachable!("it has just been woken"),
        };
        referee.set_run_mode(self.run_mode);
        let fuel = referee.fuel_used();
        let result = call(referee);
        self.fuel_used += referee.fuel_used() - fuel;
        place.patience.fetch_max(PATIENCE, Relaxed);
        match &result {
            Ok(answer) => note(&mut held, answer),
            Err(fault) if fault.kind == FaultKind::Declined => {}
            Err(fault) => {
                held.stays_warm = true;
                if held.was_parked {
                    return Err(as_shortage(fault));
                }
            }
        }
        result
    }
}

impl Referee for ParkableReferee {
    fn set_run_mode(&mut self, run_mode: RunMode) {
        self.run_mode = run_mode;
    }

    fn check_options(&mut self, options: &Options) -> Result<(), Fault> {
        self.call(|referee| referee.check_options(options), |_, ()| {})
    }

    fn start(&mut self, setup: &Setup) -> Result<Step, Fault> {
        self.call(|referee| referee.start(setup), |held, _| held.has_match = true)
    }

    fn handle(&mut self, now: MatchTime, event: &Event) -> Result<Step, Fault> {
        self.place.patience.update(Relaxed, Relaxed, |patience| (patience.max(0) + PATIENCE).min(MOST_PATIENCE));
        self.call(|referee| referee.handle(now, event), |_, _| {})
    }

    fn snapshot(&mut self) -> Result<Vec<u8>, Fault> {
        self.call(SandboxedReferee::snapshot, |held, snapshot| held.untried = Some(snapshot.clone()))
    }

    fn restore(&mut self, snapshot: &[u8]) -> Result<Option<MatchTime>, Fault> {
        self.call(|referee| referee.restore(snapshot), |held, _| held.has_match = true)
    }

    fn status(&mut self) -> Result<SeatStatus, Fault> {
        self.call(SandboxedReferee::status, |_, _| {})
    }

    fn catch_up(&mut self, viewer: Option<Seat>, now: MatchTime) -> Result<Vec<Body>, Fault> {
        self.call(|referee| referee.catch_up(viewer, now), |_, _| {})
    }

    fn fuel_used(&self) -> u64 {
        self.fuel_used
    }
}
