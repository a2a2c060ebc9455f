//! Keeps this host's lease. Each renewal also brings all that the other hosts share, so a missed notice loses nothing.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::select_ok;
use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;
use parlor_protocol::{Challenge, ClientMessage, ErrorCode, HostMessage, Message, Token, decode_frame};
use parlor_store::{Error, Result};
use tokio::time::{sleep, timeout};

use crate::committer::Committer;
use crate::lobby::Lobby;
use crate::peers::{Membership, Peers, Presence};
use crate::rooms::Directory;
use crate::sessions::Sessions;
use crate::tasks::{Tasks, offload};

/// However many notices ask for it, the lease is renewed no more often than this.
const SHORTEST_RENEWAL_INTERVAL: Duration = Duration::from_millis(10);
const PROBE_INTERVAL: Duration = Duration::from_secs(1);
const PROBE_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct Lease {
    pub(crate) peers: Arc<Peers>,
    lobby: Arc<Lobby>,
    directory: Arc<Directory>,
    /// It is held through a renewal, so that presences are stored in the order in which they were taken.
    renewing: Mutex<()>,
}

impl Lease {
    /// Makes the first renewal. It blocks.
    pub(crate) fn begin(peers: Arc<Peers>, lobby: Arc<Lobby>, directory: Arc<Directory>) -> Result<Arc<Self>> {
        let lease = Self { peers, lobby, directory, renewing: Mutex::default() };
        lease.renew_in_place().map(|()| Arc::new(lease))
    }

    pub(crate) async fn renew(self: &Arc<Self>) -> Result<()> {
        offload(self, |lease| lease.renew_in_place()).await
    }

    fn renew_in_place(&self) -> Result<()> {
        let _renewing = self.renewing.lock();
        let figures = *self.peers.figures.lock();
        let presence = Presence { lobby: self.lobby.describe_own(), open_rooms: self.directory.open_rooms(), figures };
        if self.peers.renew(&presence)? {
            self.lobby.changed.notify_one();
        }
        Ok(())
    }

    /// Renews the lease again and again, and tells the clients when the list of hosts changes.
    pub(crate) async fn keep(self: Arc<Self>, sessions: Arc<Sessions>, committer: Arc<Committer>, tasks: Tasks) {
        let peers = &self.peers;
        let mut urls = peers.view().urls();
        while peers.is_member() {
            match self.renew().await {
                Ok(()) if peers.view().urls() == urls => {}
                Ok(()) => {
                    urls = peers.view().urls();
                    let news = HostMessage::Hosts { hosts: urls.clone() };
                    let sessions = sessions.clone();
                    tasks.spawn(async move { sessions.broadcast_slowly(news).await });
                }
                Err(Error::LeaseLost) => peers.end_membership(Membership::Lost { working_host: None }),
                Err(error) => {
                    tracing::debug!(%error, "cannot renew the lease");
                    // An idle host would not find out for long, and must stop its clock too.
                    committer.heartbeat();
                }
            }
            sleep(SHORTEST_RENEWAL_INTERVAL).await;
            _ = timeout(peers.renewal_interval(), peers.renew_now.notified()).await;
        }
    }
}

/// While the store is down for all, players stay and wait. If another host can reach it, the rooms have gone there.
pub(crate) async fn watch_for_isolation(peers: Arc<Peers>) {
    let mut in_a_row = 0;
    loop {
        sleep(PROBE_INTERVAL).await;
        let probes: Vec<_> = peers.view().other_urls.iter().map(|url| Box::pin(probe(url.clone()))).collect();
        let has_lapsed = !probes.is_empty() && !peers.holds_lease();
        let first = if has_lapsed { timeout(PROBE_TIMEOUT, select_ok(probes)).await.ok() } else { None };
        let working_host = first.and_then(Result::ok).map(|(url, _)| url).filter(|_| !peers.holds_lease());
        // One probe proves nothing, since some host is the first to notice that the store is back.
        in_a_row = if working_host.is_some() { in_a_row + 1 } else { 0 };
        if in_a_row > 2 {
            return peers.end_membership(Membership::Lost { working_host });
        }
    }
}

/// Returns the URL if the host there can look a token up in the store.
async fn probe(url: String) -> Result<String, ()> {
    let (mut socket, _) = tokio_tungstenite::connect_async(&url).await.map_err(drop)?;
    // Nobody has this token, so no proof comes back and the nonce protects nothing.
    let challenge = Challenge::new(&Token(String::new()), [0; 16]);
    socket.send(ClientMessage::Challenge(challenge).encode().into()).await.map_err(drop)?;
    let frame = socket.next().await.ok_or(())?.and_then(|frame| frame.into_text()).map_err(drop)?;
    let has_looked =
        |message| matches!(message, Ok(HostMessage::Error(error)) if error.code == ErrorCode::UnknownToken);
    decode_frame(&frame).into_iter().any(has_looked).then_some(url).ok_or(())
}
