//! The host's chores.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::limits;
use parlor_protocol::HostMessage;
use parlor_store::Retention;
use tokio::time::sleep;

use crate::clock::wall_clock;
use crate::shared::Shared;

const WATCH_GAP: Duration = Duration::from_millis(250);

pub(crate) fn start(shared: &Arc<Shared>) {
    shared.spawn(watch_the_store(shared.clone()));
    shared.spawn(announce_the_clock(shared.clone()));
    shared.spawn(shared.clock.clone().watch_for_gaps());
    shared.spawn(forget_idle_rates(shared.clone()));
    shared.spawn(hold_nicks(shared.clone()));
    shared.spawn(prune(shared.clone()));
    shared.spawn(crate::strain::probe(shared.clone()));
    shared.spawn(crate::lobby::keep_watchers_informed(shared.clone()));
    shared.spawn(crate::rooms::ring_alarms(shared.clone()));
    shared.spawn(crate::modules::watch_folder(shared.clone()));
    crate::cluster::start(shared);
}

/// Stops the clock when a commit stalls, and has the clock committed so that a crash sets it back only a little.
/// A commit that works starts the clock again.
async fn watch_the_store(shared: Arc<Shared>) {
    for beat in 0_u64.. {
        sleep(WATCH_GAP).await;
        if shared.committer.busy_for().as_millis() >= limits::STALL_MILLIS.into() && shared.clock.set_running(false) {
            tracing::error!("the store has stalled, so all matches are paused");
        }
        let every = match shared.rooms.counts() {
            _ if !shared.clock.is_running() => 2,
            (_, 1..) => 4,
            _ => 120,
        };
        if beat % every == every - 1 {
            shared.committer.heartbeat();
        }
    }
}

async fn announce_the_clock(shared: Arc<Shared>) {
    let mut changes = shared.clock.changes();
    while changes.changed().await.is_ok() {
        shared.sessions.send_where(|_| true, HostMessage::Clock(shared.clock.reading()));
    }
}

async fn forget_idle_rates(shared: Arc<Shared>) {
    loop {
        sleep(Duration::from_secs(10)).await;
        shared.rates.forget_the_idle();
    }
}

async fn hold_nicks(shared: Arc<Shared>) {
    let hold = shared.config.nick_hold();
    loop {
        sleep(Duration::from_secs(hold / 4)).await;
        let online: Vec<_> = shared.sessions.lock().keys().copied().collect();
        if let Err(error) = shared.offload(move |shared| shared.store.hold_nicks(&online, wall_clock() + hold)).await {
            tracing::warn!(%error, "cannot renew the nicks of those online");
        }
    }
}

async fn prune(shared: Arc<Shared>) {
    loop {
        let retention = Retention {
            not_before: wall_clock().saturating_sub(u64::from(shared.config.keep_matches_days) * 86_400),
            max_bytes: u64::from(shared.config.keep_matches_mib) << 20,
        };
        match shared.offload(move |shared| shared.store.prune(&retention)).await {
            Ok(0) => {}
            Ok(matches) => tracing::info!(matches, "pruned old matches"),
            Err(error) => tracing::warn!(%error, "cannot prune old matches"),
        }
        sleep(Duration::from_secs(shared.config.prune_every_seconds.max(1).into())).await;
    }
}
