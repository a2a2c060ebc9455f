//! How long the store keeps nicks and players.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use parlor_model::PlayerId;
use tokio::time::sleep;

use crate::clock::wall_clock;
use crate::shared::{Shared, store_failed};

const RETRY_GAP: Duration = Duration::from_millis(500);

pub(crate) async fn hold_nicks(shared: Arc<Shared>) {
    let hold = shared.config.nick_hold();
    loop {
        sleep(Duration::from_secs(hold / 4)).await;
        let online: Vec<_> = shared.sessions.lock().keys().copied().collect();
        if let Err(error) = shared.offload(move |shared| shared.store.hold_nicks(&online, wall_clock() + hold)).await {
            tracing::warn!(%error, "cannot renew the nicks of those online");
        }
    }
}

/// Frees a nick unless its holder has signed in since. If the store fails, this returns and a task goes on trying.
pub(crate) async fn release_nick(shared: &Arc<Shared>, player: PlayerId, sign_ins: u64) {
    if !try_to_release_nick(shared, player, sign_ins).await {
        release_nick_later(shared, player, sign_ins);
    }
}

pub(crate) fn release_nick_later(shared: &Arc<Shared>, player: PlayerId, sign_ins: u64) {
    let host = shared.clone();
    shared.spawn(async move {
        while !try_to_release_nick(&host, player, sign_ins).await {
            sleep(RETRY_GAP).await;
        }
    });
}

async fn try_to_release_nick(shared: &Arc<Shared>, player: PlayerId, sign_ins: u64) -> bool {
    let release = move |shared: &Arc<Shared>| shared.store.release_nick(player, sign_ins, wall_clock());
    shared.is_healthy() && shared.offload(release).await.map_err(store_failed).is_ok()
}

/// Deletes those who left no trace, once their nick has been free for as long as one is held.
pub(crate) async fn forget_players(shared: Arc<Shared>) {
    loop {
        let before = wall_clock().saturating_sub(shared.config.nick_hold());
        // A banned token would otherwise come back as an unknown one, which is let in.
        let mut spared: BTreeSet<_> = shared.bans.players().into_iter().collect();
        spared.extend(shared.sessions.lock().keys());
        if let Err(error) = shared.offload(move |shared| shared.store.forget_players(before, &spared)).await {
            tracing::warn!(%error, "cannot delete the players who left no trace");
        }
        sleep(Duration::from_secs(shared.config.prune_every_seconds.max(1).into())).await;
    }
}
