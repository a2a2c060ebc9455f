//! Finding a player an open room, on whichever host, or making one.

use std::collections::BTreeSet;

use parlor_model::RoomCode;
use parlor_protocol::{Error, ErrorCode};
use parlor_room::Entrance;

use super::entry::Entry;
use super::{RoomRequest, Seating, leave, redirect};
use crate::client::Client;
use crate::storage::store_failed;

impl Seating {
    pub(crate) async fn quick_match(&self, client: &mut Client, entry: &mut Entry, game: &str) -> Result<(), Error> {
        let rules = self.modules.active(game).ok_or_else(|| Error::unknown_game(game))?;
        let game = &rules.manifest().id;
        // All that can be slow for this player alone comes before the queue.
        let other_room = entry.other_room().await?;
        let mut tried = BTreeSet::from_iter(client.room_code().into_iter().chain(other_room));
        if !tried.is_empty() {
            let is_playing = tried.iter().any(|&present| self.rooms.directory.version_in_play(present).is_some());
            let has_others = self.lease.as_ref().is_some_and(|lease| !lease.peers.view().open_rooms(game).is_empty());
            // Nobody should lose the place that they have for a room that cannot be made.
            if !is_playing && !has_others && self.open_room(game, &tried).is_none() {
                self.disk.require_space()?;
                self.capacity.permit(client.address)?;
            }
        }
        if !self.leave_other_room(client, entry).await? {
            return Ok(());
        }
        leave(client, entry.person.id, false).await?;
        let queue = loop {
            let queue = self.matchmaking.queue(game).await?;
            let Some(code) = self.open_room(game, &tried) else { break queue };
            tried.insert(code);
            match self.matchmaking.join(queue, code, self.enter(client, entry, code, Entrance::Join)).await {
                Err(Error { code: ErrorCode::RoomFull | ErrorCode::NotWelcome | ErrorCode::NoSuchRoom, .. }) => {}
                result => return result,
            }
        };
        let Some(lease) = &self.lease else {
            return self.create_room(client, entry, game, RoomRequest::default()).await;
        };
        // Hosts queue in the same way. Each looks at what the others show, and shows its new room before the next looks.
        let hosts_queue = lease.peers.lock(format!("quick match {game}")).await?;
        lease.renew().await.map_err(store_failed)?;
        let mut elsewhere = lease.peers.view().open_rooms(game).into_iter();
        if let Some((_, url)) = elsewhere.find(|&(code, _)| self.matchmaking.note_redirect(entry.person.id, code)) {
            drop((queue, hosts_queue));
            return redirect(client, entry, url).await;
        }
        self.create_room(client, entry, game, RoomRequest::default()).await?;
        _ = lease.renew().await.map_err(store_failed);
        Ok(())
    }

    fn open_room(&self, game: &str, tried: &BTreeSet<RoomCode>) -> Option<RoomCode> {
        self.rooms.directory.open_room(game, |code| !tried.contains(&code) && !self.matchmaking.is_slow(code))
    }
}
