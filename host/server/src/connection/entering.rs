//! Moving between rooms. A client is in at most one, and hears the last of it before the first of the next.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{Options, PlayerId, RoomCode};
use parlor_protocol::{Error, ErrorCode, HostMessage};
use parlor_room::{Entrance, Settings};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::entry::Entry;
use super::requests::not_in_room;
use super::{Connection, CurrentRoom, RoomLink};
use crate::cluster::{self, Place};
use crate::rooms::{self, Command, no_such_room};
use crate::shared::store_unavailable;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(6);

impl Connection {
    pub(super) async fn create_room(
        &mut self,
        entry: &mut Entry,
        game: &str,
        options: Options,
        private: bool,
    ) -> Result<(), Error> {
        let person = entry.person.clone();
        crate::disk::require_space(&self.shared.config, &*self.shared.store)?;
        let rules = self.shared.modules.active(game).ok_or_else(|| Error::unknown_game(game))?;
        let checker = rules.clone();
        let settings = self.shared.offload(move |_| Settings::new(&*checker, &options, private)).await?;
        let permit = self.shared.rooms.permit(&self.shared.config, &self.shared.strain, self.address)?;
        entry.record().await?;
        self.leave(person.id, false).await?;
        let (reply, answer) = oneshot::channel();
        let (id, outbound) = (person.id, self.outbound.clone());
        let (link, mailbox) = rooms::found(&self.shared, permit, rules, settings, |code| {
            let link = RoomLink::new(code, outbound);
            (link.clone(), Command::Enter { link, person, how: Entrance::Join, reply: Some(reply) })
        })
        .ok_or_else(store_unavailable)?;
        self.settle(id, CurrentRoom { link, mailbox }, answer).await
    }

    pub(super) async fn enter(&mut self, entry: &mut Entry, code: RoomCode, how: Entrance) -> Result<(), Error> {
        let person = entry.person.clone();
        let (listing, elsewhere) = match cluster::place_of(&self.shared, code).await? {
            Place::Here(listing) => (Some(listing), None),
            Place::Elsewhere(listing, url) => (listing, Some(url)),
            Place::Nowhere => return Err(no_such_room(code)),
        };
        if elsewhere.is_none() {
            entry.record().await?;
        }
        let is_full = listing.is_some_and(|listing| listing.free_seats == 0);
        let link = match self.current_room().filter(|current| current.link.room == code) {
            Some(current) => current.link.clone(),
            // Nobody should lose the place that they have for one that is not there.
            None if how == Entrance::Join && is_full && self.current_room().is_some() => {
                return Err(ErrorCode::RoomFull.because(format!("room {code} has no free seat")));
            }
            None => {
                if let Some(url) = elsewhere {
                    return self.redirect(entry, url).await;
                }
                self.leave(person.id, false).await?;
                RoomLink::new(code, self.outbound.clone())
            }
        };
        let ((reply, answer), id) = (oneshot::channel(), person.id);
        let enter = Command::Enter { link: link.clone(), person, how, reply: Some(reply) };
        let mailbox = rooms::send(&self.shared, code, enter).ok_or_else(|| no_such_room(code))?;
        self.settle(id, CurrentRoom { link, mailbox }, answer).await
    }

    /// Sends the client to another host, which would send it back until its leaving is stored.
    pub(super) async fn redirect(&mut self, entry: &mut Entry, url: String) -> Result<(), Error> {
        self.leave(entry.person.id, false).await?;
        let is_stored = timeout(ANSWER_TIMEOUT, self.shared.committer.settled()).await.unwrap_or(false);
        is_stored.then_some(()).ok_or_else(store_unavailable)?;
        // A room that did not let them back in will never note that they have left.
        entry.give_up().await?;
        self.keeps_token = true;
        self.outbound.send(HostMessage::Moved { url });
        Ok(())
    }

    pub(super) async fn leave_room(&mut self, player: PlayerId) -> Result<(), Error> {
        self.current_room().ok_or_else(not_in_room)?;
        self.shared.require_store()?;
        self.leave(player, true).await
    }

    pub(super) async fn leave(&mut self, player: PlayerId, forfeit: bool) -> Result<(), Error> {
        let Some(CurrentRoom { link, mailbox }) = self.current_room() else { return Ok(()) };
        let (reply, answer) = oneshot::channel();
        mailbox.send(Command::Leave { link: link.clone(), player, forfeit, reply });
        self.await_answer(answer).await?;
        link.end();
        Ok(())
    }

    async fn settle(&mut self, player: PlayerId, current: CurrentRoom, answer: rooms::Answer) -> Result<(), Error> {
        let result = self.await_answer(answer).await;
        // If the room has not answered, it may yet let the connection in, and must then hear of its end.
        if result.is_ok() || self.outbound.is_closed() {
            let link = Arc::clone(&current.link);
            self.shared.sessions.update(player, &self.outbound, |session| session.link = Some(link));
            self.room = Some(current);
        }
        result
    }

    /// Without an answer it is unknown where the client is, so it must connect again to find out.
    async fn await_answer(&self, answer: rooms::Answer) -> Result<(), Error> {
        timeout(ANSWER_TIMEOUT, answer).await.ok().and_then(Result::ok).unwrap_or_else(|| {
            self.outbound.close(store_unavailable());
            Err(store_unavailable())
        })
    }
}
