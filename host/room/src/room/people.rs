//! How people come, take seats and go.

use std::net::IpAddr;
use std::sync::Arc;

use parlor_model::storage::Membership;
use parlor_model::{HostTime, ModuleHash, Nick, PlayerId, StartRule, limits};
use parlor_protocol::{Error, ErrorCode, HostMessage};

use super::Room;
use crate::environment::{Outgoing, Recipient};
use crate::log::Entry;
use crate::roster::{Occupant, Roster, Who};
use crate::viewers::{StreamState, Viewer};

#[derive(Clone, Debug)]
pub struct Person {
    pub id: PlayerId,
    pub nick: Nick,
    /// Whether starts and swaps wait for this client to load the module.
    pub loads: bool,
    /// As their hello gave it.
    pub revision: u32,
    /// None for the host's own machine.
    pub address: Option<IpAddr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entrance {
    Join,
    /// The same, provided that the room still has these terms.
    Accept(u32),
    Watch,
    /// On a new connection, to whatever place they had. The match's messages wait for a `resume`.
    Return,
}

impl Room {
    /// Someone who is here already changes place, or connection.
    pub fn enter(
        &mut self,
        now: HostTime,
        recipient: Arc<dyn Recipient>,
        person: Person,
        how: Entrance,
    ) -> Result<(), Error> {
        self.context.advance_to(now);
        let who = Who::Person(person.id);
        let seated = self.roster.member(who).is_some();
        let how = match how {
            Entrance::Accept(terms) if terms != self.roster.terms => {
                return Err(
                    ErrorCode::NotAllowed.because("the game or its options have changed since you were invited")
                );
            }
            Entrance::Accept(_) => Entrance::Join,
            how => how,
        };
        self.admit(&person, how, seated)?;
        self.rename(who, &person.nick);
        let is_new = self.context.viewers.behind(&recipient).is_none();
        let while_away = self.while_away(who).filter(|_| is_new && how == Entrance::Join);
        if is_new {
            if how != Entrance::Return {
                let reason = Some("you are in this room on another device now".into());
                self.context.viewers.send(who, HostMessage::LeftRoom { code: self.code, reason });
            }
            let stream =
                if how == Entrance::Return { StreamState::AwaitingResume } else { StreamState::AwaitingCatchUp };
            let mut viewer = Viewer::new(who, person.nick.clone(), recipient, stream, person.loads);
            // A turn over days brings a deadline too, and is rare enough for a whole room.
            viewer.knows_awaiting = person.revision > 0 && !self.is_correspondence();
            self.context.viewers.insert(viewer);
            self.with_match(|current, context, _| current.reconnect(context, who));
        }
        match (how, seated) {
            (Entrance::Join, false) => self.seat(Occupant { who, nick: person.nick }, person.address),
            (Entrance::Watch, true) => self.unseat(who, Membership::Watching),
            (Entrance::Watch, false) => self.store_membership(who, Membership::Watching),
            _ => self.set_presence(who, None, person.loads),
        }
        if self.settings.private {
            self.with_running(|running, context, _| running.note_spectator(context, person.id));
        }
        self.rename_clashing_bots();
        self.note_audience_change();
        if !self.announce() {
            self.describe_to(who);
        }
        // Whoever comes back may have seen lines that have all been deleted since.
        if is_new && (self.chat.entries().next().is_some() || (how == Entrance::Return && person.revision > 0)) {
            self.context.viewers.send(who, self.chat.history(Some(self.code)));
        }
        // Someone who takes a seat for the next match has no use for the last. A rollback resets everyone.
        let wants_the_match =
            how == Entrance::Watch || (how == Entrance::Join && self.running().is_some()) || while_away.is_some();
        while_away.into_iter().for_each(|message| self.context.viewers.send(who, message));
        let is_live = self.context.viewers.get(who).is_some_and(Viewer::is_live);
        if wants_the_match && !is_live && self.history_request().is_none() {
            self.with_match(|current, context, _| current.reset(context, who));
        }
        Ok(())
    }

    fn admit(&self, person: &Person, how: Entrance, seated: bool) -> Result<(), Error> {
        let code = self.code;
        if self.closed {
            Err(ErrorCode::NoSuchRoom.because(format!("room {code} has closed")))
        } else if self.roster.bars(person.id) {
            Err(ErrorCode::NotWelcome.because(format!("the owner of room {code} has removed you")))
        } else if seated {
            if how == Entrance::Watch {
                self.require_out_of_match(Who::Person(person.id), "give up your seat")
            } else {
                Ok(())
            }
        } else if how == Entrance::Join {
            self.require_free_seat()?;
            self.running().map_or(Ok(()), |it| it.require_share_of_seats(Who::Person(person.id), person.address))
        } else if self.context.viewers.len() >= limits::SPECTATORS + self.roster.members.len() {
            Err(ErrorCode::RoomFull.because(format!("room {code} has all the spectators that it can take")))
        } else {
            Ok(())
        }
    }

    pub(super) fn require_free_seat(&self) -> Result<(), Error> {
        let why = if self.running().is_some() { "its match has begun" } else { "it is full" };
        let refusal = || ErrorCode::RoomFull.because(format!("room {} has no free seat: {why}", self.code));
        (self.description().free_seats() > 0).then_some(()).ok_or_else(refusal)
    }

    /// The connection has ended. Its seat is held.
    pub fn disconnect(&mut self, now: HostTime, recipient: &Arc<dyn Recipient>) {
        self.context.advance_to(now);
        if let Some(who) = self.context.viewers.behind(recipient) {
            let has_screen = self.context.viewers.get(who).is_some_and(Viewer::has_screen);
            self.context.viewers.remove(who);
            self.set_presence(who, Some(self.context.now), has_screen);
            self.note_audience_change();
            // Otherwise their return, perhaps for something else, would start a match.
            let has_asked = self.roster.member(who).is_some_and(|member| member.has_asked);
            if has_asked && has_screen && self.roster.starting_since.is_none() && !self.is_correspondence() {
                self.change_roster(|roster| roster.set_asked(who, false));
            }
        }
    }

    /// Leaves on the way to another room, which is no reason to forfeit a match.
    pub fn move_on(&mut self, now: HostTime, player: PlayerId) -> Result<(), Error> {
        self.context.advance_to(now);
        let who = Who::Person(player);
        self.require_out_of_match(who, "go to another room without `leave_room`")?;
        self.remove(who, None);
        Ok(())
    }

    /// The same, when it is another of the player's devices that goes.
    pub fn move_on_elsewhere(&mut self, now: HostTime, player: PlayerId) -> Result<(), Error> {
        self.context.advance_to(now);
        let who = Who::Person(player);
        let text = format!("you are in a match in room {} on another device; finish it, or join it here", self.code);
        self.require_out_of_match(who, "go").map_err(|error| error.code.because(text))?;
        self.remove(who, Some("you went to another room on another device"));
        Ok(())
    }

    /// For an admin: takes a player's seat away, also in a match.
    pub fn expel(&mut self, now: HostTime, player: PlayerId, reason: &str) {
        self.context.advance_to(now);
        self.remove(Who::Person(player), Some(reason));
    }

    /// There is a reason unless they asked to leave.
    pub(super) fn remove(&mut self, who: Who, reason: Option<&str>) {
        self.see_off(who, reason);
        self.context.viewers.remove(who);
        self.unseat(who, Membership::Gone);
        self.note_audience_change();
    }

    /// Sends a viewer the last that it hears from the room.
    pub(super) fn see_off(&mut self, who: Who, reason: Option<&str>) {
        self.context.viewers.send(who, HostMessage::LeftRoom { code: self.code, reason: reason.map(Into::into) });
        self.context.viewers.send(who, Outgoing::Dismissed);
    }

    /// Being in a correspondence room belongs to the connection, and takes nobody back there.
    fn store_membership(&mut self, who: Who, membership: Membership) {
        let player = who.player().filter(|_| !self.is_correspondence());
        self.context.log.changes.memberships.extend(player.map(|id| (id, membership)));
    }

    /// There must be a free seat.
    pub(super) fn seat(&mut self, occupant: Occupant, address: Option<IpAddr>) {
        self.store_membership(occupant.who, Membership::Seated);
        if !occupant.who.is_bot() {
            self.begin_wait();
        }
        let has_screen = self.context.viewers.get(occupant.who).is_some_and(Viewer::has_screen);
        let starts_when_full = self.running().is_none() && self.rules.manifest().start == StartRule::WhenFull;
        let is_last_seat = self.description().free_seats() == 1;
        self.change_roster(|roster| {
            roster.add(occupant.clone(), has_screen);
            roster.was_filled = starts_when_full && is_last_seat;
        });
        self.roster.note_seen(occupant.who, self.context.now);
        self.with_running(|running, context, _| {
            // One player's pause must not hold another up.
            if !occupant.who.is_bot() {
                running.set_paused_by_player(context, false);
            }
            running.join_late(context, occupant, address);
        });
        self.bring_bots_in();
    }

    pub(super) fn unseat(&mut self, who: Who, then: Membership) {
        self.store_membership(who, then);
        if self.roster.member(who).is_some() {
            let min_seats = self.rules.manifest().min_seats;
            self.change_roster(|roster| roster.remove(who, min_seats));
        }
        self.with_running(|running, context, _| running.leave(context, who));
    }

    fn set_presence(&mut self, who: Who, away_since: Option<HostTime>, has_screen: bool) {
        let Some(member) = self.roster.member_mut(who) else { return };
        if member.away_since != away_since || member.has_screen != has_screen {
            member.away_since = away_since;
            member.has_screen = has_screen;
            self.note_absence(who);
            self.change_roster(|_| ());
        }
    }

    pub(super) fn note_loaded(&mut self, who: Who, hash: ModuleHash) {
        let was_awaited = hash == self.description().rules().hash() && self.context.viewers.lacks(who, hash);
        self.context.viewers.note_loaded(who, hash);
        if was_awaited && self.roster.member(who).is_some() {
            self.note_change();
        }
    }

    pub(super) fn change_roster(&mut self, change: impl FnOnce(&mut Roster)) {
        change(&mut self.roster);
        self.needs_snapshot |= !self.log_beside_match(&Entry::Roster(self.roster.clone()));
        self.note_change();
    }

    /// Between matches, a bot gives its nick up to a person who has the same.
    pub(super) fn rename_clashing_bots(&mut self) {
        while self.running().is_none() {
            let Some(place) = self.roster.clashing_bot(self.context.viewers.nicks()) else { break };
            let nick = self.roster.free_bot_nick(self.context.viewers.nicks());
            self.change_roster(|roster| roster.members[place].occupant.nick = nick);
        }
    }

    pub(super) fn next_expiry(&self) -> Option<(Who, HostTime)> {
        let (who, since) = self.roster.longest_away()?;
        Some((who, since + self.description().seat_hold()?))
    }

    pub(super) fn release_expired_seat(&mut self) -> bool {
        let expired = self.next_expiry().filter(|(_, at)| *at <= self.context.now);
        expired.map(|(who, _)| self.remove(who, Some("you were away for too long"))).is_some()
    }

    pub(super) fn close_when_empty(&mut self) -> bool {
        let empty = self.roster.owner().is_none() && !self.has_viewers();
        if empty {
            // The stand-ins go first, so that the referee can still give whoever quit their loss.
            match self.running().and_then(|running| running.stand_ins().next()) {
                Some(seat) => self.remove(Who::StandIn(seat), None),
                None => self.shut("everyone has left"),
            }
        }
        empty
    }

    /// A running match is void.
    pub fn close(&mut self, now: HostTime, reason: &str) {
        self.context.advance_to(now);
        self.shut(reason);
    }

    pub(super) fn shut(&mut self, reason: &str) {
        self.with_match(|current, context, _| current.void(context, reason.into()));
        let farewell = HostMessage::LeftRoom { code: self.code, reason: Some(reason.into()) };
        self.context.viewers.send_where(|_| true, || farewell);
        self.context.viewers.dismiss_where(|_| true);
        self.context.log.changes.close = true;
        self.closed = true;
    }
}
