//! Where each of a client's messages goes.

use std::sync::Arc;

use parlor_model::{ChatText, Nick, RoomCode, limits};
use parlor_protocol::{ClientMessage, Error, ErrorCode, HostMessage};
use parlor_room::Entrance;
use parlor_store::Store;
use tokio::time::Instant;

use super::{records, too_fast};
use crate::client::{Account, Client, not_in_room};
use crate::clock::Clock;
use crate::handshake::{Handshake, Hello, Prover};
use crate::health::Health;
use crate::invitations::Invitations;
use crate::lobby::Lobby;
use crate::people::{Devices, Measures};
use crate::push::{WebPush, push_is_off};
use crate::rooms::Rooms;
use crate::seating::{RoomRequest, Seating};
use crate::sessions::Sessions;
use crate::storage::{Storage, store_failed};

pub(crate) struct Requests {
    pub(crate) handshake: Handshake,
    pub(crate) prover: Prover,
    pub(crate) seating: Seating,
    pub(crate) invitations: Arc<Invitations>,
    pub(crate) devices: Arc<Devices>,
    pub(crate) measures: Arc<Measures>,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) push: Option<Arc<WebPush>>,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) storage: Storage,
    pub(crate) health: Health,
    pub(crate) clock: Arc<Clock>,
}

impl Requests {
    pub(super) async fn handle(&self, client: &mut Client, now: Instant, message: ClientMessage) -> Result<(), Error> {
        match message {
            ClientMessage::Ping { id } => {
                // Such a client pings once it has its welcome. If that was lost, so was the token.
                client.keeps_token |= client.account.as_ref().is_some_and(|account| account.person.loads);
                client.outbound.send(HostMessage::Pong { id, clock: self.clock.reading() });
                Ok(())
            }
            ClientMessage::Act(ref act) if client.account.is_some() => {
                let seq = act.seq;
                let size = act.action.as_str().len();
                client.forward(message, size).map_err(|error| error.about_action(seq))
            }
            _ if !client.quotas.admits(now, &message) => Err(too_fast()),
            // It is boxed, so that an idle connection does not hold memory for the largest request.
            _ => Box::pin(self.handle_request(client, message)).await,
        }
    }

    async fn handle_request(&self, client: &mut Client, message: ClientMessage) -> Result<(), Error> {
        match (message, client.account.clone()) {
            (ClientMessage::Hello { protocol, nick, token, loads, revision, device_code, device, password }, _) => {
                self.handshake
                    .hello(client, Hello { protocol, nick, token, loads, revision, device_code, device, password })
                    .await
            }
            (ClientMessage::Challenge(challenge), _) => {
                self.prover.prove(challenge, client.local).await.map(|proof| client.outbound.send(proof))
            }
            (message, Some(account)) => self.handle_signed_in(client, account, message).await,
            (_, None) => Err(ErrorCode::HelloFirst.because("say hello first")),
        }
    }

    async fn handle_signed_in(
        &self,
        client: &mut Client,
        account: Account,
        message: ClientMessage,
    ) -> Result<(), Error> {
        let seating = &self.seating;
        let (player, device) = (account.person.id, account.device);
        if matches!(message, ClientMessage::Chat { .. })
            && let Some(why) = self.measures.roles.rights_of(player).silenced
        {
            return Err(ErrorCode::NotAllowed.because(why));
        }
        match message {
            ClientMessage::CreateRoom { game, options, private, casual, days_per_move } => {
                let mut entry = seating.begin_entry(client, account).await?;
                let request = RoomRequest { options: options.unwrap_or_default(), private, casual, days_per_move };
                seating.create_room(client, &mut entry, &game, request).await
            }
            ClientMessage::JoinRoom { code } => {
                let mut entry = seating.begin_entry(client, account).await?;
                seating.enter(client, &mut entry, code, Entrance::Join).await
            }
            ClientMessage::Accept { code, terms } => {
                let mut entry = seating.begin_entry(client, account).await?;
                seating.enter(client, &mut entry, code, Entrance::Accept(terms)).await
            }
            ClientMessage::WatchRoom { code } => {
                let mut entry = seating.begin_entry(client, account).await?;
                seating.enter(client, &mut entry, code, Entrance::Watch).await
            }
            ClientMessage::QuickMatch { game } => {
                let mut entry = seating.begin_entry(client, account).await?;
                seating.quick_match(client, &mut entry, &game).await
            }
            ClientMessage::LeaveRoom => seating.leave_room(client, player).await,
            ClientMessage::StepOut => seating.step_out(client, player).await,
            ClientMessage::MyMatches => {
                let (matches, live) = (seating.my_matches(player).await?, seating.other_seat(device).await?);
                client.outbound.send(HostMessage::MyMatches { matches, live });
                Ok(())
            }
            ClientMessage::Start
            | ClientMessage::Rematch
            | ClientMessage::Ready { .. }
            | ClientMessage::AddBot { .. }
            | ClientMessage::Configure { .. } => seating.agree(client, account, message).await,
            ClientMessage::Chat { text } if client.room().is_none() => {
                let text = ChatText::new(text)?;
                self.health.require_store()?;
                self.lobby.say(account.person, text).await
            }
            ClientMessage::Report { room, line, reason } => {
                require_present(client, room)?;
                send_note(client, self.measures.report(account.person, room, line, reason).await)
            }
            ClientMessage::Moderate(request) => {
                require_present(client, request.room)?;
                send_note(client, self.measures.moderate(account.person, request).await)
            }
            ClientMessage::WatchLobby | ClientMessage::UnwatchLobby => {
                self.lobby.set_watching(player, &client.outbound, message == ClientMessage::WatchLobby);
                Ok(())
            }
            ClientMessage::History { game, mine, before } => {
                self.answer(client, move |store| records::history(store, player, game, mine, before)).await
            }
            ClientMessage::Leaderboard { game } => {
                self.answer(client, move |store| records::leaderboard(store, player, game)).await
            }
            ClientMessage::Profile { nick } => {
                let nick = parse_nick(&nick)?;
                self.answer(client, move |store| records::profile(store, nick)).await
            }
            ClientMessage::MatchResult { match_id } => {
                self.answer(client, move |store| records::match_result(store, player, match_id)).await
            }
            ClientMessage::MissedResult => {
                self.answer(client, move |store| records::missed_result(store, player)).await
            }
            ClientMessage::Invite { nick } => {
                let room = client.room_code().and_then(|code| self.rooms.directory.listing(code));
                self.invitations.invite(&account.person, parse_nick(&nick)?, room.ok_or_else(not_in_room)?).await
            }
            ClientMessage::Decline { nick } => {
                self.invitations.decline(&account.person, device, parse_nick(&nick)?).await;
                Ok(())
            }
            ClientMessage::ScreenFailed { hash, cause } => {
                let room = client.room_code().ok_or_else(not_in_room)?;
                self.rooms.report_screen_failure(room, &account.person, hash, &cause).await
            }
            ClientMessage::Devices => self.devices.list(player, device).await.map(|list| client.outbound.send(list)),
            ClientMessage::LinkDevice => {
                client.keeps_token = true;
                self.devices.link_code(player, device).await.map(|code| client.outbound.send(code))
            }
            ClientMessage::MakeRecoveryCode => {
                client.keeps_token = true;
                self.devices.recovery_code(player, device).await.map(|code| client.outbound.send(code))
            }
            ClientMessage::RemoveDevice { id } => {
                self.devices.remove(player, device, id).await.map(|list| client.outbound.send(list))
            }
            ClientMessage::SubscribePush(subscription) => {
                let push = self.push.as_ref().ok_or_else(push_is_off)?;
                self.health.require_store()?;
                push.subscribe(&self.storage, player, device, subscription).await?;
                self.devices.list(player, device).await.map(|list| client.outbound.send(list))
            }
            ClientMessage::UnsubscribePush => {
                self.health.require_store()?;
                self.storage.run(move |store| store.pushes().unsubscribe(device)).await.map_err(store_failed)?;
                self.devices.list(player, device).await.map(|list| client.outbound.send(list))
            }
            ClientMessage::Looking { looking } => {
                self.sessions.update(player, &client.outbound, |session| session.is_looking = looking);
                Ok(())
            }
            // A client may have left the room while it was loading.
            ClientMessage::Loaded { .. } if client.room().is_none() => Ok(()),
            message => client.forward(message, limits::FRAME_BYTES / 16),
        }
    }

    async fn answer(
        &self,
        client: &Client,
        read: impl FnOnce(&dyn Store) -> parlor_store::Result<HostMessage> + Send + 'static,
    ) -> Result<(), Error> {
        client.outbound.send(self.storage.run(read).await.map_err(store_failed)?);
        Ok(())
    }
}

/// Nobody learns of a room's chat from outside it.
fn require_present(client: &Client, room: Option<RoomCode>) -> Result<(), Error> {
    let elsewhere = || ErrorCode::NotAllowed.because("you are no longer in the room that has that line");
    (room.is_none() || room == client.room_code()).then_some(()).ok_or_else(elsewhere)
}

/// Every refusal has one code, since a client would take `nick_taken` and the like to be about itself.
fn send_note(client: &Client, answer: Result<String, Error>) -> Result<(), Error> {
    let text = answer.map_err(|error| ErrorCode::NotAllowed.because(error))?;
    client.outbound.send(HostMessage::Note { text, unasked: false });
    Ok(())
}

fn parse_nick(nick: &str) -> Result<Nick, Error> {
    nick.parse().map_err(|error| ErrorCode::BadNick.because(error))
}
