//! What `/metrics` shows.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_room::Usage;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

type PerOutcome = Family<[(&'static str, &'static str); 1], Counter>;
type PerGame = Family<[(&'static str, String); 1], Counter>;

pub(crate) struct Metrics {
    registry: Registry,
    pub(crate) connections: Gauge,
    pub(crate) rooms: Gauge,
    pub(crate) awake_rooms: Gauge,
    pub(crate) store_healthy: Gauge,
    pub(crate) commit_times: CommitTimes,
    /// Those of every game, which a family cannot add up.
    pub(crate) all_actions: Counter,
    pub(crate) held_pushes: Gauge,
    pushes: PerOutcome,
    actions: PerGame,
    calls: PerGame,
    fuel: PerGame,
    traps: PerGame,
}

#[derive(Clone)]
pub(crate) struct CommitTimes {
    histogram: Histogram,
    /// Their number, their sum and the longest. A histogram does not give those back.
    recent: Arc<Mutex<(u32, Duration, Duration)>>,
}

impl CommitTimes {
    pub(crate) fn observe(&self, time: Duration) {
        self.histogram.observe(time.as_secs_f64());
        let (count, sum, longest) = &mut *self.recent.lock();
        (*count, *sum, *longest) = (*count + 1, *sum + time, time.max(*longest));
    }

    /// The mean and the longest since the last call.
    pub(crate) fn take_recent(&self) -> (Duration, Duration) {
        let (count, sum, longest) = mem::take(&mut *self.recent.lock());
        (sum / count.max(1), longest)
    }
}

pub(crate) struct GameCounters {
    all_actions: Counter,
    actions: Counter,
    calls: Counter,
    fuel: Counter,
    pub(crate) traps: Counter,
}

impl GameCounters {
    pub(crate) fn add(&self, usage: Usage) {
        self.all_actions.inc_by(usage.actions);
        self.actions.inc_by(usage.actions);
        self.calls.inc_by(usage.calls);
        self.fuel.inc_by(usage.fuel);
    }
}

fn register<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let mut registry = Registry::with_prefix("parlor");
        let into = &mut registry;
        let commits = Histogram::new(exponential_buckets(0.000_125, 2.0, 15));
        Self {
            connections: register(into, "connections", "Open WebSocket connections", Gauge::default()),
            rooms: register(into, "rooms", "Open rooms", Gauge::default()),
            awake_rooms: register(into, "awake_rooms", "Rooms in memory", Gauge::default()),
            store_healthy: register(into, "store_healthy", "0 while the store fails or stalls", Gauge::default()),
            commit_times: CommitTimes {
                histogram: register(into, "commit_seconds", "Time that a commit takes", commits),
                recent: Arc::default(),
            },
            all_actions: Counter::default(),
            held_pushes: register(into, "held_pushes", "Pushes that wait while their player looks", Gauge::default()),
            pushes: register(into, "pushes", "What has become of pushes", PerOutcome::default()),
            actions: register(into, "actions", "Actions that referees have handled", PerGame::default()),
            calls: register(into, "module_calls", "Calls of referees and bots", PerGame::default()),
            fuel: register(into, "module_fuel", "Fuel that those calls have used", PerGame::default()),
            traps: register(into, "module_traps", "Calls that trapped or broke a limit", PerGame::default()),
            registry,
        }
    }

    pub(crate) fn of_game(&self, game: &str) -> GameCounters {
        let label = [("game", game.to_owned())];
        let [actions, calls, fuel, traps] =
            [&self.actions, &self.calls, &self.fuel, &self.traps].map(|family| family.get_or_create_owned(&label));
        GameCounters { all_actions: self.all_actions.clone(), actions, calls, fuel, traps }
    }

    pub(crate) fn count_push(&self, outcome: &'static str) {
        self.pushes.get_or_create(&[("outcome", outcome)]).inc();
    }

    pub(crate) fn encode(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}
