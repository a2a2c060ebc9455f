//! How busy the host is: whether costly work must give way to its rooms, and whether a new room would hurt them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use parlor_sandbox::time_in_modules;
use tokio::runtime::Handle;
use tokio::time::{Instant, sleep};

use crate::committer::Committer;
use crate::network_threads::{cores, time_at_work};
use crate::tasks::in_idle_time;

const PROBE_INTERVAL: Duration = Duration::from_millis(250);
/// A share of the network threads' time, or of all cores'. Past it, queues grow quickly.
const MOST_BUSY: f64 = 0.75;
/// How long it may take to get a thread and then a commit, as an action must.
const LONGEST_DELAY: Duration = Duration::from_millis(50);
/// So many of the last eight probes must find the host busy. Fewer may be a passing stall.
const BUSY_PROBES: u32 = 6;
/// With fewer rooms awake, they are not what slows the machine, and refusing more would help nobody.
const FEWEST_ROOMS: usize = 100;
/// Once a room or a bot has waited this long for a core, none gives way for a while.
const STARVATION: Duration = Duration::from_millis(500);
const STARVATION_LASTS: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct Load {
    /// One bit for each of the last probes.
    probes: AtomicU8,
    /// What modules have taken on other threads since the last probe.
    offloaded_micros: AtomicU64,
    has_many_rooms: AtomicBool,
    starved_at: Mutex<Option<Instant>>,
}

impl Load {
    pub(crate) fn is_too_high(&self, awake_rooms: usize) -> bool {
        awake_rooms >= FEWEST_ROOMS && self.probes.load(Ordering::Relaxed).count_ones() >= BUSY_PROBES
    }

    /// Does costly work, and blocks meanwhile. On a host with many rooms it gets only the time that they leave.
    pub(crate) fn give_way<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        if self.has_many_rooms.load(Ordering::Relaxed) { in_idle_time(work) } else { work() }
    }

    /// Does and counts a room's or a bot's work off the network threads. Its wait for a core counts too.
    pub(crate) fn count<T: Send>(&self, is_greedy: bool, work: impl FnOnce() -> T + Send) -> T {
        let timed = || {
            let before = time_in_modules();
            (work(), time_in_modules() - before)
        };
        let start = Instant::now();
        let (result, in_modules) = if is_greedy && !self.starves() { self.give_way(timed) } else { timed() };
        let elapsed = start.elapsed();
        if elapsed > in_modules + STARVATION {
            *self.starved_at.lock() = Some(Instant::now());
        }
        self.offloaded_micros.fetch_add(elapsed.as_micros() as u64, Ordering::Relaxed);
        result
    }

    /// Other programs may leave no idle time, and a match's clock runs meanwhile.
    fn starves(&self) -> bool {
        self.starved_at.lock().is_some_and(|at| at.elapsed() < STARVATION_LASTS)
    }

    pub(crate) async fn probe(self: Arc<Self>, committer: Arc<Committer>, awake_rooms: impl Fn() -> usize) {
        let (threads, cores) = (Handle::current().metrics().num_workers(), cores());
        loop {
            self.has_many_rooms.store(awake_rooms() >= FEWEST_ROOMS, Ordering::Relaxed);
            let start = Instant::now();
            let worked = time_at_work();
            sleep(PROBE_INTERVAL).await;
            committer.settled().await;
            let offloaded = Duration::from_micros(self.offloaded_micros.swap(0, Ordering::Relaxed));
            // A thread reports its time only now and then, so one that never rests may seem idle. The delay shows that.
            let work = time_at_work().saturating_sub(worked);
            let busy = (work / threads as u32).max((work + offloaded) / cores as u32).div_duration_f64(start.elapsed());
            self.note(busy, start.elapsed().saturating_sub(PROBE_INTERVAL));
        }
    }

    fn note(&self, busy: f64, delay: Duration) {
        let is_busy = busy > MOST_BUSY || delay > LONGEST_DELAY;
        self.probes.store(self.probes.load(Ordering::Relaxed) << 1 | u8::from(is_busy), Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn only_greedy_work_among_many_rooms_gives_way_and_not_after_it_has_starved() {
        let (load, caller) = (Load::default(), std::thread::current().id());
        let gives_way = |is_greedy| load.count(is_greedy, || std::thread::current().id() != caller);
        assert!(!gives_way(true));
        load.has_many_rooms.store(true, Ordering::Relaxed);
        assert!(gives_way(true) && !gives_way(false));
        load.count(true, || tokio::time::advance(2 * STARVATION).now_or_never());
        assert!(!gives_way(true));
        sleep(STARVATION_LASTS).await;
        assert!(gives_way(true));
    }

    #[test]
    fn only_a_lasting_load_from_many_rooms_is_too_high_and_it_passes() {
        for (busy, delay) in [(0.9, Duration::ZERO), (0.2, 2 * LONGEST_DELAY)] {
            let load = Load::default();
            (1..BUSY_PROBES).for_each(|_| load.note(busy, delay));
            assert!(!load.is_too_high(FEWEST_ROOMS));
            load.note(busy, delay);
            assert!(load.is_too_high(FEWEST_ROOMS));
            assert!(!load.is_too_high(FEWEST_ROOMS - 1));
            (0..3).for_each(|_| load.note(0.7, LONGEST_DELAY));
            assert!(!load.is_too_high(FEWEST_ROOMS));
        }
    }
}
