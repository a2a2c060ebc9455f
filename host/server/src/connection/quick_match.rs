//! Finding a player an open room, on whichever host, or making one.

use std::collections::BTreeSet;

use parlor_model::{Options, RoomState};
use parlor_protocol::{Error, ErrorCode};
use parlor_room::Entrance;

use super::Connection;
use super::entry::Entry;
use crate::shared::store_failed;
use crate::{cluster, disk};

impl Connection {
    pub(super) async fn quick_match(&mut self, entry: &mut Entry, game: &str) -> Result<(), Error> {
        let shared = self.shared.clone();
        let rules = shared.modules.active(game).ok_or_else(|| Error::unknown_game(game))?;
        let game = &rules.manifest().id;
        let mut tried = BTreeSet::from_iter(self.current_room().map(|current| current.link.room));
        // All that can be slow for this player alone comes before the queue.
        entry.record().await?;
        if let Some(&present) = tried.first() {
            let is_playing = shared.rooms.listing(present).is_some_and(|room| room.state == RoomState::Playing);
            let has_others = shared.peers.as_ref().is_some_and(|peers| !peers.open_rooms(game).is_empty());
            // Nobody should lose the place that they have for a room that cannot be made.
            if !is_playing && !has_others && shared.rooms.open_room(game, &tried).is_none() {
                disk::require_space(&shared.config, &*shared.store)?;
                shared.rooms.permit(&shared.config, &shared.strain, self.address)?;
            }
            self.leave(entry.person.id, false).await?;
        }
        let matchmaking = &shared.rooms.matchmaking;
        let queue = loop {
            let queue = matchmaking.queue(game).await?;
            let Some(code) = shared.rooms.open_room(game, &tried) else { break queue };
            tried.insert(code);
            match matchmaking.join(queue, code, self.enter(entry, code, Entrance::Join)).await {
                Err(Error { code: ErrorCode::RoomFull | ErrorCode::NotWelcome | ErrorCode::NoSuchRoom, .. }) => {}
                result => return result,
            }
        };
        let Some(peers) = &shared.peers else { return self.create_room(entry, game, Options::new(), false).await };
        // Hosts queue in the same way. Each looks at what the others show, and shows its new room before the next looks.
        let hosts_queue = cluster::lock(&shared, format!("quick match {game}")).await?;
        shared.offload(|shared| cluster::renew(shared)).await.map_err(store_failed)?;
        let mut elsewhere = peers.open_rooms(game).into_iter();
        if let Some((_, url)) = elsewhere.find(|&(code, _)| matchmaking.note_redirect(entry.person.id, code)) {
            drop((queue, hosts_queue));
            return self.redirect(entry, url).await;
        }
        self.create_room(entry, game, Options::new(), false).await?;
        _ = shared.offload(|shared| cluster::renew(shared)).await.map_err(store_failed);
        Ok(())
    }
}
