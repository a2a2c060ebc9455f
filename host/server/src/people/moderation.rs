//! Whom an admin means by a nick, and removing or banning them on whichever host has them.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{Nick, PlayerId, RoomCode};
use parlor_protocol::{Error, HostMessage};
use parlor_room::Edit;
use parlor_store::Result;
use tokio::time::timeout;

use super::bans::{Ban, Bans, DOCUMENT};
use super::roles::Roles;
use crate::addresses::{Address, AddressRange};
use crate::documents::{self, Revised};
use crate::notices::{Notice, Notices, Question};
use crate::rooms::{Command, Rooms};
use crate::sessions::{Identity, Session, Sessions, renamed};
use crate::storage::{Storage, store_failed};
use crate::tasks::offload;

const EXPEL_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) struct Moderation {
    pub(crate) bans: Arc<Bans>,
    pub(crate) roles: Arc<Roles>,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) storage: Storage,
    pub(crate) notices: Notices,
    pub(crate) trusted_proxies: Vec<AddressRange>,
}

/// The holder of a nick.
pub(crate) struct FoundPlayer {
    pub(crate) player: PlayerId,
    pub(crate) nick: Nick,
    pub(crate) is_connected: bool,
    /// The live room in which they have a seat, unless a connected device of theirs is known to be there.
    pub(crate) held_seat: Option<RoomCode>,
    /// It is known while they are connected, or have dropped out of that room since its host started. It is never this
    /// machine's or a proxy's, which stands for everyone who comes that way.
    pub(crate) address: Option<Address>,
}

impl Moderation {
    /// One moderator's ban of an address does not keep another out.
    pub(crate) fn check_bans(&self, player: Option<PlayerId>, address: Option<Address>) -> Result<(), Error> {
        let is_moderator = player.is_some_and(|player| self.roles.known.lock().value.moderators.contains(&player));
        self.bans.check(player, address.filter(|_| !is_moderator))?;
        self.bans.check_admins(None, address)
    }

    pub(crate) async fn find(&self, who: &str) -> Result<Option<FoundPlayer>> {
        let Ok(nick) = who.parse::<Nick>() else { return Ok(None) };
        let is_proxy = |address| self.trusted_proxies.iter().any(|range| range.overlaps(address));
        let is_own = |address: &Address| !address.is_this_machine() && !is_proxy(*address);
        let here = self.sessions.find(&nick);
        let holder = self.storage.run(move |store| store.nick_holder(&nick)).await;
        if let Some(Identity { player, nick, address, rooms, .. }) = here {
            // Someone who is connected can be thrown out even while the store fails.
            let seat = holder.ok().flatten().filter(|holder| holder.id == player).and_then(|holder| holder.seat);
            let (held_seat, address) = (seat.filter(|seat| !rooms.contains(seat)), address.filter(is_own));
            return Ok(Some(FoundPlayer { player, nick, is_connected: true, held_seat, address }));
        }
        let Some(holder) = holder? else { return Ok(None) };
        let is_current = |seen: &Identity| {
            seen.player == holder.id && (seen.dropped_out_of.is_none() || seen.dropped_out_of == holder.seat)
        };
        let mut seen = self.sessions.find_dropout(&holder.nick).filter(is_current);
        if seen.is_none() {
            seen = self.notices.seek(holder.nick.clone(), is_current).await;
        }
        let is_connected = seen.as_ref().is_some_and(|seen| seen.dropped_out_of.is_none());
        let held_seat = holder.seat.filter(|seat| seen.as_ref().is_none_or(|seen| !seen.rooms.contains(seat)));
        let address = seen.and_then(|seen| seen.address).filter(is_own);
        Ok(Some(FoundPlayer { player: holder.id, nick: holder.nick, is_connected, held_seat, address }))
    }

    /// Ends a player's connections and takes their seat. The error says why that may not have happened.
    pub(crate) async fn remove(&self, found: &FoundPlayer, error: Error) -> Result<(), String> {
        let player = found.player;
        let is_out = self.throw_out(player, error.clone());
        if let Some(room) = found.held_seat {
            match self.rooms.expel(room, player, error.text.clone()) {
                // A room that waits for the store takes the seat when it goes on.
                Some(failure) => {
                    if let Ok(Ok(failure)) = timeout(EXPEL_TIMEOUT, failure).await {
                        return Err(failure.text);
                    }
                }
                None => self.order(Notice::Expel(room, player, error.text.clone()), player).await?,
            }
        }
        if found.is_connected && !is_out {
            return self.order(Notice::ThrowOut(player, error), player).await;
        }
        // They need not have a device on any other host, so no answer is awaited.
        self.notices.tell(Notice::ThrowOut(player, error));
        Ok(())
    }

    async fn order(&self, notice: Notice, player: PlayerId) -> Result<(), String> {
        let is_confirmed = self.notices.order_removal(notice, player).await;
        is_confirmed.then_some(()).ok_or_else(|| "no host has confirmed it; try again".into())
    }

    /// Takes all of a player's seats in correspondence rooms, on whichever hosts, and returns whether they had any.
    pub(crate) async fn take_correspondence_seats(&self, player: PlayerId, reason: &str) -> Result<bool, String> {
        let held = self.rooms.held_by(player).await.map_err(|error| error.to_string())?;
        for room in held.iter().map(|held| held.listing.code) {
            if self.rooms.expel(room, player, reason.into()).is_none() {
                self.order(Notice::Expel(room, player, reason.into()), player).await?;
            }
        }
        Ok(!held.is_empty())
    }

    /// Returns whether any of their devices was connected to this host.
    pub(crate) fn throw_out(&self, player: PlayerId, error: Error) -> bool {
        let sessions = self.sessions.of(player);
        sessions.iter().for_each(|session| self.throw_out_device(player, session, error.clone()));
        !sessions.is_empty()
    }

    /// Throws out those of a player's devices that a ban covers, which for an address need not be all. Returns the nick
    /// if there were any.
    pub(crate) fn throw_out_if_banned(&self, player: PlayerId) -> Option<Nick> {
        let mut nick = None;
        for session in self.sessions.of(player) {
            if let Err(ban) = self.check_bans(Some(player), session.address) {
                if self.bans.check(Some(player), None).is_err() {
                    self.throw_out_device(player, &session, ban);
                } else {
                    self.excuse(player, session.room(), &ban);
                    session.outbound.close(ban);
                }
                nick = Some(session.nick);
            }
        }
        nick
    }

    /// Someone who is kept out only for their address loses no rating by it.
    fn excuse(&self, player: PlayerId, room: Option<RoomCode>, ban: &Error) {
        if let Some(room) = room {
            self.rooms.send(room, Command::Edit { edit: Edit::Excuse(player, ban.text.clone()), reply: None });
        }
    }

    /// Does here what follows from a player's new nick. Their clients connect again, and learn it so.
    pub(crate) fn follow_rename(&self, player: PlayerId, nick: &Nick, text: &str) {
        self.rooms
            .directory
            .send_to_the_awake(|| Command::Edit { edit: Edit::Rename(player, nick.clone()), reply: None });
        for session in self.sessions.of(player).into_iter().filter(|session| session.nick != *nick) {
            session.outbound.send(HostMessage::Note { text: text.into(), unasked: true });
            self.sessions.end_if(player, session.device, |session| (session.nick != *nick).then(renamed));
        }
    }

    /// Takes the seat too, since the client will not come back to it.
    fn throw_out_device(&self, player: PlayerId, session: &Session, error: Error) {
        if let Some(room) = session.room() {
            self.rooms.expel(room, player, error.text.clone());
        }
        tracing::info!(nick = ?session.nick.as_str(), reason = ?error.text, "threw a player out");
        session.outbound.close(error);
    }

    /// Returns those whom this host threw out.
    pub(crate) async fn ban(self: &Arc<Self>, ban: Ban) -> Result<Vec<Nick>> {
        let replace = move |bans: &mut Vec<Ban>| {
            let gives_way = |old: &Ban| old.is_like(&ban) && (old.by_moderator || !ban.by_moderator);
            bans.retain(|old| old.is_in_force() && !gives_way(old));
            bans.push(ban.clone());
        };
        offload(self, move |moderation| moderation.change_bans(replace)).await
    }

    /// Returns the bans that it has lifted.
    pub(crate) async fn unban(self: &Arc<Self>, is_meant: impl Fn(&Ban) -> bool + Send + 'static) -> Result<Vec<Ban>> {
        let lifting = offload(self, move |moderation| {
            let mut lifted = Vec::new();
            moderation.change_bans(|bans| lifted = bans.extract_if(.., |ban| is_meant(ban)).collect())?;
            Ok(lifted)
        });
        lifting.await
    }

    /// Enforces the bans that were made through other hosts.
    pub(crate) async fn catch_up(self: &Arc<Self>) -> Result<()> {
        offload(self, |this| documents::read(&*this.storage, DOCUMENT).map(|stored| drop(this.enforce(stored)))).await
    }

    /// It blocks, as the next two do.
    fn change_bans(&self, edit: impl FnMut(&mut Vec<Ban>)) -> Result<Vec<Nick>> {
        let (stored, ()) = documents::change(&*self.storage, DOCUMENT, edit)?;
        self.notices.tell(Notice::LookAgain);
        Ok(self.enforce(stored))
    }

    fn enforce(&self, stored: Revised<Vec<Ban>>) -> Vec<Nick> {
        let Some(new) = self.bans.update(stored) else { return Vec::new() };
        let mut online: Vec<_> = self.sessions.players();
        let is_innocent = |player| self.bans.check(Some(player), None).is_ok();
        // Whoever is banned goes first, or the match that a bystander has to leave would spare them their loss.
        online.sort_by_cached_key(|&player| is_innocent(player));
        let dropouts = self.sessions.dropouts_from(|address| new.iter().any(|ban| ban.covers(None, Some(address))));
        let mut banned = Vec::new();
        for player in online {
            let sessions = self.sessions.of(player);
            banned.extend(self.throw_out_if_banned(player));
            let bans: Option<Vec<_>> =
                sessions.iter().map(|it| self.check_bans(Some(player), it.address).err()).collect();
            if let Some(ban) = bans.and_then(|mut bans| bans.pop()).filter(|_| is_innocent(player)) {
                self.excuse_over_days(player, &ban);
            }
        }
        new.iter().for_each(|ban| self.take_held_seat(ban));
        for dropout in dropouts.iter().filter(|dropout| is_innocent(dropout.player)) {
            if let Err(ban) = self.check_bans(Some(dropout.player), dropout.address) {
                self.excuse(dropout.player, dropout.dropped_out_of, &ban);
            }
        }
        banned
    }

    /// They may not get in again before their days run out.
    fn excuse_over_days(&self, player: PlayerId, ban: &Error) {
        for held in self.storage.held_rooms(player, self.rooms.clock.now()).map_err(store_failed).unwrap_or_default() {
            let (room, edit) = (held.listing.code, Edit::Excuse(player, ban.text.clone()));
            if self.rooms.send(room, Command::Edit { edit: edit.clone(), reply: None }).is_none() {
                let notices = self.notices.clone();
                self.rooms.tasks.spawn(async move { drop(notices.ask(Question::Edit { room, edit }, 1).await) });
            }
        }
    }

    /// The others in the room would otherwise wait for someone who cannot come back.
    fn take_held_seat(&self, ban: &Ban) {
        // Each host sees to its own rooms.
        if let Some((player, _)) = ban.player
            && let Ok(held) = self.storage.held_rooms(player, self.rooms.clock.now()).map_err(store_failed)
        {
            held.iter().for_each(|held| drop(self.rooms.expel(held.listing.code, player, ban.refusal().text)));
        }
        if let Some((player, nick)) = &ban.player
            && let Ok(Some(holder)) = self.storage.nick_holder(nick).map_err(store_failed)
            && let Some(room) = holder.seat.filter(|_| holder.id == *player)
        {
            self.rooms.expel(room, *player, ban.refusal().text);
        }
    }
}
