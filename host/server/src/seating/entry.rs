//! The right to take a player into a room, which one connection in the whole deployment has at a time.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use parlor_model::{DeviceId, RoomCode};
use parlor_protocol::Error;
use parlor_room::Person;
use parlor_store::{EntryTurn, Whereabouts};
use tokio::time::{Instant, sleep, timeout};

use crate::client::Account;
use crate::cluster::end_replaced_sessions;
use crate::committer::Committer;
use crate::outbound::Outbound;
use crate::peers::{Peers, wait_in_line};
use crate::sessions::{self, PlayerGuard, Sessions, TokenGuard};
use crate::storage::{Storage, store_failed, store_unavailable};
use crate::tasks::Tasks;

const COMMIT_TIMEOUT: Duration = Duration::from_secs(6);
const TURN_RETRY_DELAY: Duration = Duration::from_millis(50);
const END_RETRY_DELAY: Duration = Duration::from_millis(200);

pub(crate) struct Entries {
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) storage: Storage,
    pub(crate) committer: Arc<Committer>,
    pub(crate) peers: Option<Arc<Peers>>,
    pub(crate) tasks: Tasks,
}

/// It lasts beyond its drop, until what the room has made of it is committed.
pub(crate) struct Entry {
    pub(super) person: Person,
    device: DeviceId,
    entries: Arc<Entries>,
    outbound: Arc<Outbound>,
    guards: Option<(TokenGuard, PlayerGuard)>,
    /// Whether a shared store may be keeping the other hosts out.
    is_recorded: bool,
    /// It is read only on the way into a live room.
    whereabouts: Option<Whereabouts>,
}

impl Entries {
    /// Keeps this host's other connections out.
    pub(super) async fn begin(self: &Arc<Self>, account: Account, outbound: &Arc<Outbound>) -> Result<Entry, Error> {
        let token = self.sessions.lock_token(account.token).await?;
        let guards = Some((token, self.sessions.lock_player(account.person.id).await?));
        if outbound.is_closed() {
            return Err(sessions::replaced());
        }
        Ok(Entry {
            person: account.person,
            device: account.device,
            entries: self.clone(),
            outbound: outbound.clone(),
            guards,
            is_recorded: false,
            whereabouts: None,
        })
    }
}

impl Entry {
    /// Keeps the other hosts out too. It comes before a room is asked to let the player in.
    pub(super) async fn record(&mut self) -> Result<(), Error> {
        let Some(peers) = &self.entries.peers else { return Ok(()) };
        if mem::replace(&mut self.is_recorded, true) {
            return Ok(());
        }
        let (player, device) = (self.person.id, self.device);
        let started = Instant::now();
        loop {
            match peers.ask_in_line(move |cluster| cluster.begin_entry(player, device)).await? {
                EntryTurn::Begun => return Ok(()),
                EntryTurn::AnotherDevice if started.elapsed() < COMMIT_TIMEOUT => sleep(TURN_RETRY_DELAY).await,
                EntryTurn::AnotherDevice => return Err(store_unavailable()),
                EntryTurn::NotConnected => break,
            }
        }
        // It has connected to another host since or been removed, unless a crash of the database has undone the hello.
        end_replaced_sessions(peers, &self.entries.sessions, vec![(player, device)]).await.map_err(store_failed)?;
        self.outbound.close(store_unavailable());
        Err(store_unavailable())
    }

    /// The live room that the player is in through another device. No device can enter another meanwhile.
    pub(super) async fn other_room(&mut self) -> Result<Option<RoomCode>, Error> {
        if self.whereabouts.is_none() {
            self.record().await?;
            let device = self.device;
            let _place = wait_in_line(self.entries.peers.as_deref()).await?;
            let found = self.entries.storage.run(move |store| store.whereabouts(device)).await.map_err(store_failed)?;
            self.whereabouts = Some(found.ok_or_else(sessions::device_removed)?);
        }
        Ok(self.whereabouts.as_ref().and_then(|whereabouts| whereabouts.other_room))
    }

    /// Makes this the device that is taken back to the player's live room. It does nothing before [`Self::other_room`].
    pub(super) async fn claim(&mut self) -> Result<(), Error> {
        if let Some(whereabouts) = self.whereabouts.as_mut().filter(|whereabouts| !whereabouts.entered_last) {
            let (player, device) = (self.person.id, self.device);
            self.entries.storage.run(move |store| store.note_entry(player, device)).await.map_err(store_failed)?;
            *whereabouts = Whereabouts { entered_last: true, other_room: None, other_seat: None };
        }
        Ok(())
    }

    /// Lets another host take a device that is in no room here any more, once that is stored.
    pub(super) async fn give_up(&mut self) -> Result<(), Error> {
        let is_stored = timeout(COMMIT_TIMEOUT, self.entries.committer.settled()).await.unwrap_or(false);
        let peers = self.entries.peers.as_ref().filter(|_| is_stored).ok_or_else(store_unavailable)?;
        let device = self.device;
        // A room that did not let them back in will never note that they have left.
        peers.ask_in_line(move |cluster| cluster.forget_room(device)).await?;
        self.is_recorded = false;
        Ok(())
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        let committer = self.entries.committer.clone();
        let peers = self.entries.peers.clone().filter(|_| self.is_recorded);
        let guards = self.guards.take();
        let device = self.device;
        self.entries.tasks.spawn(async move {
            committer.settled().await;
            // Other hosts send the device here until the store has heard of the end.
            while let Some(peers) = &peers
                && (!peers.holds_lease() || peers.ask_in_line(move |cluster| cluster.end_entry(device)).await.is_err())
            {
                sleep(END_RETRY_DELAY).await;
            }
            drop(guards);
        });
    }
}
