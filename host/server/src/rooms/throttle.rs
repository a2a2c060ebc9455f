//! Holds a room or a bot to its share of the machine, and keeps a costly one off the network threads.

use std::time::Duration;

use parlor_model::limits;
use tokio::time::Instant;

use crate::bucket::Bucket;
use crate::tasks::blocking;

/// A room ends its round when it has cost this much, and runs its next off the network threads.
pub(super) const HEAVY_COST: u64 = 1_000_000;
/// What heavy rounds may cost each second before all of the room's rounds leave the network threads.
const HEAVY_COST_PER_SECOND: u64 = 10 * HEAVY_COST;

/// What some work costs, in fuel. Some instructions take far longer than their fuel, so time counts where it is more.
pub(super) fn cost(fuel: u64, time: Duration) -> u64 {
    let share = time.div_duration_f64(Duration::from_millis(limits::CPU_PER_SECOND_MILLIS));
    fuel.max((share * limits::FUEL_PER_SECOND as f64) as u64)
}

pub(super) struct Throttle {
    budget: Bucket,
    /// Without it, a room that is heavy in every other round would hold a network thread each time.
    heavy_budget: Bucket,
    is_heavy: bool,
    is_greedy: bool,
}

impl Throttle {
    pub(super) fn new() -> Self {
        Self {
            budget: Bucket::new(limits::FUEL_PER_SECOND, limits::FUEL_PER_SECOND),
            heavy_budget: Bucket::new(HEAVY_COST_PER_SECOND, HEAVY_COST_PER_SECOND),
            is_heavy: false,
            is_greedy: false,
        }
    }

    /// Returns how long to rest before the next round.
    pub(super) fn spend(&mut self, now: Instant, cost: u64) -> Option<Duration> {
        let heavy_cost = if cost > HEAVY_COST { cost } else { 0 };
        self.is_greedy = self.heavy_budget.spend(now, heavy_cost).is_some();
        self.is_heavy = self.is_greedy || heavy_cost > 0;
        self.budget.spend(now, cost)
    }

    /// Whether the next round should run off the network threads.
    pub(super) fn is_heavy(&self) -> bool {
        self.is_heavy
    }

    /// Whether it has been heavy so often that it should give way to other rooms.
    pub(super) fn is_greedy(&self) -> bool {
        self.is_greedy
    }
}

/// Lets another thread take over this one's tasks, in the middle of a call that nobody knew would be long.
pub(crate) fn leave_network_thread() {
    // The tasks come back to this thread only if no other has taken them by the end of the pause.
    blocking(|| std::thread::sleep(Duration::from_micros(200)));
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    const SHARE: Duration = Duration::from_millis(limits::CPU_PER_SECOND_MILLIS);

    #[test]
    fn time_that_took_no_fuel_is_paid_for_with_rest() {
        let mut throttle = Throttle::new();
        assert_eq!(throttle.spend(Instant::now(), cost(0, 4 * SHARE)), Some(Duration::from_secs(3)));
        assert_eq!(cost(limits::FUEL_PER_SECOND, SHARE / 2), limits::FUEL_PER_SECOND);
    }

    #[test]
    fn a_light_round_does_not_bring_a_costly_room_back_to_the_network_threads() {
        let mut throttle = Throttle::new();
        let start = Instant::now();
        let mut is_heavy_after = |seconds, cost| {
            throttle.spend(start + Duration::from_secs(seconds), cost);
            throttle.is_heavy()
        };
        assert!(is_heavy_after(0, 2 * HEAVY_COST));
        assert!(!is_heavy_after(0, 1));
        assert!(is_heavy_after(0, 2 * HEAVY_COST_PER_SECOND));
        assert!(is_heavy_after(0, 1));
        assert!(!is_heavy_after(10, 1));
    }

    #[test]
    fn other_tasks_run_during_a_long_call_on_the_only_network_thread() {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).build().unwrap();
        let long_call = runtime.spawn(async {
            let (ping, pinged) = mpsc::channel();
            tokio::spawn(async move { ping.send(()) });
            (0..50_000).any(|_| {
                leave_network_thread();
                pinged.try_recv().is_ok()
            })
        });
        assert!(runtime.block_on(long_call).unwrap());
    }
}
