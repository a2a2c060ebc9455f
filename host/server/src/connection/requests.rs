//! Where each of a client's messages goes.

use std::sync::atomic::Ordering;

use parlor_model::{ChatText, MatchId, limits};
use parlor_protocol::{ClientMessage, Error, ErrorCode, HostMessage};
use parlor_room::{Entrance, Person};
use parlor_store::HistoryQuery;
use tokio::time::Instant;

use super::{Connection, CurrentRoom, too_fast};
use crate::rooms::Command;
use crate::shared::store_failed;
use crate::{lobby, modules};

const PAGE: usize = 50;

impl Connection {
    pub(super) async fn handle(&mut self, now: Instant, message: ClientMessage) -> Result<(), Error> {
        match message {
            ClientMessage::Ping { id } => {
                // Such a client pings once it has its welcome. If that was lost, so was the token.
                self.keeps_token |= self.person.as_ref().is_some_and(|person| person.loads);
                self.outbound.send(HostMessage::Pong { id, clock: self.shared.clock.reading() });
                Ok(())
            }
            ClientMessage::Act(ref act) if self.person.is_some() => {
                let (seq, size) = (act.seq, act.action.as_str().len());
                self.forward(message, size).map_err(|error| error.about_action(seq))
            }
            _ if !self.admits(now, &message) => Err(too_fast()),
            // Boxed, so that an idle connection does not hold room for the largest request.
            _ => Box::pin(self.handle_request(message)).await,
        }
    }

    async fn handle_request(&mut self, message: ClientMessage) -> Result<(), Error> {
        match message {
            ClientMessage::Hello { protocol, nick, token, loads } => {
                return self.hello(protocol, nick, token, loads).await;
            }
            ClientMessage::Challenge(challenge) => return self.prove(challenge).await,
            _ => {}
        }
        let person = self.person.clone().ok_or_else(|| ErrorCode::HelloFirst.because("say hello first"))?;
        match message {
            ClientMessage::CreateRoom { game, options, private } => {
                let mut entry = self.begin_entry(&person).await?;
                self.create_room(&mut entry, &game, options.unwrap_or_default(), private).await
            }
            ClientMessage::JoinRoom { code } => {
                self.enter(&mut self.begin_entry(&person).await?, code, Entrance::Join).await
            }
            ClientMessage::WatchRoom { code } => {
                self.enter(&mut self.begin_entry(&person).await?, code, Entrance::Watch).await
            }
            ClientMessage::QuickMatch { game } => self.quick_match(&mut self.begin_entry(&person).await?, &game).await,
            ClientMessage::LeaveRoom => self.leave_room(person.id).await,
            ClientMessage::Chat { text } if self.current_room().is_none() => {
                let text = ChatText::new(text)?;
                self.shared.require_store()?;
                self.shared.offload(|shared| lobby::say(shared, person.nick, text)).await.map_err(store_failed)
            }
            ClientMessage::WatchLobby | ClientMessage::UnwatchLobby => {
                self.watch_lobby(&person, message == ClientMessage::WatchLobby);
                Ok(())
            }
            ClientMessage::History { game, mine, before } => self.history(&person, game, mine, before).await,
            ClientMessage::Leaderboard { game } => {
                let (id, name) = (person.id, game.clone());
                let standings = self.shared.offload(move |shared| shared.store.leaderboard(&name, PAGE, id)).await;
                let (top, own) = standings.map_err(store_failed)?;
                self.outbound.send(HostMessage::Leaderboard { game, top, own });
                Ok(())
            }
            ClientMessage::ScreenFailed { hash, cause } => {
                let room = self.current_room().ok_or_else(not_in_room)?.link.room;
                modules::report_screen_failure(&self.shared, room, &person, hash, &cause).await.map_err(store_failed)
            }
            // A client may have left the room while it was loading.
            ClientMessage::Loaded { .. } if self.current_room().is_none() => Ok(()),
            message => self.forward(message, limits::FRAME_BYTES / 16),
        }
    }

    pub(super) fn current_room(&self) -> Option<&CurrentRoom> {
        self.room.as_ref().filter(|current| !current.link.is_over())
    }

    fn forward(&self, message: ClientMessage, size: usize) -> Result<(), Error> {
        let CurrentRoom { link, mailbox } = self.current_room().ok_or_else(not_in_room)?;
        if link.queued.load(Ordering::Relaxed) > limits::UNCOMMITTED_BYTES {
            return Err(ErrorCode::RateLimited.because("the room is behind with your messages, and this was dropped"));
        }
        mailbox.send(Command::request(link, message, size));
        Ok(())
    }

    fn watch_lobby(&self, person: &Person, watches: bool) {
        self.shared.sessions.update(person.id, &self.outbound, |session| session.watches_lobby = watches);
        if watches {
            self.outbound.send(HostMessage::Lobby(lobby::describe(&self.shared)));
            self.outbound.send(self.shared.lobby.chat_history());
        }
    }

    async fn history(
        &self,
        person: &Person,
        game: Option<String>,
        only_own: bool,
        before: Option<MatchId>,
    ) -> Result<(), Error> {
        let query = HistoryQuery { viewer: person.id, only_own, game, before, limit: PAGE + 1 };
        let mut matches =
            self.shared.offload(move |shared| shared.store.history(&query)).await.map_err(store_failed)?;
        let more = matches.len() > PAGE;
        matches.truncate(PAGE);
        self.outbound.send(HostMessage::History { matches, more });
        Ok(())
    }
}

pub(super) fn not_in_room() -> Error {
    ErrorCode::NotInRoom.because("you are not in a room; make or join one first")
}
