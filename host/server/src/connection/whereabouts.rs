//! Moving between rooms. A client is in at most one, and hears the last of it before the first of the next.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{Options, PlayerId, RoomCode, RoomState};
use parlor_protocol::{Error, ErrorCode, HostMessage};
use parlor_room::{Entrance, Person, Settings};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::requests::not_in_room;
use super::{Connection, Stay, Visit};
use crate::cluster::{self, Place};
use crate::rooms::{self, Command, no_such_room};
use crate::shared::{store_failed, store_unavailable};

const ANSWER_WAIT: Duration = Duration::from_secs(6);

impl Connection {
    pub(super) async fn create_room(
        &mut self,
        person: Person,
        game: &str,
        options: Options,
        private: bool,
    ) -> Result<(), Error> {
        self.shared.require_store()?;
        crate::disk::require_space(&self.shared.config, &*self.shared.store)?;
        let rules = self.shared.modules.active(game).ok_or_else(|| Error::unknown_game(game))?;
        let checker = rules.clone();
        let settings = self.shared.offload(move |_| Settings::new(&*checker, &options, private)).await?;
        let permit = self.shared.rooms.permit(&self.shared.config, &self.shared.strain, self.address)?;
        self.leave(person.id, false).await?;
        let (reply, answer) = oneshot::channel();
        let (id, outbound) = (person.id, self.outbound.clone());
        let (visit, mailbox) = rooms::found(&self.shared, permit, rules, settings, |code| {
            let visit = Visit::new(code, outbound);
            (visit.clone(), Command::Enter { visit, person, how: Entrance::Join, reply: Some(reply) })
        })
        .ok_or_else(store_unavailable)?;
        self.settle(id, Stay { visit, mailbox }, answer).await
    }

    pub(super) async fn enter(&mut self, person: Person, code: RoomCode, how: Entrance) -> Result<(), Error> {
        self.shared.require_store()?;
        let (listing, elsewhere) = match cluster::place_of(&self.shared, code).await? {
            Place::Here(listing) => (listing, None),
            Place::Elsewhere(listing, url) => (listing, Some(url)),
            Place::Nowhere => return Err(no_such_room(code)),
        };
        let visit = match self.live_stay().filter(|stay| stay.visit.room == code) {
            Some(stay) => stay.visit.clone(),
            // Nobody should lose the place that they have for one that is not there.
            None if how == Entrance::Join && listing.free_seats == 0 && self.live_stay().is_some() => {
                return Err(ErrorCode::RoomFull.because(format!("room {code} has no free seat")));
            }
            None => {
                if let Some(url) = elsewhere {
                    return self.send_on(person.id, url).await;
                }
                self.leave(person.id, false).await?;
                Visit::new(code, self.outbound.clone())
            }
        };
        let ((reply, answer), id) = (oneshot::channel(), person.id);
        let enter = Command::Enter { visit: visit.clone(), person, how, reply: Some(reply) };
        let mailbox = rooms::send(&self.shared, code, enter).ok_or_else(|| no_such_room(code))?;
        self.settle(id, Stay { visit, mailbox }, answer).await
    }

    pub(super) async fn quick_match(&mut self, person: Person, game: &str) -> Result<(), Error> {
        let rules = self.shared.modules.active(game).ok_or_else(|| Error::unknown_game(game))?;
        let game = &rules.manifest().id;
        // Before the queue, since a slow room would hold everyone in it up.
        if self
            .live_stay()
            .and_then(|stay| self.shared.rooms.listing(stay.visit.room))
            .is_some_and(|room| room.state == RoomState::Playing)
        {
            self.leave(person.id, false).await?;
        }
        let shared = self.shared.clone();
        // One at a time, or two who ask together would each make a room and wait.
        let _turn = shared.rooms.matchmaking.lock().await;
        let present = self.live_stay().map(|stay| stay.visit.room);
        if let Some(code) = shared.rooms.open_room(game, present) {
            match self.enter(person.clone(), code, Entrance::Join).await {
                Err(Error { code: ErrorCode::RoomFull | ErrorCode::NotWelcome | ErrorCode::NoSuchRoom, .. }) => {}
                result => return result,
            }
        }
        let Some(peers) = &shared.peers else { return self.create_room(person, game, Options::new(), false).await };
        // The same among the hosts. Each looks at what the others show, and shows its new room before the next looks.
        shared.require_store()?;
        let _turn = cluster::take_turn(&shared, format!("quick match {game}")).await?;
        shared.offload(|shared| cluster::renew(shared)).await.map_err(store_failed)?;
        if let Some(url) = peers.host_with_open_room(game) {
            return self.send_on(person.id, url).await;
        }
        self.create_room(person, game, Options::new(), false).await?;
        _ = shared.offload(|shared| cluster::renew(shared)).await.map_err(store_failed);
        Ok(())
    }

    /// The other host would send the client back here, until its leaving is stored.
    async fn send_on(&mut self, player: PlayerId, url: String) -> Result<(), Error> {
        if self.stay.as_ref().is_some_and(|stay| stay.visit.is_over()) {
            cluster::forget_place(&self.shared, player).await?;
        }
        self.leave(player, false).await?;
        timeout(ANSWER_WAIT, self.shared.committer.settled()).await.map_err(|_| store_unavailable())?;
        self.keeps_token = true;
        self.outbound.send(HostMessage::Moved { url });
        Ok(())
    }

    pub(super) async fn leave_room(&mut self, player: PlayerId) -> Result<(), Error> {
        self.live_stay().ok_or_else(not_in_room)?;
        self.shared.require_store()?;
        self.leave(player, true).await
    }

    async fn leave(&mut self, player: PlayerId, forfeit: bool) -> Result<(), Error> {
        let Some(Stay { visit, mailbox }) = self.live_stay() else { return Ok(()) };
        let (reply, answer) = oneshot::channel();
        mailbox.send(Command::Leave { visit: visit.clone(), player, forfeit, reply });
        self.await_answer(answer).await?;
        visit.end();
        Ok(())
    }

    async fn settle(&mut self, player: PlayerId, stay: Stay, answer: rooms::Answer) -> Result<(), Error> {
        let result = self.await_answer(answer).await;
        // If the room has not answered, it may yet let the connection in, and must then hear of its end.
        if result.is_ok() || self.outbound.is_closed() {
            let visit = Arc::clone(&stay.visit);
            self.shared.sessions.update(player, &self.outbound, |session| session.visit = Some(visit));
            self.stay = Some(stay);
        }
        result
    }

    /// Without an answer it is unknown where the client is, so it must connect again to find out.
    async fn await_answer(&self, answer: rooms::Answer) -> Result<(), Error> {
        timeout(ANSWER_WAIT, answer).await.ok().and_then(Result::ok).unwrap_or_else(|| {
            self.outbound.close(store_unavailable());
            Err(store_unavailable())
        })
    }
}
