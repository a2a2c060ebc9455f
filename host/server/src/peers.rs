//! This host's lease on a shared store, and what it knows of the other hosts there. A host with a store of its own has
//! no [`Peers`].

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::{RoomCode, limits};
use parlor_protocol::{Error, Lobby};
use parlor_store::{Cluster, HostId, Member, Roll, Store};
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, Semaphore, SemaphorePermit, oneshot, watch};
use tokio::time::{Instant, timeout};

use crate::admin::Sample;
use crate::storage::{Storage, store_failed, store_unavailable};

const LONGEST_RENEWAL_INTERVAL: Duration = Duration::from_millis(500);
/// Nobody is sent to a host that has missed so many renewals.
const MISSED_RENEWALS: u32 = 3;
const CLIENTS_AT_ONCE: usize = 16;
/// By then a client has given up.
const LINE_TIMEOUT: Duration = Duration::from_millis(limits::SILENCE_MILLIS);

pub(crate) struct Peers {
    pub(crate) id: HostId,
    pub(crate) url: String,
    pub(crate) lease: Duration,
    pub(crate) storage: Storage,
    pub(crate) view: watch::Sender<Arc<View>>,
    /// It brings the next renewal forward.
    pub(crate) renew_now: Notify,
    /// This host's latest, which each renewal shows the others.
    pub(crate) figures: Mutex<Option<Sample>>,
    line: Semaphore,
    membership: watch::Sender<Membership>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Membership {
    Member,
    Leaving,
    /// Its rooms are another host's. It knows of one that works, if it was cut off from the store.
    Lost {
        working_host: Option<String>,
    },
}

/// The deployment as of the last renewal.
pub(crate) struct View {
    own: HostId,
    /// It is no later than the store counts the lease from.
    renewed: Instant,
    /// Since when every renewal has come in time.
    pub(crate) steady_since: Instant,
    /// The hosts that have renewed of late, this one too, in order of joining.
    pub(crate) hosts: Vec<Peer>,
    /// The other hosts, which still have their rooms.
    pub(crate) quiet: Vec<HostId>,
    pub(crate) expired: Vec<HostId>,
    /// It has the quiet hosts too. One of them may be well again, which a host that is cut off would never read.
    pub(crate) other_urls: Vec<String>,
    pub(crate) has_orphans: bool,
    pub(crate) revisions: u64,
}

pub(crate) struct Peer {
    pub(crate) id: HostId,
    pub(crate) url: String,
    pub(crate) presence: Presence,
}

/// What a host shows the others. Hosts of two releases read each other's during an upgrade.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Presence {
    pub(crate) lobby: Lobby,
    /// For each game, the room that a quick match would join.
    pub(crate) open_rooms: BTreeMap<String, RoomCode>,
    pub(crate) figures: Option<Sample>,
}

impl Peers {
    /// Takes a lease. It blocks.
    pub(crate) fn join(storage: Storage, url: String, lease: Duration) -> parlor_store::Result<Self> {
        let id = cluster_of(&*storage).join(&url, lease)?;
        Ok(Self {
            id,
            url,
            lease,
            storage,
            view: watch::Sender::new(Arc::new(View::new(id, Roll::default(), Instant::now(), lease))),
            renew_now: Notify::new(),
            figures: Mutex::default(),
            line: Semaphore::new(CLIENTS_AT_ONCE),
            membership: watch::Sender::new(Membership::Member),
        })
    }

    /// Extends the lease, and returns whether the other hosts show something new for the lobby. It blocks.
    pub(crate) fn renew(&self, presence: &Presence) -> parlor_store::Result<bool> {
        let presence = serde_json::to_string(presence).expect("it has only string keys");
        let renewed = Instant::now();
        let roll = cluster_of(&*self.storage).renew(&presence)?;
        let before = self.view();
        let view = before.next(roll, renewed, MISSED_RENEWALS * self.renewal_interval());
        let has_news = !view.lobbies().eq(before.lobbies());
        self.view.send_replace(Arc::new(view));
        Ok(has_news)
    }

    pub(crate) fn renewal_interval(&self) -> Duration {
        LONGEST_RENEWAL_INTERVAL.min(self.lease / 6)
    }

    pub(crate) fn view(&self) -> Arc<View> {
        self.view.borrow().clone()
    }

    /// Whether this host can be sure that its rooms are still its own.
    pub(crate) fn holds_lease(&self) -> bool {
        self.is_member() && self.view().renewed.elapsed() < self.lease
    }

    pub(crate) fn membership(&self) -> Membership {
        self.membership.borrow().clone()
    }

    pub(crate) fn is_member(&self) -> bool {
        self.membership() == Membership::Member
    }

    /// Only the first call counts.
    pub(crate) fn end_membership(&self, next: Membership) {
        self.membership.send_if_modified(|now| (*now == Membership::Member).then(|| *now = next).is_some());
    }

    pub(crate) async fn lost(&self) {
        _ = self.membership.subscribe().wait_for(|now| matches!(now, Membership::Lost { .. })).await;
    }

    pub(crate) async fn ask<T: Send + 'static>(&self, question: impl FnOnce(&dyn Cluster) -> T + Send + 'static) -> T {
        self.storage.run(|store| question(cluster_of(store))).await
    }

    /// Asks for a client. See [`wait_in_line`].
    pub(crate) async fn ask_in_line<T: Send + 'static>(
        &self,
        question: impl FnOnce(&dyn Cluster) -> parlor_store::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        let _place = wait_in_line(Some(self)).await?;
        self.ask(question).await.map_err(store_failed)
    }

    /// No other host has the lock of this name until the result is dropped.
    pub(crate) async fn lock(&self, name: String) -> Result<impl Send + use<>, Error> {
        let (release, released) = oneshot::channel::<()>();
        let (grant, granted) = oneshot::channel();
        let storage = self.storage.clone();
        tokio::task::spawn_blocking(move || match cluster_of(&*storage).lock(&name) {
            Ok(_lock) => _ = (grant.send(Ok(())), released.blocking_recv()),
            Err(error) => _ = grant.send(Err(store_failed(error))),
        });
        granted.await.map_err(|_| store_unavailable())?.map(|()| release)
    }
}

/// The permit is held while the store is asked for a client. A dead host's clients come all at once, and would
/// otherwise take every thread that the lease could be renewed on.
pub(crate) async fn wait_in_line(peers: Option<&Peers>) -> Result<Option<SemaphorePermit<'_>>, Error> {
    let Some(peers) = peers else { return Ok(None) };
    timeout(LINE_TIMEOUT, peers.line.acquire()).await.map(Result::ok).map_err(|_| store_unavailable())
}

fn cluster_of(store: &dyn Store) -> &dyn Cluster {
    store.cluster().expect("only a host on a shared store has peers")
}

impl View {
    pub(crate) fn new(own: HostId, roll: Roll, renewed: Instant, longest_silence: Duration) -> Self {
        let Roll { members, has_orphans, revisions } = roll;
        let expired = members.iter().filter(|member| member.is_expired).map(|member| member.id).collect();
        let other_urls = members.iter().filter(|member| member.id != own).map(|member| member.url.clone()).collect();
        let (hosts, quiet): (Vec<_>, Vec<_>) =
            members.into_iter().partition(|member| member.silence < longest_silence || member.id == own);
        let peer = |Member { id, url, presence, .. }| Peer {
            id,
            url,
            presence: serde_json::from_str(&presence).unwrap_or_default(),
        };
        let hosts = hosts.into_iter().map(peer).collect();
        let quiet = quiet.iter().map(|member| member.id).collect();
        Self { own, renewed, steady_since: Instant::now(), hosts, quiet, expired, other_urls, has_orphans, revisions }
    }

    fn next(&self, roll: Roll, renewed: Instant, longest_silence: Duration) -> Self {
        let next = Self::new(self.own, roll, renewed, longest_silence);
        if self.renewed.elapsed() < longest_silence { Self { steady_since: self.steady_since, ..next } } else { next }
    }

    pub(crate) fn others(&self) -> impl Iterator<Item = &Peer> {
        self.hosts.iter().filter(|peer| peer.id != self.own)
    }

    fn lobbies(&self) -> impl Iterator<Item = (HostId, &Lobby)> {
        self.others().map(|peer| (peer.id, &peer.presence.lobby))
    }

    pub(crate) fn urls(&self) -> Vec<String> {
        self.hosts.iter().map(|peer| peer.url.clone()).collect()
    }

    pub(crate) fn url_of(&self, host: HostId) -> Option<String> {
        self.hosts.iter().find(|peer| peer.id == host).map(|peer| peer.url.clone())
    }

    /// The rooms of other hosts in which someone waits for a quick match, each with its host's URL.
    pub(crate) fn open_rooms(&self, game: &str) -> Vec<(RoomCode, String)> {
        self.others().filter_map(|peer| Some((*peer.presence.open_rooms.get(game)?, peer.url.clone()))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::seconds;

    #[tokio::test(start_paused = true)]
    async fn a_quiet_host_gets_no_clients_and_a_late_renewal_ends_the_steady_spell() {
        let member = |(id, silence)| Member {
            id: HostId(id),
            url: format!("host {id}"),
            silence: seconds(silence),
            is_expired: silence > 5,
            presence: "of a later release".into(),
        };
        let roll = || Roll { members: [(1, 9), (2, 0), (3, 3), (4, 9)].map(member).into(), ..Roll::default() };
        let start = Instant::now();
        let mut view = View::new(HostId(1), roll(), start, seconds(2));
        assert_eq!(view.urls(), ["host 1", "host 2"]);
        assert_eq!(view.quiet, [HostId(3), HostId(4)]);
        assert_eq!(view.other_urls, ["host 2", "host 3", "host 4"]);
        assert_eq!(view.expired, [HostId(1), HostId(4)]);
        for (pause, steady_since) in [(1, 0), (1, 0), (3, 5), (1, 5)] {
            tokio::time::advance(seconds(pause)).await;
            view = view.next(roll(), Instant::now(), seconds(2));
            assert_eq!(view.steady_since, start + seconds(steady_since));
        }
    }
}
