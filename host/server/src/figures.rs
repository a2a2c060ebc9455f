//! The last minutes' figures, for the console's charts and `parlor-host status`. They are only in memory, so they can be
//! asked for while the store fails.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use crate::admin::{HISTORY_SECONDS, HostStatus, SAMPLE_SECONDS, Sample, Status};
use crate::health::Health;
use crate::live_config::LiveConfig;
use crate::metrics::Metrics;
use crate::rooms::Directory;

pub(crate) struct Figures {
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) directory: Arc<Directory>,
    pub(crate) health: Health,
    pub(crate) config: LiveConfig,
    pub(crate) started_at: u64,
    pub(crate) history: Mutex<VecDeque<Sample>>,
}

impl Figures {
    pub(crate) async fn keep_sampling(self: Arc<Self>) {
        let mut before = (Instant::now(), 0);
        loop {
            let now = (Instant::now(), self.metrics.all_actions.get());
            let own = self.sample((now.1 - before.1) as f64 / (now.0 - before.0).as_secs_f64().max(1.0));
            before = now;
            if let Some(peers) = &self.health.peers {
                *peers.figures.lock() = Some(own);
            }
            let others = self.hosts().into_iter().filter(|host| !host.own).filter_map(|host| host.now);
            remember(&mut self.history.lock(), others.fold(own, Sample::and));
            sleep(Duration::from_secs(SAMPLE_SECONDS)).await;
        }
    }

    fn sample(&self, actions_per_second: f64) -> Sample {
        let (rooms, awake_rooms) = self.directory.counts();
        let (mean, slowest) = self.metrics.commit_times.take_recent();
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        Sample {
            at: self.health.clock.wall_seconds(),
            connections: self.metrics.connections.get().unsigned_abs(),
            rooms: rooms as u64,
            awake_rooms: awake_rooms as u64,
            actions_per_second: rounded(actions_per_second),
            commit_millis: rounded(mean.as_secs_f64() * 1000.0),
            slowest_commit_millis: rounded(slowest.as_secs_f64() * 1000.0),
            store_healthy: self.health.is_good(),
        }
    }

    fn hosts(&self) -> Vec<HostStatus> {
        let Some(peers) = &self.health.peers else { return Vec::new() };
        let view = peers.view();
        let answering = view.hosts.iter().map(|peer| {
            let own = peer.id == peers.id;
            let now = if own { *peers.figures.lock() } else { peer.presence.figures };
            HostStatus { url: peer.url.clone(), own, answers: true, now }
        });
        let silent = view.other_urls.iter().filter(|&url| view.hosts.iter().all(|peer| peer.url != *url));
        answering
            .chain(silent.map(|url| HostStatus { url: url.clone(), own: false, answers: false, now: None }))
            .collect()
    }

    pub(crate) fn status(&self) -> Status {
        let config = self.config.now();
        Status {
            name: config.name.clone(),
            version: env!("CARGO_PKG_VERSION").into(),
            started_at: self.started_at,
            closed: config.password.is_some(),
            encrypted: config.has_tls(),
            hosts: self.hosts(),
            history: self.history.lock().iter().copied().collect(),
        }
    }
}

fn remember(history: &mut VecDeque<Sample>, new: Sample) {
    // The machine's clock may have been set back.
    history.retain(|old| old.at < new.at && new.at - old.at <= HISTORY_SECONDS);
    history.push_back(new);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_history_stays_short_and_in_order() {
        let mut history = VecDeque::new();
        let mut span_after = |times: &[u64]| {
            times.iter().for_each(|&at| remember(&mut history, Sample { at, ..Sample::default() }));
            (history[0].at, history.len())
        };
        assert_eq!(span_after(&Vec::from_iter((0..=1000).step_by(2))), (700, 151));
        assert_eq!(span_after(&[702]), (700, 2));
    }
}
