//! Whether the host has all the work that it can carry, so that a new room would hurt the running ones.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering};
use std::time::Duration;

use tokio::runtime::RuntimeMetrics;
use tokio::time::{Instant, sleep};

use crate::shared::Shared;

const PROBE_GAP: Duration = Duration::from_millis(250);
/// Of the cores' time, of which there is one for each network thread. Past it, queues grow quickly.
const MOST_BUSY: f64 = 0.75;
/// To get a thread and then a commit, as an action must.
const LONGEST_DELAY: Duration = Duration::from_millis(50);
/// Of the last eight probes. Fewer may be a passing stall.
const STRAINED_PROBES: u32 = 6;
/// With fewer rooms awake, they are not what slows the machine, and refusing more would help nobody.
const FEWEST_ROOMS: usize = 100;

#[derive(Default)]
pub(crate) struct Strain {
    /// One bit for each of the last probes.
    probes: AtomicU8,
    /// What modules have taken on other threads since the last probe.
    micros_beside: AtomicU64,
}

impl Strain {
    pub(crate) fn is_too_great(&self, awake_rooms: usize) -> bool {
        awake_rooms >= FEWEST_ROOMS && self.probes.load(Ordering::Relaxed).count_ones() >= STRAINED_PROBES
    }

    /// For work off the network threads, which takes the same cores.
    pub(crate) fn count<T>(&self, work: impl FnOnce() -> T) -> T {
        let (start, result) = (Instant::now(), work());
        self.micros_beside.fetch_add(start.elapsed().as_micros() as u64, Ordering::Relaxed);
        result
    }

    fn take_time_beside(&self) -> Duration {
        Duration::from_micros(self.micros_beside.swap(0, Ordering::Relaxed))
    }

    fn note(&self, busy: f64, delay: Duration) {
        let is_strained = busy > MOST_BUSY || delay > LONGEST_DELAY;
        self.probes.store(self.probes.load(Ordering::Relaxed) << 1 | u8::from(is_strained), Ordering::Relaxed);
    }
}

pub(crate) async fn probe(shared: Arc<Shared>) {
    let threads = shared.runtime.metrics();
    loop {
        let (start, worked) = (Instant::now(), time_at_work(&threads));
        sleep(PROBE_GAP).await;
        shared.committer.settled().await;
        // A thread reports its time only now and then, so one that never rests may seem idle. The delay shows that.
        let work = time_at_work(&threads) - worked + shared.strain.take_time_beside();
        let busy = work.div_duration_f64(start.elapsed()) / threads.num_workers() as f64;
        shared.strain.note(busy, start.elapsed().saturating_sub(PROBE_GAP));
    }
}

fn time_at_work(threads: &RuntimeMetrics) -> Duration {
    (0..threads.num_workers()).map(|thread| threads.worker_total_busy_duration(thread)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lasting_strain_from_many_rooms_is_too_great_and_it_passes() {
        for (busy, delay) in [(0.9, Duration::ZERO), (0.2, 2 * LONGEST_DELAY)] {
            let strain = Strain::default();
            (1..STRAINED_PROBES).for_each(|_| strain.note(busy, delay));
            assert!(!strain.is_too_great(FEWEST_ROOMS));
            strain.note(busy, delay);
            assert!(strain.is_too_great(FEWEST_ROOMS));
            assert!(!strain.is_too_great(FEWEST_ROOMS - 1));
            (0..3).for_each(|_| strain.note(0.7, LONGEST_DELAY));
            assert!(!strain.is_too_great(FEWEST_ROOMS));
        }
    }
}
