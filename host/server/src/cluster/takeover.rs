//! Rooms change hosts as orphans: one host retires the one that had them, and each that is left adopts a share.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parlor_model::RoomCode;
use parlor_protocol::HostMessage;
use parlor_store::{Adopted, Cluster, Share};
use tokio::time::{Instant, sleep, timeout};

use super::{Standing, View, ask, peers};
use crate::shared::Shared;

/// Orphans that are still there after this go to any host.
const TIME_TO_SHARE: Duration = Duration::from_millis(300);
/// Orphans whose summary this host cannot read are left for so long to hosts that can.
const TIME_FOR_LATER_RELEASES: Duration = Duration::from_secs(3);
const TIME_TO_LEAVE: Duration = Duration::from_secs(3);
/// So long a host that leaves waits to learn where its rooms have gone.
const TIME_TO_FIND_HEIRS: Duration = Duration::from_millis(300);
const HEIR_GAP: Duration = Duration::from_millis(10);

pub(super) async fn take_rooms_over(shared: Arc<Shared>) {
    let peers = peers(&shared);
    let (mut views, mut orphans_since, mut is_unsure) = (peers.view.subscribe(), None, false);
    while peers.is_member() {
        let view = views.borrow_and_update().clone();
        orphans_since = view.has_orphans.then(|| orphans_since.unwrap_or_else(Instant::now));
        // After an outage of the store every lease has run out, and each host gets time to renew its own.
        for &host in view.expired.iter().filter(|_| view.steady_since.elapsed() > peers.lease) {
            if let Err(error) = ask(&shared, move |cluster| cluster.retire(host)).await {
                tracing::warn!(%error, "cannot retire a host yet");
            }
        }
        let result = async {
            let waited = orphans_since.map(|since| since.elapsed());
            if let Some(waited) = waited {
                adopt(&shared, if waited < TIME_TO_SHARE { own_share(&shared, &view) } else { Share::ALL }).await?;
            }
            let takes_unreadable = waited.is_some_and(|waited| waited > TIME_FOR_LATER_RELEASES);
            if takes_unreadable {
                let clock = shared.clock.now();
                ask(&shared, move |cluster| cluster.adopt_unreadable(clock)).await?;
            }
            if is_unsure || takes_unreadable {
                let own = shared.offload(|shared| shared.store.rooms()).await?;
                shared.rooms.adopt(own.into_iter().map(|summary| Adopted { summary, was_handed_over: false }));
                shared.rooms.adopt_unreadable(shared.offload(|shared| shared.store.room_codes()).await?);
            }
            Ok::<(), parlor_store::Error>(())
        };
        // An adoption that failed may have been kept.
        is_unsure = result.await.inspect_err(|error| tracing::warn!(%error, "cannot take rooms over yet")).is_err();
        _ = views.changed().await;
    }
}

fn own_share(shared: &Shared, view: &View) -> Share {
    let part = view.hosts.iter().position(|peer| peer.id == peers(shared).id);
    part.map_or(Share::ALL, |part| Share { part: part as u32, of: view.hosts.len() as u32 })
}

async fn adopt(shared: &Arc<Shared>, share: Share) -> parlor_store::Result<()> {
    let clock = shared.clock.now();
    let adopted = ask(shared, move |cluster| cluster.adopt(clock, share)).await?;
    if !adopted.is_empty() {
        tracing::info!(rooms = adopted.len(), "took rooms over");
        shared.rooms.adopt(adopted);
        // Those who wait for one of these rooms look again.
        peers(shared).view.send_modify(|_| {});
    }
    Ok(())
}

/// Once the last commit is done: gives the rooms up, and sends each client after its own.
pub(crate) async fn hand_over(shared: &Arc<Shared>) {
    let Some(peers) = &shared.peers else { return };
    let (view, standing) = (peers.view(), peers.standing.borrow().clone());
    let (refuges, heirs) = if let Standing::Lost { refuge: Some(url) } = standing {
        (vec![url], BTreeMap::new())
    } else {
        let heirs = timeout(TIME_TO_LEAVE, leave(shared, &view)).await.map_err(|_| "it took too long".to_owned());
        let heirs = heirs.and_then(|heirs| heirs.map_err(|error| error.to_string())).unwrap_or_else(|cause| {
            tracing::warn!(cause, "cannot hand the rooms over; other hosts take them when the lease has run out");
            BTreeMap::new()
        });
        (view.others(peers).map(|peer| peer.url.clone()).collect(), heirs)
    };
    for (session, refuge) in shared.sessions.lock().values().zip(refuges.iter().cycle()) {
        let heir = session.link.as_ref().and_then(|link| heirs.get(&link.room));
        session.outbound.close_with(HostMessage::Moved { url: heir.unwrap_or(refuge).clone() });
    }
}

/// Returns the new URLs of the rooms that someone is in, as far as they are known soon.
async fn leave(shared: &Arc<Shared>, view: &View) -> parlor_store::Result<BTreeMap<RoomCode, String>> {
    ask(shared, |cluster| Cluster::leave(cluster)).await?;
    let visited: Arc<[RoomCode]> =
        shared.sessions.lock().values().filter_map(|session| Some(session.live_link()?.room)).collect();
    let (started, is_last) = (Instant::now(), view.others(peers(shared)).next().is_none());
    loop {
        let visited = visited.clone();
        let places = ask(shared, move |cluster| cluster.locate(&visited)).await?;
        if is_last || places.iter().all(|place| place.host.is_some()) || started.elapsed() > TIME_TO_FIND_HEIRS {
            let heirs = places.iter().filter_map(|place| Some((place.code, view.url_of(place.host?)?.into())));
            return Ok(heirs.collect());
        }
        sleep(HEIR_GAP).await;
    }
}
