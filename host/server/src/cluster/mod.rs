//! Being one of several hosts on a shared store. With a store of its own, a host has no [`Peers`].

mod lease;
mod notices;
mod places;
mod players;
mod takeover;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::{RoomCode, RoomListing, limits};
use parlor_protocol::{Error, Lobby};
use parlor_store::{Cluster, HostId};
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, Semaphore, SemaphorePermit, watch};
use tokio::time::{Instant, timeout};

pub(crate) use self::lease::renew;
pub(crate) use self::notices::{Notice, ask_others, insist, tell};
pub(crate) use self::places::{Place, lock, place_of};
pub(crate) use self::players::{Connected, begin_entry, connect, end_entry, forget_room};
pub(crate) use self::takeover::hand_over;
use crate::shared::{Shared, store_failed, store_unavailable};

const LONGEST_BEAT: Duration = Duration::from_millis(500);
const CLIENTS_AT_ONCE: usize = 16;
/// By then a client has given up.
const LINE_TIMEOUT: Duration = Duration::from_millis(limits::SILENCE_MILLIS);

pub(crate) struct Peers {
    id: HostId,
    pub(crate) url: String,
    lease: Duration,
    view: watch::Sender<Arc<View>>,
    /// Held through a renewal, so that presences are stored in the order in which they were taken.
    renewing: Mutex<()>,
    look_again: Notify,
    line: Semaphore,
    notices: notices::Notices,
    standing: watch::Sender<Standing>,
}

#[derive(Clone, PartialEq, Eq)]
enum Standing {
    Member,
    Leaving,
    /// Its rooms are another host's. It knows of one that works, if it was cut off from the store.
    Lost {
        refuge: Option<String>,
    },
}

/// The deployment as of the last renewal.
struct View {
    /// No later than the store counts the lease from.
    renewed: Instant,
    /// Since when every renewal has come in time.
    steady_since: Instant,
    /// Those that have renewed of late, this one too, in order of joining.
    hosts: Vec<Peer>,
    /// The others, which still have their rooms.
    quiet: Vec<HostId>,
    expired: Vec<HostId>,
    has_orphans: bool,
    revisions: u64,
}

#[derive(PartialEq, Eq)]
struct Peer {
    id: HostId,
    url: String,
    presence: Presence,
}

/// What a host shows the others. Hosts of two releases read each other's during an upgrade.
#[derive(Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Presence {
    lobby: Lobby,
    /// For each game, the room that a quick match would join.
    open_rooms: BTreeMap<String, RoomCode>,
}

impl Peers {
    /// It blocks.
    pub(crate) fn join(cluster: &dyn Cluster, url: String, lease: Duration) -> parlor_store::Result<Self> {
        let (id, now) = (cluster.join(&url, lease)?, Instant::now());
        let (hosts, quiet, expired, has_orphans, revisions) = Default::default();
        let view = View { renewed: now, steady_since: now, hosts, quiet, expired, has_orphans, revisions };
        Ok(Self {
            id,
            url,
            lease,
            view: watch::Sender::new(Arc::new(view)),
            renewing: Mutex::default(),
            look_again: Notify::new(),
            line: Semaphore::new(CLIENTS_AT_ONCE),
            notices: notices::Notices::default(),
            standing: watch::Sender::new(Standing::Member),
        })
    }

    /// Whether this host can be sure that its rooms are still its own.
    pub(crate) fn holds_lease(&self) -> bool {
        self.is_member() && self.view().renewed.elapsed() < self.lease
    }

    pub(crate) fn lost(&self) -> impl Future<Output = ()> + use<> {
        let mut standing = self.standing.subscribe();
        async move { _ = standing.wait_for(|standing| matches!(standing, Standing::Lost { .. })).await }
    }

    pub(crate) fn begin_leaving(&self) {
        self.end_membership(Standing::Leaving);
    }

    pub(crate) fn urls(&self) -> Vec<String> {
        self.view().urls()
    }

    /// What the other hosts' lobbies show.
    pub(crate) fn lobbies(&self) -> Vec<Lobby> {
        self.view().others(self).map(|peer| peer.presence.lobby.clone()).collect()
    }

    /// The rooms of other hosts in which someone waits for a quick match, each with its host's URL.
    pub(crate) fn open_rooms(&self, game: &str) -> Vec<(RoomCode, String)> {
        let open = |peer: &Peer| Some((*peer.presence.open_rooms.get(game)?, peer.url.clone()));
        self.view().others(self).filter_map(open).collect()
    }

    fn is_member(&self) -> bool {
        *self.standing.borrow() == Standing::Member
    }

    fn end_membership(&self, next: Standing) {
        self.standing.send_if_modified(|standing| (*standing == Standing::Member).then(|| *standing = next).is_some());
    }

    fn view(&self) -> Arc<View> {
        self.view.borrow().clone()
    }

    fn beat(&self) -> Duration {
        LONGEST_BEAT.min(self.lease / 6)
    }
}

impl View {
    fn urls(&self) -> Vec<String> {
        self.hosts.iter().map(|peer| peer.url.clone()).collect()
    }

    fn others(&self, peers: &Peers) -> impl Iterator<Item = &Peer> {
        let own = peers.id;
        self.hosts.iter().filter(move |peer| peer.id != own)
    }

    fn url_of(&self, host: HostId) -> Option<&str> {
        self.hosts.iter().find(|peer| peer.id == host).map(|peer| peer.url.as_str())
    }
}

pub(crate) fn start(shared: &Arc<Shared>) {
    if shared.peers.is_some() {
        shared.spawn(lease::keep(shared.clone()));
        shared.spawn(lease::notice_being_cut_off(shared.clone()));
        shared.spawn(lease::follow_documents(shared.clone()));
        shared.spawn(lease::follow_catalog(shared.clone()));
        shared.spawn(takeover::take_rooms_over(shared.clone()));
        shared.spawn(players::watch_for_replacements(shared.clone()));
        shared.spawn(notices::listen(shared.clone()));
        shared.spawn(notices::speak(shared.clone()));
    }
}

/// The open rooms of the whole deployment.
pub(crate) async fn all_rooms(shared: &Arc<Shared>) -> parlor_store::Result<Vec<RoomListing>> {
    shared.offload(|shared| shared.store.cluster().map_or_else(|| Ok(shared.rooms.listings()), Cluster::listings)).await
}

/// To hold while asking the store for a client. A dead host's clients come all at once, and would otherwise take every
/// thread that the lease could be renewed on.
pub(crate) async fn wait_in_line(shared: &Shared) -> Result<Option<SemaphorePermit<'_>>, Error> {
    let Some(peers) = &shared.peers else { return Ok(None) };
    timeout(LINE_TIMEOUT, peers.line.acquire()).await.map(Result::ok).map_err(|_| store_unavailable())
}

async fn ask_in_line<T: Send + 'static>(
    shared: &Arc<Shared>,
    question: impl FnOnce(&dyn Cluster) -> parlor_store::Result<T> + Send + 'static,
) -> Result<T, Error> {
    let _place = wait_in_line(shared).await?;
    ask(shared, question).await.map_err(store_failed)
}

/// For the tasks that [`start`] starts.
fn peers(shared: &Shared) -> &Peers {
    shared.peers.as_ref().expect("only a host with peers gets here")
}

async fn ask<T: Send + 'static>(shared: &Arc<Shared>, ask: impl FnOnce(&dyn Cluster) -> T + Send + 'static) -> T {
    shared.offload(|shared| ask(shared.store.cluster().expect("only a host with peers gets here"))).await
}
