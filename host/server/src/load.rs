//! Whether the host has all the work that it can carry, so that a new room would hurt the running ones.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering};
use std::time::Duration;

use tokio::runtime::{Handle, RuntimeMetrics};
use tokio::time::{Instant, sleep};

use crate::committer::Committer;

const PROBE_INTERVAL: Duration = Duration::from_millis(250);
/// A share of the cores' time, with one core for each network thread. Past it, queues grow quickly.
const MOST_BUSY: f64 = 0.75;
/// How long it may take to get a thread and then a commit, as an action must.
const LONGEST_DELAY: Duration = Duration::from_millis(50);
/// So many of the last eight probes must find the host busy. Fewer may be a passing stall.
const BUSY_PROBES: u32 = 6;
/// With fewer rooms awake, they are not what slows the machine, and refusing more would help nobody.
const FEWEST_ROOMS: usize = 100;

#[derive(Default)]
pub(crate) struct Load {
    /// One bit for each of the last probes.
    probes: AtomicU8,
    /// What modules have taken on other threads since the last probe.
    offloaded_micros: AtomicU64,
}

impl Load {
    pub(crate) fn is_too_high(&self, awake_rooms: usize) -> bool {
        awake_rooms >= FEWEST_ROOMS && self.probes.load(Ordering::Relaxed).count_ones() >= BUSY_PROBES
    }

    /// Does and counts work off the network threads, which takes the same cores.
    pub(crate) fn count<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.offloaded_micros.fetch_add(start.elapsed().as_micros() as u64, Ordering::Relaxed);
        result
    }

    pub(crate) async fn probe(self: Arc<Self>, committer: Arc<Committer>) {
        let threads = Handle::current().metrics();
        loop {
            let start = Instant::now();
            let worked = time_at_work(&threads);
            sleep(PROBE_INTERVAL).await;
            committer.settled().await;
            let offloaded = Duration::from_micros(self.offloaded_micros.swap(0, Ordering::Relaxed));
            // A thread reports its time only now and then, so one that never rests may seem idle. The delay shows that.
            let work = time_at_work(&threads) - worked + offloaded;
            let busy = work.div_duration_f64(start.elapsed()) / threads.num_workers() as f64;
            self.note(busy, start.elapsed().saturating_sub(PROBE_INTERVAL));
        }
    }

    fn note(&self, busy: f64, delay: Duration) {
        let is_busy = busy > MOST_BUSY || delay > LONGEST_DELAY;
        self.probes.store(self.probes.load(Ordering::Relaxed) << 1 | u8::from(is_busy), Ordering::Relaxed);
    }
}

fn time_at_work(threads: &RuntimeMetrics) -> Duration {
    (0..threads.num_workers()).map(|thread| threads.worker_total_busy_duration(thread)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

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
