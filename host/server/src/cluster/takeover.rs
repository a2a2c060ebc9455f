//! Rooms change hosts as orphans: one host retires the one that had them, and each that is left adopts a share.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parlor_model::RoomCode;
use parlor_protocol::HostMessage;
use parlor_store::{HostId, Result, Share};
use tokio::time::{Instant, sleep, timeout};

use crate::clock::Clock;
use crate::peers::{Membership, Peers, View};
use crate::rooms::Directory;
use crate::sessions::{Session, Sessions};

/// Orphans that are still there after this go to any host.
const OWN_SHARE_PERIOD: Duration = Duration::from_millis(300);
/// Orphans whose summary this host cannot read are left for so long to hosts that can.
const UNREADABLE_DELAY: Duration = Duration::from_secs(3);
const LEAVE_TIMEOUT: Duration = Duration::from_secs(3);
/// So long a host that leaves waits to learn where its rooms have gone.
const LOCATE_TIMEOUT: Duration = Duration::from_millis(300);
const LOCATE_INTERVAL: Duration = Duration::from_millis(10);

pub(crate) async fn take_rooms_over(peers: Arc<Peers>, directory: Arc<Directory>, clock: Arc<Clock>) {
    let mut views = peers.view.subscribe();
    let mut orphans_since = None;
    let mut is_unsure = false;
    while peers.is_member() {
        let view = views.borrow_and_update().clone();
        orphans_since = view.has_orphans.then(|| orphans_since.unwrap_or_else(Instant::now));
        // After an outage of the store every lease has run out, and each host gets time to renew its own.
        for &host in view.expired.iter().filter(|_| view.steady_since.elapsed() > peers.lease) {
            if let Err(error) = peers.ask(move |cluster| cluster.retire(host)).await {
                tracing::warn!(%error, "cannot retire a host yet");
            }
        }
        let adopting = async {
            let waited = orphans_since.map(|since| since.elapsed());
            if let Some(waited) = waited {
                adopt(&peers, &directory, &clock, share(peers.id, &view, waited)).await?;
            }
            let takes_unreadable = waited.is_some_and(|waited| waited > UNREADABLE_DELAY);
            if takes_unreadable {
                let now = clock.now();
                peers.ask(move |cluster| cluster.adopt_unreadable(now)).await?;
            }
            if is_unsure || takes_unreadable {
                let summaries = peers.storage.run(|store| store.rooms()).await?;
                directory.add_stored(summaries, peers.storage.run(|store| store.room_codes()).await?);
            }
            Result::<()>::Ok(())
        };
        // An adoption that failed may have been kept.
        is_unsure = adopting.await.inspect_err(|error| tracing::warn!(%error, "cannot take rooms over yet")).is_err();
        _ = views.changed().await;
    }
}

/// Which of the orphans a host takes, once they have waited so long.
fn share(host: HostId, view: &View, waited: Duration) -> Share {
    let part = view.hosts.iter().position(|peer| peer.id == host).filter(|_| waited < OWN_SHARE_PERIOD);
    part.map_or(Share::ALL, |part| Share { part: part as u32, of: view.hosts.len() as u32 })
}

async fn adopt(peers: &Peers, directory: &Directory, clock: &Clock, share: Share) -> Result<()> {
    let now = clock.now();
    let adopted = peers.ask(move |cluster| cluster.adopt(now, share)).await?;
    if !adopted.is_empty() {
        tracing::info!(rooms = adopted.len(), "took rooms over");
        directory.adopt(adopted);
        // Those who wait for one of these rooms look again.
        peers.view.send_modify(|_| {});
    }
    Ok(())
}

/// Gives the rooms up once the last commit is done, and sends each client after its own.
pub(crate) async fn hand_over(peers: &Peers, sessions: &Sessions) {
    let view = peers.view();
    let (others, new_hosts) = if let Membership::Lost { working_host: Some(url) } = peers.membership() {
        (vec![url], BTreeMap::new())
    } else {
        let left =
            timeout(LEAVE_TIMEOUT, leave(peers, sessions, &view)).await.map_err(|_| "it took too long".to_owned());
        let new_hosts = left.and_then(|left| left.map_err(|error| error.to_string())).unwrap_or_else(|cause| {
            tracing::warn!(cause, "cannot hand the rooms over; other hosts take them when the lease has run out");
            BTreeMap::new()
        });
        (view.others().map(|peer| peer.url.clone()).collect(), new_hosts)
    };
    for (session, other) in sessions.lock().values().zip(others.iter().cycle()) {
        let new_host = session.link.as_ref().and_then(|link| new_hosts.get(&link.room));
        session.outbound.close_with(HostMessage::Moved { url: new_host.unwrap_or(other).clone() });
    }
}

/// Returns the new URLs of the rooms that someone is in, as far as they are known soon.
async fn leave(peers: &Peers, sessions: &Sessions, view: &View) -> Result<BTreeMap<RoomCode, String>> {
    peers.ask(|cluster| cluster.leave()).await?;
    let visited: Arc<[RoomCode]> = sessions.lock().values().filter_map(Session::room).collect();
    let started = Instant::now();
    let is_last = view.others().next().is_none();
    loop {
        let visited = visited.clone();
        let places = peers.ask(move |cluster| cluster.locate(&visited)).await?;
        if is_last || places.iter().all(|place| place.host.is_some()) || started.elapsed() > LOCATE_TIMEOUT {
            return Ok(places.iter().filter_map(|place| Some((place.code, view.url_of(place.host?)?))).collect());
        }
        sleep(LOCATE_INTERVAL).await;
    }
}

#[cfg(test)]
mod tests {
    use parlor_store::{Member, Roll};

    use super::*;
    use crate::fixtures::seconds;

    #[test]
    fn the_hosts_that_work_share_the_orphans_and_then_any_takes_what_is_left() {
        let member = |(id, silence)| Member {
            id: HostId(id),
            url: String::new(),
            silence: seconds(silence),
            is_expired: false,
            presence: String::new(),
        };
        let roll = Roll { members: [(1, 0), (2, 9), (3, 0)].map(member).into(), ..Roll::default() };
        let view = View::new(HostId(3), roll, Instant::now(), seconds(2));
        assert_eq!(share(HostId(3), &view, Duration::ZERO), Share { part: 1, of: 2 });
        assert_eq!(share(HostId(3), &view, OWN_SHARE_PERIOD), Share::ALL);
    }
}
