//! The heartbeat. Each renewal also brings all that the other hosts share, so a notice that is missed loses nothing.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::select_ok;
use futures_util::{SinkExt, StreamExt};
use parlor_protocol::{Challenge, ClientMessage, ErrorCode, HostMessage, Message, Token, decode_frame};
use parlor_store::{Error, Member, Roll};
use tokio::time::{Instant, sleep, timeout};

use super::{Peer, Presence, Standing, View, peers};
use crate::shared::Shared;
use crate::{bans, lobby, modules};

/// However many notices ask for it, the roll is read no more often than this.
const SHORTEST_BEAT: Duration = Duration::from_millis(10);
/// Nobody is sent to a host that has missed so many beats.
const MISSED_BEATS: u32 = 3;
const PROBE_GAP: Duration = Duration::from_secs(1);

/// It blocks.
pub(crate) fn renew(shared: &Shared) -> parlor_store::Result<()> {
    let (Some(peers), Some(cluster)) = (&shared.peers, shared.store.cluster()) else { return Ok(()) };
    let _turn = peers.renewing.lock();
    let presence = Presence { lobby: lobby::describe_own(shared), open_rooms: shared.rooms.open_rooms() };
    let renewed = Instant::now();
    let Roll { members, has_orphans, revisions } =
        cluster.renew(&serde_json::to_string(&presence).expect("it has only string keys"))?;
    let expired = members.iter().filter(|member| member.is_expired).map(|member| member.id).collect();
    let (before, longest_silence) = (peers.view(), MISSED_BEATS * peers.beat());
    let (hosts, quiet): (Vec<_>, Vec<_>) =
        members.into_iter().partition(|member| member.silence < longest_silence || member.id == peers.id);
    let quiet = quiet.iter().map(|member| member.id).collect();
    let hosts: Vec<_> = hosts
        .into_iter()
        .map(|Member { id, url, presence, .. }| Peer {
            id,
            url,
            presence: serde_json::from_str(&presence).unwrap_or_default(),
        })
        .collect();
    let is_steady = before.renewed.elapsed() < longest_silence;
    let steady_since = if is_steady { before.steady_since } else { Instant::now() };
    let view = View { renewed, steady_since, hosts, quiet, expired, has_orphans, revisions };
    let has_news = !view.others(peers).eq(before.others(peers));
    peers.view.send_replace(Arc::new(view));
    if has_news {
        shared.lobby.note_change();
    }
    Ok(())
}

pub(super) async fn keep(shared: Arc<Shared>) {
    let peers = peers(&shared);
    let mut urls = peers.urls();
    while peers.is_member() {
        match shared.offload(|shared| renew(shared)).await {
            Ok(()) if peers.urls() == urls => {}
            Ok(()) => {
                urls = peers.urls();
                let (host, news) = (shared.clone(), HostMessage::Hosts { hosts: urls.clone() });
                shared.spawn(async move { host.sessions.tell_everyone_gently(news).await });
            }
            Err(Error::LeaseLost) => peers.end_membership(Standing::Lost { refuge: None }),
            Err(error) => {
                tracing::debug!(%error, "cannot renew the lease");
                // An idle host would not find out for long, and must stop its clock too.
                shared.committer.heartbeat();
            }
        }
        sleep(SHORTEST_BEAT).await;
        _ = timeout(peers.beat(), peers.look_again.notified()).await;
    }
}

/// While the store is down for all, players stay and wait. If another host can reach it, the rooms have gone there.
pub(super) async fn notice_being_cut_off(shared: Arc<Shared>) {
    let (peers, mut suspicions) = (peers(&shared), 0);
    loop {
        sleep(PROBE_GAP).await;
        let others: Vec<_> = peers.view().others(peers).map(|peer| Box::pin(works(peer.url.clone()))).collect();
        let is_lapsed = !others.is_empty() && !peers.holds_lease();
        let refuge = if is_lapsed { timeout(PROBE_GAP, select_ok(others)).await.ok() } else { None };
        let refuge = refuge.and_then(Result::ok).map(|(url, _)| url).filter(|_| !peers.holds_lease());
        // When the store comes back, one host is the first to notice.
        suspicions = if refuge.is_some() { suspicions + 1 } else { 0 };
        if suspicions > 2 {
            return peers.end_membership(Standing::Lost { refuge });
        }
    }
}

/// Returns the URL if the host there can look a token up in the store.
async fn works(url: String) -> Result<String, ()> {
    let (mut socket, _) = tokio_tungstenite::connect_async(&url).await.map_err(drop)?;
    let challenge = Challenge::new(&Token(String::new()), [0; 16]);
    socket.send(ClientMessage::Challenge(challenge).encode().into()).await.map_err(drop)?;
    let frame = socket.next().await.ok_or(())?.and_then(|frame| frame.into_text()).map_err(drop)?;
    let has_looked =
        |message| matches!(message, Ok(HostMessage::Error(error)) if error.code == ErrorCode::UnknownToken);
    decode_frame(&frame).into_iter().any(has_looked).then_some(url).ok_or(())
}

pub(super) async fn follow_documents(shared: Arc<Shared>) {
    let catch_up = || shared.offload(|shared| lobby::catch_up(shared).and(bans::catch_up(shared)));
    follow(&shared, catch_up).await;
}

/// Apart from the others, since moving the matches takes long.
pub(super) async fn follow_catalog(shared: Arc<Shared>) {
    follow(&shared, || modules::catch_up(&shared)).await;
}

async fn follow<E: ToString, F: Future<Output = Result<(), E>>>(shared: &Shared, catch_up: impl Fn() -> F) {
    let (mut views, mut known) = (peers(shared).view.subscribe(), None);
    loop {
        let revisions = Some(views.borrow_and_update().revisions);
        if revisions != known {
            match catch_up().await {
                Ok(()) => known = revisions,
                Err(error) => tracing::warn!(error = error.to_string(), "cannot follow another host's change yet"),
            }
        }
        _ = views.changed().await;
    }
}
