//! Moves clients between rooms. A client is in at most one, and hears the last of it before the first of the next.

mod correspondence;
mod entry;
mod matchmaking;
mod other_device;
mod quick_match;

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{Options, PlayerId, RoomCode};
use parlor_protocol::{Error, ErrorCode, HostMessage};
use parlor_room::{Entrance, Settings};
use tokio::sync::oneshot;
use tokio::time::timeout;

pub(crate) use self::entry::Entries;
use self::entry::Entry;
pub(crate) use self::matchmaking::Matchmaking;
use crate::client::{Account, Client, CurrentRoom, not_in_room};
use crate::cluster::Lease;
use crate::disk::Disk;
use crate::health::Health;
use crate::modules::Modules;
use crate::outbound::RoomLink;
use crate::rooms::{Answer, Capacity, Command, Locator, Place, Rooms, no_such_room};
use crate::sessions::Sessions;
use crate::storage::store_unavailable;
use crate::tasks::offload;

const ROOM_ANSWER_TIMEOUT: Duration = Duration::from_secs(6);

pub(crate) struct Seating {
    pub(crate) entries: Arc<Entries>,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) locator: Locator,
    pub(crate) capacity: Capacity,
    pub(crate) disk: Disk,
    pub(crate) modules: Arc<Modules>,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) health: Health,
    pub(crate) lease: Option<Arc<Lease>>,
    pub(crate) matchmaking: Matchmaking,
}

/// What a client has asked of a new room.
#[derive(Default)]
pub(crate) struct RoomRequest {
    pub(crate) options: Options,
    pub(crate) private: bool,
    pub(crate) casual: bool,
    pub(crate) days_per_move: Option<u32>,
}

impl Seating {
    /// Each way into a room begins with this.
    pub(crate) async fn begin_entry(&self, client: &Client, account: Account) -> Result<Entry, Error> {
        self.health.require_store()?;
        self.entries.begin(account, &client.outbound).await
    }

    pub(crate) async fn create_room(
        &self,
        client: &mut Client,
        entry: &mut Entry,
        game: &str,
        RoomRequest { options, private, casual, days_per_move }: RoomRequest,
    ) -> Result<(), Error> {
        self.disk.require_space()?;
        let rules = self.modules.active(game).ok_or_else(|| Error::unknown_game(game))?;
        let checking = offload(&rules, move |rules| {
            Settings::new(&**rules, &options, private)?.casual(casual).over_days(&**rules, days_per_move)
        });
        let settings = checking.await?;
        let permit = if days_per_move.is_some() {
            self.require_seat(entry, None).await?;
            self.capacity.correspondence_permit(client.address)?
        } else {
            self.capacity.permit(client.address)?
        };
        if days_per_move.is_none() && !self.leave_other_room(client, entry).await? {
            return Ok(());
        }
        leave(client, entry.person.id, false).await?;
        let (reply, answer) = oneshot::channel();
        let created = self.rooms.create(permit, rules, settings, |code| {
            let link = RoomLink::new(code, client.outbound.clone());
            let person = entry.person.clone();
            (link.clone(), Command::Enter { link, person, how: Entrance::Join, reply: Some(reply) })
        });
        let (link, mailbox) = created.ok_or_else(store_unavailable)?;
        self.settle(client, entry, CurrentRoom { link, mailbox }, answer).await
    }

    pub(crate) async fn enter(
        &self,
        client: &mut Client,
        entry: &mut Entry,
        code: RoomCode,
        how: Entrance,
    ) -> Result<(), Error> {
        let (listing, elsewhere) = match self.locator.place_of(code).await? {
            Place::Here(listing) => (Some(listing), None),
            Place::Elsewhere(listing, url) => (listing, Some(url)),
            Place::Nowhere => return Err(no_such_room(code)),
        };
        if elsewhere.is_none() {
            entry.record().await?;
        }
        let is_live = listing.as_ref().is_none_or(|listing| listing.days_per_move.is_none());
        let other_room = if is_live { entry.other_room().await? } else { None };
        let takes_over = other_room == Some(code);
        let has_place = !takes_over && (client.room().is_some() || other_room.is_some());
        let is_full = match listing {
            Some(listing) if !is_live && how != Entrance::Watch => !self.has_seat_for(entry, &listing).await?,
            listing => listing.is_some_and(|listing| listing.free_seats == 0),
        };
        let link = match client.room().filter(|current| current.link.room == code) {
            Some(current) => current.link.clone(),
            // Nobody should lose the place that they have for one that is not there.
            None if matches!(how, Entrance::Join | Entrance::Accept(_)) && is_full && has_place => {
                return Err(ErrorCode::RoomFull.because(format!("room {code} has no free seat")));
            }
            None => {
                if is_live && !takes_over && !self.leave_other_room(client, entry).await? {
                    return Ok(());
                }
                if let Some(url) = elsewhere {
                    return redirect(client, entry, url).await;
                }
                leave(client, entry.person.id, false).await?;
                RoomLink::new(code, client.outbound.clone())
            }
        };
        let (reply, answer) = oneshot::channel();
        let enter = Command::Enter { link: link.clone(), person: entry.person.clone(), how, reply: Some(reply) };
        let mailbox = self.rooms.send(code, enter).ok_or_else(|| no_such_room(code))?;
        self.settle(client, entry, CurrentRoom { link, mailbox }, answer).await
    }

    pub(crate) async fn leave_room(&self, client: &Client, player: PlayerId) -> Result<(), Error> {
        client.room().ok_or_else(not_in_room)?;
        self.health.require_store()?;
        leave(client, player, true).await.map(|()| self.tell_other_devices(player))
    }

    async fn settle(
        &self,
        client: &mut Client,
        entry: &mut Entry,
        room: CurrentRoom,
        answer: Answer,
    ) -> Result<(), Error> {
        let player = entry.person.id;
        let result = await_answer(client, answer).await;
        // If the room has not answered, it may yet let the connection in, and must then hear of its end.
        if result.is_ok() || client.outbound.is_closed() {
            self.sessions.update(player, &client.outbound, |session| session.link = Some(room.link.clone()));
            client.last_room = Some(room);
        }
        // A device that takes a room over is known to have it only now.
        result?;
        entry.claim().await.map(|()| self.tell_other_devices(player))
    }
}

/// Sends the client to another host, which would send it back until its leaving is stored.
async fn redirect(client: &mut Client, entry: &mut Entry, url: String) -> Result<(), Error> {
    leave(client, entry.person.id, false).await?;
    entry.give_up().await?;
    client.keeps_token = true;
    client.outbound.send(HostMessage::Moved { url });
    Ok(())
}

async fn leave(client: &Client, player: PlayerId, forfeit: bool) -> Result<(), Error> {
    let Some(CurrentRoom { link, mailbox }) = client.room() else { return Ok(()) };
    let (reply, answer) = oneshot::channel();
    mailbox.send(Command::Leave { link: link.clone(), player, forfeit, reply });
    await_answer(client, answer).await?;
    link.end();
    Ok(())
}

/// Without an answer it is unknown where the client is, so it must connect again to find out.
async fn await_answer(client: &Client, answer: Answer) -> Result<(), Error> {
    timeout(ROOM_ANSWER_TIMEOUT, answer).await.ok().and_then(Result::ok).unwrap_or_else(|| {
        client.outbound.close(store_unavailable());
        Err(store_unavailable())
    })
}
