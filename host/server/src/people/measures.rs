//! What admins and moderators do to a player. Each act is checked, made and recorded here, whoever asks for it.

use std::sync::Arc;

use futures_util::future::join_all;
use parlor_model::{ChatText, Nick, PlayerId, RoomCode};
use parlor_protocol::{Error, ErrorCode, HostMessage};
use parlor_room::Edit;

use super::bans::{Ban, wall_seconds};
use super::moderation::{FoundPlayer, Moderation};
use super::naming::{named_player, read_new_nick};
use super::players::nick_taken;
use super::roles::Roles;
use super::term::{describe_term, read_duration};
use crate::addresses::AddressRange;
use crate::admin::{TargetKind, ThrownOut};
use crate::audit::{Actor, Audit, Deed};
use crate::notices::Notice;
use crate::reach::Reach;
use crate::storage::store_failed;

/// So long a player who has been given a nick can choose no other.
const FIXED_NICK_SECONDS: u64 = 7 * 86_400;

pub(crate) struct Measures {
    pub(crate) moderation: Arc<Moderation>,
    pub(crate) roles: Arc<Roles>,
    pub(crate) reach: Arc<Reach>,
    pub(crate) audit: Audit,
}

/// Who asks for an act, why, and until when it is to last.
pub(crate) struct Order {
    pub(super) by: Actor,
    reason: Option<String>,
    until: Option<u64>,
}

/// A player, with the nick that they have now.
pub(crate) type Subject = (PlayerId, Nick);

impl Order {
    pub(crate) fn new(by: Actor, reason: Option<String>, duration: Option<&str>) -> Result<Self, Error> {
        let seconds = read_duration(duration.unwrap_or_default()).map_err(not_allowed)?;
        Ok(Self { by, reason: read_reason(reason)?, until: seconds.map(|seconds| wall_seconds() + seconds) })
    }

    pub(crate) fn deed(&self, action: &str) -> Deed {
        Deed::new(self.by.clone(), action).because(self.reason.clone())
    }

    fn ban(&self, player: Option<Subject>) -> Ban {
        let reason = self.reason.clone().unwrap_or_else(|| "no reason was given".into());
        Ban { player, address: None, range: None, reason, until: self.until, by_moderator: self.by != Actor::Admin }
    }

    /// Gives "a moderator DID: REASON".
    fn tell(&self, did: &str) -> String {
        let who = if self.by == Actor::Admin { "an admin" } else { "a moderator" };
        format!("{who} {did}{}", self.reason.as_ref().map_or_else(String::new, |reason| format!(": {reason}")))
    }
}

/// Players may be shown it, so it has the limits of chat.
pub(crate) fn read_reason(given: Option<String>) -> Result<Option<String>, Error> {
    let given = given.filter(|reason| !reason.trim().is_empty());
    given.map(|reason| Ok(ChatText::new(reason)?.as_str().trim().into())).transpose()
}

pub(super) fn not_allowed(text: impl std::fmt::Display) -> Error {
    ErrorCode::NotAllowed.because(text)
}

fn only_admin_can_change(did: &str, who: &str) -> Error {
    not_allowed(format!("the admin has {did} {who}, and only the admin can change that"))
}

pub(super) fn missing(text: String) -> Error {
    ErrorCode::NoSuchPlayer.because(text)
}

impl Measures {
    /// `who` is a nick or an id. By their nick, someone who is connected here is found even while the store fails.
    pub(crate) async fn holder(&self, who: &str) -> Result<Subject, Error> {
        match who.parse::<Nick>().ok().and_then(|nick| self.moderation.sessions.find(&nick)) {
            Some(here) => Ok((here.player, here.nick)),
            None => named_player(&self.moderation.storage, who).await,
        }
    }

    pub(super) async fn subject(&self, player: PlayerId) -> Result<Option<Subject>, Error> {
        let nick = self.moderation.storage.run(move |store| store.nick_of(player)).await.map_err(store_failed)?;
        Ok(nick.map(|nick| (player, nick)))
    }

    pub(crate) async fn moderators(&self) -> Result<Vec<Subject>, Error> {
        let mut all = Vec::new();
        for player in self.roles.current().await.map_err(store_failed)?.moderators {
            all.extend(self.subject(player).await?);
        }
        Ok(all)
    }

    async fn locate(&self, (player, nick): Subject) -> Result<FoundPlayer, Error> {
        let found = self.moderation.find(nick.as_str()).await.map_err(store_failed)?;
        let gone = FoundPlayer { player, nick, is_connected: false, held_seat: None, address: None };
        Ok(found.filter(|found| found.player == player).unwrap_or(gone))
    }

    pub(crate) async fn kick(&self, order: &Order, subject: Subject) -> Result<Nick, Error> {
        if order.until.is_some() {
            return Err(not_allowed("a kick has no duration; ban them for that long instead"));
        }
        let found = self.locate(subject).await?;
        let who = found.nick.as_str();
        let cannot = |cause| ErrorCode::Unavailable.because(format!("cannot remove {who:?}: {cause}"));
        let error = ErrorCode::Kicked.because(order.tell("disconnected you"));
        let is_present = found.is_connected || found.held_seat.is_some();
        if is_present {
            self.moderation.remove(&found, error.clone()).await.map_err(cannot)?;
        }
        if !self.moderation.take_correspondence_seats(found.player, &error.text).await.map_err(cannot)? && !is_present {
            return Err(missing(format!("nobody with the nick {who:?} is connected or has a seat")));
        }
        self.audit.record(order.deed("kick").to(found.player, &found.nick)).await;
        Ok(found.nick)
    }

    /// Returns the player if they were connected, and whoever else this host threw out. The note says what it left out.
    pub(crate) async fn ban(&self, order: &Order, subject: Subject, with_address: bool) -> Result<ThrownOut, Error> {
        let FoundPlayer { player, nick, is_connected, address, .. } = self.locate(subject.clone()).await?;
        let address = address.filter(|_| with_address);
        self.spare_admins_ban(order, Some(player), nick.as_str()).await?;
        let ban = Ban { address, ..order.ban(Some(subject)) };
        let mut gone = self.moderation.ban(ban).await.map_err(store_failed)?;
        let detail = describe_term(order.until) + if address.is_some() { ", with their address" } else { "" };
        self.audit.record(order.deed("ban").to(player, &nick).with(detail)).await;
        gone.extend(Some(nick).filter(|nick| is_connected && !gone.contains(nick)));
        let note = "The ban covers no address: they are offline, or come from the host's machine or a proxy.";
        Ok(ThrownOut { disconnected: gone, note: (with_address && address.is_none()).then(|| note.into()) })
    }

    async fn spare_admins_ban(&self, order: &Order, player: Option<PlayerId>, who: &str) -> Result<(), Error> {
        if order.by == Actor::Admin {
            return Ok(());
        }
        self.moderation.catch_up().await.map_err(store_failed)?;
        self.moderation.bans.check_admins(player, None).map_err(|_| only_admin_can_change("banned", who))
    }

    /// `typed` is what the admin has called it.
    pub(crate) async fn ban_place(&self, order: &Order, typed: &str, range: AddressRange) -> Result<ThrownOut, Error> {
        let address = range.as_address();
        let ban = Ban { address, range: address.is_none().then_some(range), ..order.ban(None) };
        let gone = self.moderation.ban(ban).await.map_err(store_failed)?;
        self.audit.record(order.deed("ban").about(typed.trim()).with(describe_term(order.until))).await;
        Ok(ThrownOut { disconnected: gone, note: None })
    }

    /// Lifts the bans of a nick, an address or a range, and returns how many there were.
    pub(crate) async fn unban(&self, order: &Order, who: &str, kind: Option<TargetKind>) -> Result<usize, Error> {
        let holder = self.holder(who).await.ok().filter(|_| kind != Some(TargetKind::Address)).map(|(id, _)| id);
        self.spare_admins_ban(order, holder, who).await?;
        let (typed, spared, is_admin) = (who.to_owned(), self.beyond_reach_of(order), order.by == Actor::Admin);
        // Someone else may have been banned under the nick earlier, and is meant only if its holder is not banned.
        let meant = holder.filter(|&holder| self.moderation.bans.check(Some(holder), None).is_err());
        let is_meant = move |ban: &Ban| {
            (is_admin || ban.by_moderator)
                && ban.is_lifted_by(&typed, kind, holder, &spared)
                && ban.player_id().zip(meant).is_none_or(|(a, b)| a == b)
        };
        let lifted = self.moderation.unban(is_meant).await.map_err(store_failed)?;
        let first = lifted.first().ok_or_else(|| {
            missing(format!("{who:?} is not banned{}", if is_admin { "" } else { " by a moderator" }))
        })?;
        self.audit.record(Deed { player: first.player_id(), ..order.deed("unban").about(who.trim()) }).await;
        Ok(lifted.len())
    }

    /// Those whom this order must not touch.
    pub(super) fn beyond_reach_of(&self, order: &Order) -> Vec<PlayerId> {
        if order.by == Actor::Admin { Vec::new() } else { self.roles.known.lock().value.moderators.clone() }
    }

    pub(crate) async fn mute(&self, order: &Order, subject: Subject) -> Result<String, Error> {
        self.replace_mute(order, &subject, Some(order.ban(Some(subject.clone())))).await?;
        let (player, nick) = subject;
        let term = describe_term(order.until);
        self.audit.record(order.deed("mute").to(player, &nick).with(&term)).await;
        Ok(format!("Muted {nick} {term}."))
    }

    pub(crate) async fn unmute(&self, order: &Order, who: &str) -> Result<String, Error> {
        let (holder, spared) = (self.holder(who).await.ok().map(|(id, _)| id), self.beyond_reach_of(order));
        let mutes = self.roles.current().await.map_err(store_failed)?.mutes;
        let named = mutes.iter().filter(|mute| mute.is_lifted_by(who, Some(TargetKind::Nick), holder, &spared));
        let mute = named.max_by_key(|mute| mute.player_id() == holder);
        let subject = mute.and_then(|it| it.player.clone()).ok_or_else(|| missing(format!("{who:?} is not muted")))?;
        self.replace_mute(order, &subject, None).await?;
        let (player, nick) = subject;
        self.audit.record(order.deed("unmute").to(player, &nick)).await;
        Ok(format!("{nick} can chat again."))
    }

    /// The check is part of the change, so that it also spares a mute that the admin sets at the same moment.
    async fn replace_mute(&self, order: &Order, (player, nick): &Subject, new: Option<Ban>) -> Result<(), Error> {
        let (player, is_admin) = (*player, order.by == Actor::Admin);
        let replacing = self.roles.change(move |roles| {
            let may = is_admin || roles.mute_of(player).is_none_or(|old| old.by_moderator);
            if may {
                roles.mutes.retain(|old| old.player_id() != Some(player));
                roles.mutes.extend(new.clone());
            }
            may
        });
        let is_done = replacing.await.map_err(store_failed)?;
        is_done.then_some(()).ok_or_else(|| only_admin_can_change("muted", nick.as_str()))
    }

    pub(crate) async fn delete_line(&self, order: &Order, room: Option<RoomCode>, id: u64) -> Result<String, Error> {
        let (lines, place) = self.find_line(room, id).await?;
        let line = &lines[place];
        self.reach.edit(room, Edit::DeleteLine(id)).await?;
        let deed =
            order.deed("delete_line").about(&line.nick).with(format!("{}: {}", place_of(room), line.text.as_str()));
        self.audit.record(Deed { player: line.player, ..deed }).await;
        Ok(format!("Deleted a line by {}.", line.nick))
    }

    pub(crate) async fn rename(&self, order: &Order, (player, old): Subject, typed: &str) -> Result<String, Error> {
        let nick = read_new_nick(typed).map_err(not_allowed)?;
        let Moderation { storage, rooms, notices, .. } = &*self.moderation;
        let (now, wanted) = (rooms.clock.wall_seconds(), nick.clone());
        let renaming = storage.run(move |store| store.rename(player, &wanted, now, now + FIXED_NICK_SECONDS));
        renaming.await.map_err(store_failed)?.then_some(()).ok_or_else(|| nick_taken(&nick))?;
        self.audit.record(order.deed("rename").to(player, &old).with(&nick)).await;
        let text = order.tell(&format!("changed your nick to {nick}"));
        self.moderation.follow_rename(player, &nick, &text);
        notices.tell(Notice::Renamed { player, nick: nick.clone(), text });

        // The rooms that sleep have not heard of it.
        let codes = self.seats_of((player, nick.clone())).await?.into_iter();
        let edits = codes.map(Some).chain([None]).map(|room| self.reach.edit(room, Edit::Rename(player, nick.clone())));
        let failure =
            join_all(edits).await.into_iter().filter_map(Result::err).find(|it| it.code != ErrorCode::NoSuchRoom);
        let wanted = nick.clone();
        storage.run(move |store| store.rename_in_matches(player, &wanted)).await.map_err(store_failed)?;
        failure.map_or_else(|| Ok(format!("{old} is now {nick}.")), Err)
    }

    /// The rooms in which a player has a seat, live or by correspondence.
    pub(super) async fn seats_of(&self, (player, nick): Subject) -> Result<Vec<RoomCode>, Error> {
        let holder = self.moderation.storage.run(move |store| store.nick_holder(&nick)).await.map_err(store_failed)?;
        let live = holder.filter(|holder| holder.id == player).and_then(|holder| holder.seat);
        let held = self.moderation.rooms.held_by(player).await.map_err(store_failed)?;
        Ok(live.into_iter().chain(held.iter().map(|held| held.listing.code)).collect())
    }

    /// It reaches the moderators on every host.
    pub(super) fn tell_moderators(&self, text: String) {
        let moderators = self.roles.known.lock().value.moderators.clone();
        for player in moderators {
            let note = HostMessage::Note { text: text.clone(), unasked: true };
            self.moderation.sessions.send_to(player, note.clone());
            self.moderation.notices.tell(Notice::Forward(player, Box::new(note)));
        }
    }
}

pub(super) fn place_of(room: Option<RoomCode>) -> String {
    room.map_or_else(|| "in the lobby".into(), |code| format!("in room {code}"))
}
