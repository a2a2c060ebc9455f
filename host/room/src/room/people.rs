//! How people come, take seats and go.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;

use parlor_model::{Event, HostTime, Nick, PlayerId, Seat, StartRule, limits};
use parlor_protocol::{Error, ErrorCode, HostMessage};
use parlor_store::Membership;

use super::{Flow, Room, Viewer};
use crate::log::Entry;
use crate::roster::{Occupant, Roster, Who};
use crate::{Link, Outgoing};

#[derive(Clone, Debug)]
pub struct Person {
    pub id: PlayerId,
    pub nick: Nick,
    /// Whether starts and swaps wait for this client to load the module.
    pub loads: bool,
    /// None for the host's own machine.
    pub address: Option<IpAddr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entrance {
    Join,
    Watch,
    /// On a new connection, to whatever place they had. The match's messages wait for a `resume`.
    Return,
}

impl Room {
    /// Someone who is here already changes place, or connection.
    pub fn enter(&mut self, now: HostTime, link: Arc<dyn Link>, person: Person, how: Entrance) -> Result<(), Error> {
        self.advance_to(now);
        let who = Who::Person(person.id);
        let seated = self.roster.member(who).is_some();
        self.admit(&person, how, seated)?;
        let (index, is_new) = self.connect(link, &person, how);
        match (how, seated) {
            (Entrance::Join, false) => {
                if let (Some(running), Some(address)) = (self.running_mut(), person.address) {
                    running.late_joiners.push((Seat(running.facts.occupants.len() as u8), address));
                }
                self.seat(Occupant { who, nick: person.nick });
            }
            (Entrance::Watch, true) => self.unseat(who, Membership::Watching),
            (Entrance::Watch, false) => self.journal.changes.memberships.push((person.id, Membership::Watching)),
            _ => self.set_away(who, None),
        }
        self.note_spectator(person.id);
        self.rename_clashing_bots();
        self.note_audience_change();
        if !self.announce() {
            self.send(index, self.describe_for(index));
        }
        if is_new {
            self.send_chat_history(index);
        }
        // Someone who takes a seat for the next match has no use for the last.
        let wants_the_match = how == Entrance::Watch || (how == Entrance::Join && self.running().is_some());
        if wants_the_match && !self.viewers[index].is_streaming() {
            self.reset(index);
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
            if how == Entrance::Watch { self.between_matches("give up your seat") } else { Ok(()) }
        } else if how == Entrance::Join {
            self.require_free_seat()?;
            self.running().map_or(Ok(()), |running| running.require_share_of_seats(person))
        } else if self.viewers.len() >= limits::SPECTATORS + self.roster.members.len() {
            Err(ErrorCode::RoomFull.because(format!("room {code} has all the spectators that it can take")))
        } else {
            Ok(())
        }
    }

    /// Returns the viewer's index, and whether the link is new.
    fn connect(&mut self, link: Arc<dyn Link>, person: &Person, how: Entrance) -> (usize, bool) {
        if let Ok(index) = self.viewer_index(&link) {
            return (index, false);
        }
        let who = Who::Person(person.id);
        self.dismiss(who);
        let seat = self.current.as_ref().and_then(|current| current.seat_of(who));
        // They were never acknowledged, and a client that starts afresh will use their numbers again.
        if let (Some(current), Some(seat)) = (&mut self.current, seat) {
            current.engine.take_waiting(seat);
        }
        let loaded = person.loads.then_some([None; 2]);
        self.viewers.push(Viewer {
            link,
            who,
            nick: person.nick.clone(),
            seat,
            flow: if how == Entrance::Return { Flow::Held } else { Flow::Behind },
            loaded,
        });
        (self.viewers.len() - 1, true)
    }

    /// The connection has ended. Its seat is held.
    pub fn disconnect(&mut self, now: HostTime, link: &Arc<dyn Link>) {
        self.advance_to(now);
        if let Ok(index) = self.viewer_index(link) {
            let who = self.viewers.remove(index).who;
            self.set_away(who, Some(self.now));
            self.note_audience_change();
        }
    }

    /// Leaves on the way to another room, which is no reason to forfeit a match.
    pub fn move_on(&mut self, now: HostTime, player: PlayerId) -> Result<(), Error> {
        self.advance_to(now);
        if self.roster.member(Who::Person(player)).is_some() {
            self.between_matches("go to another room without `leave_room`")?;
        }
        self.leave(Who::Person(player))
    }

    /// For an admin: takes a player's seat away, also in a match.
    pub fn expel(&mut self, now: HostTime, player: PlayerId, reason: &str) {
        self.advance_to(now);
        self.remove(Who::Person(player), Some(reason));
    }

    pub(super) fn leave(&mut self, who: Who) -> Result<(), Error> {
        self.remove(who, None);
        Ok(())
    }

    pub(super) fn remove(&mut self, who: Who, reason: Option<&str>) {
        let farewell = HostMessage::LeftRoom { code: self.code, reason: reason.map(Into::into) };
        self.send_where(|viewer| viewer.who == who, || farewell);
        self.dismiss(who);
        self.unseat(who, Membership::Gone);
        self.note_audience_change();
    }

    pub(super) fn dismiss(&mut self, who: Who) {
        let dismissed = self.viewers.extract_if(.., |viewer| viewer.who == who);
        self.outbox.extend(dismissed.map(|viewer| (viewer.link, Outgoing::Dismissed)));
    }

    /// There must be a free seat.
    pub(super) fn seat(&mut self, occupant: Occupant) {
        self.journal.changes.memberships.extend(occupant.who.player().map(|id| (id, Membership::Seated)));
        self.change_roster(|roster| roster.add(occupant.clone()));
        if self.running().is_some() {
            self.join_late(occupant);
        } else if self.rules.manifest().start == StartRule::WhenFull && self.free_seats() == 0 {
            self.begin_starting();
        }
    }

    pub(super) fn unseat(&mut self, who: Who, then: Membership) {
        self.journal.changes.memberships.extend(who.player().map(|id| (id, then)));
        if self.roster.member(who).is_some() {
            self.change_roster(|roster| {
                roster.members.retain(|member| member.occupant.who != who);
                roster.starting_since = None;
            });
        }
        // At once, also in a pause, so that the seat is nobody's by the time that they could come back.
        if let Some(seat) = self.running().and_then(|running| running.seat_of(who)) {
            self.run_own_event(Event::Left(seat));
        }
    }

    pub(super) fn set_away(&mut self, who: Who, since: Option<HostTime>) {
        if let Some(member) = self.roster.member_mut(who).filter(|member| member.away_since != since) {
            member.away_since = since;
            self.change_roster(|_| ());
        }
    }

    pub(super) fn change_roster(&mut self, change: impl FnOnce(&mut Roster)) {
        change(&mut self.roster);
        self.needs_snapshot |= !self.log_aside(&Entry::Roster(self.roster.clone()));
        self.note_change();
    }

    /// The first of "Bot 1", "Bot 2" and so on that nobody here is called.
    pub(super) fn free_bot_nick(&self) -> Nick {
        let members = self.roster.members.iter().map(|member| &member.occupant.nick);
        let taken: BTreeSet<_> = members.chain(self.viewers.iter().map(|viewer| &viewer.nick)).map(Nick::key).collect();
        let mut nicks = (1..).filter_map(|number| format!("Bot {number}").parse::<Nick>().ok());
        nicks.find(|nick| !taken.contains(&nick.key())).expect("there are more numbers than people")
    }

    /// Between matches, a bot gives its nick up to a person who has the same.
    pub(super) fn rename_clashing_bots(&mut self) {
        for index in 0..self.roster.members.len() {
            let bot = &self.roster.members[index].occupant;
            if !bot.who.is_bot() || self.running().is_some() {
                continue;
            }
            let seated = self.roster.people().map(|member| &member.occupant.nick);
            let key = bot.nick.key();
            if seated.chain(self.viewers.iter().map(|viewer| &viewer.nick)).any(|nick| nick.key() == key) {
                let nick = self.free_bot_nick();
                self.change_roster(|roster| roster.members[index].occupant.nick = nick);
            }
        }
    }

    pub(super) fn next_expiry(&self) -> Option<(Who, HostTime)> {
        let away = self.roster.members.iter().filter_map(|member| Some((member.occupant.who, member.away_since?)));
        let (who, since) = away.min_by_key(|(_, since)| *since)?;
        let policy = self.environment.policy();
        let hold = match self.running() {
            None => policy.waiting_hold,
            Some(running) if running.facts.clock.paused_at.is_some() => return None,
            Some(running) => {
                policy.match_hold.unwrap_or(u64::from(running.engine.referee.rules.manifest().hold_seconds) * 1000)
            }
        };
        Some((who, since + hold))
    }

    pub(super) fn release_expired_seat(&mut self) -> bool {
        let expired = self.next_expiry().filter(|(_, at)| *at <= self.now);
        expired.map(|(who, _)| self.remove(who, Some("you were away for too long"))).is_some()
    }

    pub(super) fn close_when_empty(&mut self) -> bool {
        let empty = self.roster.owner().is_none() && !self.is_visited();
        if empty {
            self.shut("everyone has left");
        }
        empty
    }

    /// A running match is void.
    pub fn close(&mut self, now: HostTime, reason: &str) {
        self.advance_to(now);
        self.shut(reason);
    }

    fn shut(&mut self, reason: &str) {
        self.void(reason.into());
        let farewell = HostMessage::LeftRoom { code: self.code, reason: Some(reason.into()) };
        self.send_where(|_| true, || farewell);
        self.outbox.extend(self.viewers.drain(..).map(|viewer| (viewer.link, Outgoing::Dismissed)));
        self.journal.changes.close = true;
        self.closed = true;
    }
}
