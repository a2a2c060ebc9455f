//! A player has one live room, whichever of their devices is in it.

use parlor_model::{DeviceId, PlayerId, RoomCode, RoomListing};
use parlor_protocol::Error;
use tokio::sync::oneshot;

use super::entry::Entry;
use super::{Seating, await_answer, redirect};
use crate::client::Client;
use crate::notices::Notice;
use crate::rooms::{Command, Place};
use crate::storage::store_failed;

impl Seating {
    /// The live room in which the player has a seat through another device than this.
    pub(crate) async fn other_seat(&self, device: DeviceId) -> Result<Option<RoomListing>, Error> {
        let found = self.rooms.storage.run(move |store| store.whereabouts(device)).await.map_err(store_failed)?;
        Ok(found.and_then(|whereabouts| whereabouts.other_seat))
    }

    /// Once it is stored that a device has entered or left a room, [`Self::other_seat`] may be another for the rest.
    pub(super) fn tell_other_devices(&self, player: PlayerId) {
        let rooms = self.rooms.clone();
        self.rooms.tasks.spawn(async move {
            rooms.committer.settled().await;
            if rooms.storage.run(move |store| store.devices(player)).await.is_ok_and(|list| list.devices.len() > 1) {
                rooms.sessions.announce_matches_changed(player);
                rooms.notices.tell(Notice::MatchesChanged(player));
            }
        });
    }

    /// Takes the player out of the live room that they are in through another device, which is refused during a match.
    /// Only that room's host can, so this returns false if the client has been sent there to ask again.
    pub(super) async fn leave_other_room(&self, client: &mut Client, entry: &mut Entry) -> Result<bool, Error> {
        if let Some(code) = entry.other_room().await? {
            match self.locator.place_of(code).await? {
                Place::Elsewhere(_, url) => return redirect(client, entry, url).await.map(|()| false),
                Place::Here(_) => self.move_on(client, entry, code).await?,
                Place::Nowhere => {}
            }
        }
        entry.claim().await.map(|()| true)
    }

    async fn move_on(&self, client: &Client, entry: &Entry, code: RoomCode) -> Result<(), Error> {
        let (reply, answer) = oneshot::channel();
        match self.rooms.send(code, Command::LeaveElsewhere { player: entry.person.id, reply }) {
            Some(_) => await_answer(client, answer).await,
            None => Ok(()),
        }
    }
}
