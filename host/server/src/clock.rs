//! The host's clock, which every match's clock is an offset of.

use std::time::{Duration, SystemTime};

use parlor_model::HostTime;
use parlor_protocol::ClockReading;
use tokio::sync::watch;
use tokio::time::Instant;

#[derive(Clone, Copy)]
pub(crate) struct State {
    base: HostTime,
    /// When the clock showed `base`, if it runs.
    since: Option<Instant>,
    epoch: u32,
}

impl State {
    fn time(self) -> HostTime {
        self.base + self.since.map_or(0, |since| since.elapsed().as_millis() as u64)
    }
}

pub(crate) struct Clock(watch::Sender<State>);

impl Clock {
    pub(crate) fn starting_at(base: HostTime) -> Self {
        let epoch = u32::from_le_bytes(crate::secrets::random());
        Self(watch::Sender::new(State { base, since: Some(Instant::now()), epoch }))
    }

    pub(crate) fn now(&self) -> HostTime {
        self.0.borrow().time()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.0.borrow().since.is_some()
    }

    pub(crate) fn reading(&self) -> ClockReading {
        let state = *self.0.borrow();
        ClockReading { time: state.time(), epoch: state.epoch, running: state.since.is_some() }
    }

    /// The clock shows `time` no sooner than this. Far times are brought within an hour, to be asked about again.
    pub(crate) fn instant_of(&self, time: HostTime) -> Instant {
        let state = *self.0.borrow();
        let time = time.min(state.time() + 3_600_000);
        state.since.unwrap_or_else(Instant::now) + Duration::from_millis(time.since(state.base))
    }

    /// Returns whether that was a change.
    pub(crate) fn set_running(&self, running: bool) -> bool {
        self.is_running() != running
            && self.0.send_if_modified(|state| {
                let changes = state.since.is_some() != running;
                if changes {
                    let epoch = state.epoch.wrapping_add(1);
                    *state = State { base: state.time(), since: running.then(Instant::now), epoch };
                }
                changes
            })
    }

    pub(crate) async fn running(&self) {
        if !self.is_running() {
            // The sender is in `self`, so it outlives the wait.
            _ = self.0.subscribe().wait_for(|state| state.since.is_some()).await;
        }
    }

    pub(crate) fn changes(&self) -> watch::Receiver<State> {
        self.0.subscribe()
    }
}

/// Seconds since 1970.
pub(crate) fn wall_clock() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
