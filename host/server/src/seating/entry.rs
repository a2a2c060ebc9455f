//! The right to take a player into a room, which one connection in the whole deployment has at a time.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::Error;
use parlor_room::Person;
use tokio::time::{sleep, timeout};

use crate::client::Account;
use crate::cluster::end_replaced_sessions;
use crate::committer::Committer;
use crate::outbound::Outbound;
use crate::peers::Peers;
use crate::sessions::{self, Sessions, TokenGuard};
use crate::storage::{store_failed, store_unavailable};
use crate::tasks::Tasks;

const COMMIT_TIMEOUT: Duration = Duration::from_secs(6);
const END_RETRY_DELAY: Duration = Duration::from_millis(200);

pub(crate) struct Entries {
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) committer: Arc<Committer>,
    pub(crate) peers: Option<Arc<Peers>>,
    pub(crate) tasks: Tasks,
}

/// It lasts beyond its drop, until what the room has made of it is committed.
pub(crate) struct Entry {
    pub(super) person: Person,
    entries: Arc<Entries>,
    outbound: Arc<Outbound>,
    token: Option<TokenGuard>,
    /// Whether a shared store may be keeping the other hosts out.
    is_recorded: bool,
}

impl Entries {
    /// Keeps this host's other connections out.
    pub(super) async fn begin(self: &Arc<Self>, account: Account, outbound: &Arc<Outbound>) -> Result<Entry, Error> {
        let token = Some(self.sessions.lock_token(account.token).await?);
        if outbound.is_closed() {
            return Err(sessions::replaced());
        }
        Ok(Entry {
            person: account.person,
            entries: self.clone(),
            outbound: outbound.clone(),
            token,
            is_recorded: false,
        })
    }
}

impl Entry {
    /// Keeps the other hosts out too. It comes before a room is asked to let the player in.
    pub(super) async fn record(&mut self) -> Result<(), Error> {
        let Some(peers) = &self.entries.peers else { return Ok(()) };
        let player = self.person.id;
        if mem::replace(&mut self.is_recorded, true)
            || peers.ask_in_line(move |cluster| cluster.begin_entry(player)).await?
        {
            return Ok(());
        }
        // The player has connected to another host since, unless a crash of the database has undone the hello.
        end_replaced_sessions(peers, &self.entries.sessions, vec![player]).await.map_err(store_failed)?;
        self.outbound.close(store_unavailable());
        Err(store_unavailable())
    }

    /// Lets another host take a player who is in no room here any more, once that is stored.
    pub(super) async fn give_up(&mut self) -> Result<(), Error> {
        let is_stored = timeout(COMMIT_TIMEOUT, self.entries.committer.settled()).await.unwrap_or(false);
        let peers = self.entries.peers.as_ref().filter(|_| is_stored).ok_or_else(store_unavailable)?;
        let player = self.person.id;
        // A room that did not let them back in will never note that they have left.
        peers.ask_in_line(move |cluster| cluster.forget_room(player)).await?;
        self.is_recorded = false;
        Ok(())
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        let committer = self.entries.committer.clone();
        let peers = self.entries.peers.clone().filter(|_| self.is_recorded);
        let token = self.token.take();
        let player = self.person.id;
        self.entries.tasks.spawn(async move {
            committer.settled().await;
            // Other hosts send the player here until the store has heard of the end.
            while let Some(peers) = &peers
                && (!peers.holds_lease() || peers.ask_in_line(move |cluster| cluster.end_entry(player)).await.is_err())
            {
                sleep(END_RETRY_DELAY).await;
            }
            drop(token);
        });
    }
}
