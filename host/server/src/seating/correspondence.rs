//! A player's seats in correspondence rooms: their list, their limit, and stepping out.

use parlor_model::{PlayerId, RoomCode, RoomListing, limits};
use parlor_protocol::{ClientMessage, Error, ErrorCode, MyMatch};
use parlor_store::HeldRoom;

use super::entry::Entry;
use super::{Seating, leave};
use crate::client::{Account, Client, not_in_room};
use crate::storage::store_failed;

impl Seating {
    pub(crate) async fn my_matches(&self, player: PlayerId) -> Result<Vec<MyMatch>, Error> {
        let describe = |HeldRoom { listing, seat }| MyMatch {
            room: listing,
            your_move: seat.turn.is_some(),
            deadline: seat.deadline,
        };
        let mut matches: Vec<_> = self.held_rooms(player).await?.into_iter().map(describe).collect();
        matches.sort_by_key(|it| (!it.your_move, it.deadline.is_none(), it.deadline, it.room.code));
        Ok(matches)
    }

    pub(crate) async fn step_out(&self, client: &Client, player: PlayerId) -> Result<(), Error> {
        if !self.is_correspondence(client.room_code().ok_or_else(not_in_room)?) {
            let text = "only a correspondence room keeps a seat for someone who steps out; say `leave_room`";
            return Err(ErrorCode::NotAllowed.because(text));
        }
        self.health.require_store()?;
        leave(client, player, false).await
    }

    /// Passes on a message by which a player agrees to a match, which in a correspondence room uses one of their seats.
    pub(crate) async fn agree(&self, client: &Client, account: Account, message: ClientMessage) -> Result<(), Error> {
        if let Some(code) = client.room_code().filter(|&code| self.is_correspondence(code)) {
            self.require_seat(&mut self.begin_entry(client, account).await?, Some(code)).await?;
        }
        client.forward(message, limits::FRAME_BYTES / 16)
    }

    /// Makes sure that a player may hold this room too, or a new one. The entry keeps their other devices waiting.
    pub(super) async fn require_seat(&self, entry: &mut Entry, room: Option<RoomCode>) -> Result<(), Error> {
        entry.record().await?;
        require_space(&self.held_rooms(entry.person.id).await?, room)
    }

    /// Whether the player has a seat in a correspondence room to come back to, or it has a free one that they may take.
    pub(super) async fn has_seat_for(&self, entry: &Entry, room: &RoomListing) -> Result<bool, Error> {
        if room.players.contains(&entry.person.nick) {
            return Ok(true);
        }
        // They may have changed their nick since their last match there.
        let held = self.held_rooms(entry.person.id).await?;
        if held.iter().any(|held| held.listing.code == room.code) {
            return Ok(true);
        }
        require_space(&held, None).map(|()| room.free_seats > 0)
    }

    async fn held_rooms(&self, player: PlayerId) -> Result<Vec<HeldRoom>, Error> {
        self.rooms.held_by(player).await.map_err(store_failed)
    }

    fn is_correspondence(&self, code: RoomCode) -> bool {
        self.rooms.directory.listing(code).is_some_and(|listing| listing.days_per_move.is_some())
    }
}

fn require_space(held: &[HeldRoom], room: Option<RoomCode>) -> Result<(), Error> {
    let counted = || held.iter().filter(|held| held.counts());
    let most = limits::HELD_SEATS;
    if counted().count() >= most && !counted().any(|held| Some(held.listing.code) == room) {
        let text = format!("you have a seat in {most} correspondence rooms; finish or leave one of them first");
        return Err(ErrorCode::TooManySeats.because(text));
    }
    Ok(())
}
