//! The right to take a player into a room, which one connection in the whole deployment has at a time.

use std::sync::Arc;

use parlor_protocol::{Error, ErrorCode};
use parlor_room::Person;

use super::{Connection, Outbound};
use crate::cluster;
use crate::sessions::{self, TokenGuard};
use crate::shared::{Shared, store_unavailable};

/// It lasts beyond its drop, until what the room has made of it is committed.
pub(super) struct Entry {
    pub(super) person: Person,
    shared: Arc<Shared>,
    outbound: Arc<Outbound>,
    token: Option<TokenGuard>,
    /// Whether a shared store may be keeping the other hosts out.
    is_recorded: bool,
}

impl Connection {
    /// Keeps this host's other connections out.
    pub(super) async fn begin_entry(&self, person: &Person) -> Result<Entry, Error> {
        self.shared.require_store()?;
        let token = self.token.ok_or_else(|| ErrorCode::HelloFirst.because("say hello first"))?;
        let token = Some(self.shared.sessions.lock_token(token).await?);
        if self.outbound.is_closed() {
            return Err(sessions::replaced());
        }
        let outbound = self.outbound.clone();
        Ok(Entry { person: person.clone(), shared: self.shared.clone(), outbound, token, is_recorded: false })
    }
}

impl Entry {
    /// Keeps the other hosts out too. It comes before a room is asked to let the player in.
    pub(super) async fn record(&mut self) -> Result<(), Error> {
        if self.shared.peers.is_none() || std::mem::replace(&mut self.is_recorded, true) {
            return Ok(());
        }
        if !cluster::begin_entry(&self.shared, self.person.id).await? {
            // Unless a crash of the database has undone the hello, they have been told why.
            self.outbound.close(store_unavailable());
            return Err(store_unavailable());
        }
        Ok(())
    }

    /// For a player who is in no room here any more, so that another host lets them in.
    pub(super) async fn give_up(&mut self) -> Result<(), Error> {
        cluster::forget_room(&self.shared, self.person.id).await?;
        self.is_recorded = false;
        Ok(())
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        let shared = self.shared.clone();
        let token = self.token.take();
        let recorded = self.is_recorded.then_some(self.person.id);
        self.shared.spawn(async move {
            shared.committer.settled().await;
            if let Some(player) = recorded {
                cluster::end_entry(&shared, player).await;
            }
            drop(token);
        });
    }
}
