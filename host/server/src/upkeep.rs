//! The host's chores.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::limits;
use parlor_protocol::HostMessage;
use tokio::time::sleep;

use crate::clock::wall_clock;
use crate::shared::Shared;
use crate::{disk, retention};

const WATCH_GAP: Duration = Duration::from_millis(250);
const DISK_GAP: Duration = Duration::from_secs(5);

pub(crate) fn start(shared: &Arc<Shared>) {
    shared.spawn(watch_the_store(shared.clone()));
    shared.spawn(watch_the_disk(shared.clone()));
    shared.spawn(announce_the_clock(shared.clone()));
    shared.spawn(shared.clock.clone().watch_for_gaps());
    shared.spawn(forget_idle_rates(shared.clone()));
    shared.spawn(crate::players::hold_nicks(shared.clone()));
    shared.spawn(crate::players::forget_players(shared.clone()));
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

/// Tells the admin what the players who are refused a room are told.
async fn watch_the_disk(shared: Arc<Shared>) {
    let mut was_short = false;
    loop {
        let is_short = shared.offload(|shared| disk::is_short(&shared.config, &*shared.store)).await;
        match (std::mem::replace(&mut was_short, is_short), is_short) {
            (false, true) => tracing::error!(
                data = %shared.config.data.display(),
                "the disk is nearly full, so new rooms are refused; free some space on it"
            ),
            (true, false) => tracing::warn!("the disk has space again, and new rooms are opened"),
            _ => {}
        }
        sleep(DISK_GAP).await;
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

async fn prune(shared: Arc<Shared>) {
    loop {
        let pruned = shared
            .offload(|shared| shared.store.prune(&retention::current(&*shared.store, &shared.config, wall_clock())?));
        match pruned.await {
            Ok(0) => {}
            Ok(matches) => tracing::info!(matches, "pruned old matches"),
            Err(error) => tracing::warn!(%error, "cannot prune old matches"),
        }
        sleep(Duration::from_secs(shared.config.prune_every_seconds.max(1).into())).await;
    }
}
