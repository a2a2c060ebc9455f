//! The host's clock, which every match's clock is an offset of.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use parlor_model::{HostTime, limits};
use parlor_protocol::ClockReading;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

const TICK: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub(crate) struct State {
    base: HostTime,
    /// When the clock showed `base`, if it runs.
    since: Option<Instant>,
    epoch: u32,
    last_gap: Option<HostTime>,
}

impl State {
    fn time(self) -> HostTime {
        self.base + self.since.map_or(0, |since| since.elapsed().as_millis() as u64)
    }

    fn set(&mut self, base: HostTime, running: bool) {
        *self = Self { base, since: running.then(Instant::now), epoch: self.epoch.wrapping_add(1), ..*self };
    }
}

/// It takes the passing of time from tokio and the date from `wall`, so a test can set both.
pub(crate) struct Clock {
    state: watch::Sender<State>,
    /// The latest time that anyone has read. The clock is read at every tick, so a leap from here was a freeze.
    latest: AtomicU64,
    wall: Box<dyn Fn() -> SystemTime + Send + Sync>,
}

impl Clock {
    /// `epoch` tells this run's readings from those of earlier runs, so it is to be random.
    pub(crate) fn new(base: HostTime, epoch: u32, wall: impl Fn() -> SystemTime + Send + Sync + 'static) -> Self {
        let state = watch::Sender::new(State { base, since: Some(Instant::now()), epoch, last_gap: None });
        Self { state, latest: AtomicU64::new(base.0), wall: Box::new(wall) }
    }

    /// Seconds since 1970.
    pub(crate) fn wall_seconds(&self) -> u64 {
        (self.wall)().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
    }

    pub(crate) fn now(&self) -> HostTime {
        self.read().1
    }

    pub(crate) fn is_running(&self) -> bool {
        self.state.borrow().since.is_some()
    }

    pub(crate) fn reading(&self) -> ClockReading {
        let (state, time) = self.read();
        ClockReading { time, epoch: state.epoch, running: state.since.is_some() }
    }

    /// When the host last came back from being frozen or asleep.
    pub(crate) fn last_gap(&self) -> Option<HostTime> {
        self.state.borrow().last_gap
    }

    /// The clock shows `time` no sooner than this. Far times are brought within an hour, to be asked about again.
    pub(crate) fn instant_of(&self, time: HostTime) -> Instant {
        let (state, now) = self.read();
        let time = time.min(now + 3_600_000);
        state.since.unwrap_or_else(Instant::now) + Duration::from_millis(time.since(state.base))
    }

    /// Returns whether that was a change.
    pub(crate) fn set_running(&self, running: bool) -> bool {
        self.is_running() != running
            && self.state.send_if_modified(|state| {
                let changes = state.since.is_some() != running;
                if changes {
                    self.skip_freeze(state);
                    state.set(state.time(), running);
                }
                changes
            })
    }

    /// Unlike a freeze, this time counts.
    pub(crate) fn leap(&self, time: Duration) {
        self.state.send_modify(|state| {
            self.skip_freeze(state);
            let later = state.time() + time.as_millis() as u64;
            self.latest.fetch_max(later.0, Ordering::Relaxed);
            state.set(later, state.since.is_some());
        });
    }

    pub(crate) async fn running(&self) {
        if !self.is_running() {
            // The sender is in `self`, so it outlives the wait.
            _ = self.state.subscribe().wait_for(|state| state.since.is_some()).await;
        }
    }

    pub(crate) fn changes(&self) -> watch::Receiver<State> {
        self.state.subscribe()
    }

    pub(crate) async fn watch_for_gaps(self: Arc<Self>) {
        loop {
            let wall_before = (self.wall)();
            let before = Instant::now();
            sleep(TICK).await;
            let now = self.now();
            // On most systems only the wall clock runs while the machine sleeps.
            let slept = (self.wall)().duration_since(wall_before).unwrap_or_default().saturating_sub(before.elapsed());
            if slept.as_millis() > limits::FREEZE_MILLIS.into() {
                self.state.send_modify(|state| {
                    state.last_gap = Some(now);
                    state.epoch = state.epoch.wrapping_add(1);
                });
            }
        }
    }

    /// Whoever reads first after a freeze takes it off the clock, so nobody ever sees that time.
    fn read(&self) -> (State, HostTime) {
        loop {
            let state = *self.state.borrow();
            let time = state.time();
            if !self.has_leapt_to(time) {
                self.latest.fetch_max(time.0, Ordering::Relaxed);
                return (state, time);
            }
            self.state.send_if_modified(|state| self.skip_freeze(state));
        }
    }

    fn has_leapt_to(&self, time: HostTime) -> bool {
        time.0 > self.latest.load(Ordering::Relaxed) + limits::FREEZE_MILLIS
    }

    /// Returns whether there was a freeze.
    fn skip_freeze(&self, state: &mut State) -> bool {
        let has_leapt = self.has_leapt_to(state.time());
        if has_leapt {
            let latest = HostTime(self.latest.load(Ordering::Relaxed));
            state.set(latest, state.since.is_some());
            state.last_gap = Some(latest);
        }
        has_leapt
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A clock that nobody has read for this long.
    fn unread_for(millis: u64) -> Clock {
        let clock = Clock::new(HostTime(5000), 0, SystemTime::now);
        clock.state.send_modify(|state| state.since = state.since.map(|since| since - Duration::from_millis(millis)));
        clock
    }

    #[test]
    fn a_freeze_is_taken_off_the_clock_by_whatever_comes_first_after_it() {
        for first in [|clock: &Clock| _ = clock.now(), |clock: &Clock| _ = clock.set_running(false)] {
            let clock = unread_for(15_000);
            let changes = clock.changes();
            first(&clock);
            assert_eq!(clock.last_gap(), Some(HostTime(5000)));
            assert!(clock.now() < HostTime(20_000) && changes.has_changed().unwrap());
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_sleep_of_the_machine_is_a_gap_that_takes_no_time_from_the_matches() {
        let slept = Arc::new(AtomicU64::new(0));
        let start = Instant::now();
        let extra = slept.clone();
        let wall =
            move || SystemTime::UNIX_EPOCH + start.elapsed() + Duration::from_secs(extra.load(Ordering::Relaxed));
        let clock = Arc::new(Clock::new(HostTime(0), 7, wall));
        tokio::spawn(clock.clone().watch_for_gaps());
        sleep(Duration::from_millis(10_100)).await;
        assert_eq!((clock.last_gap(), clock.reading().epoch), (None, 7));
        slept.store(3600, Ordering::Relaxed);
        sleep(TICK).await;
        assert_eq!((clock.last_gap(), clock.reading().epoch), (Some(HostTime(10_250)), 8));
        assert_eq!((clock.now(), clock.wall_seconds()), (HostTime(10_350), 3610));
    }
}
