//! What a room looks like, to those in it and from the lobby.

use parlor_model::{Options, Presence, RoomListing, RoomState, Rules, Seat, limits};
use parlor_protocol::{HostMessage, MatchInfo, PlayerInfo, RoomInfo, SeatInfo};

use super::{Match, Room, Viewer};
use crate::Outgoing;
use crate::roster::{Occupant, Who};

const NAMED_SPECTATORS: usize = 20;

/// In a crowded room, spectators who come and go are announced this often. Else the traffic would grow as its square.
const AUDIENCE_NEWS_MILLIS: u64 = 2000;

impl Room {
    pub(super) fn note_change(&mut self) {
        self.announce_at = Some(self.now);
        self.summary_is_stale = true;
    }

    pub(super) fn note_audience_change(&mut self) {
        let at = self.now + if self.viewers.len() > NAMED_SPECTATORS { AUDIENCE_NEWS_MILLIS } else { 0 };
        self.announce_at = Some(self.announce_at.map_or(at, |earlier| earlier.min(at)));
    }

    /// Sends everyone the room, if that is due.
    pub(super) fn announce(&mut self) -> bool {
        if self.announce_at.take_if(|at| *at <= self.now).is_none() {
            return false;
        }
        let mut for_spectators = None;
        for index in 0..self.viewers.len() {
            let outgoing = if self.is_spectator(&self.viewers[index]) && self.viewers[index].seat.is_none() {
                for_spectators.get_or_insert_with(|| Outgoing::from(self.describe_for(index))).clone()
            } else {
                self.describe_for(index).into()
            };
            self.send(index, outgoing);
        }
        true
    }

    pub(super) fn describe_for(&self, index: usize) -> HostMessage {
        let viewer = &self.viewers[index];
        let spectators = || self.viewers.iter().filter(|viewer| self.is_spectator(viewer));
        let seats = self.roster.members.iter().filter_map(|member| {
            Some(SeatInfo {
                seat: self.shown_seat(member.occupant.who)?,
                player: player_info(&member.occupant, self.presence(member.occupant.who)),
                bot_level: member.occupant.who.bot_level(),
                wants_rematch: member.wants_rematch,
            })
        });
        HostMessage::Room(Box::new(RoomInfo {
            code: self.code,
            game: self.settings.game.clone(),
            hash: self.shown_rules().hash(),
            next_hash: self.running().and_then(|running| Some(running.pending_swap.as_ref()?.rules.hash())),
            state: self.state(),
            private: self.settings.private,
            options: self.settings.public_options(),
            secret_options: self.settings.secret_keys.clone(),
            practice: !self.rules.manifest().rates(&self.settings.options),
            seats: seats.collect(),
            seat: self.shown_seat(viewer.who),
            owner: self.roster.owner().and_then(|owner| self.shown_seat(owner)),
            spectators: spectators().take(NAMED_SPECTATORS).map(|viewer| viewer.nick.clone()).collect(),
            spectator_count: spectators().count(),
            current: self.current.as_ref().map(|current| self.describe_match(current, viewer.seat)),
        }))
    }

    fn describe_match(&self, current: &Match, seat: Option<Seat>) -> MatchInfo {
        let (facts, progress) = (&current.facts, &current.engine.progress);
        let players = Seat::all(facts.occupants.len()).zip(&facts.occupants).map(|(seat, occupant)| {
            let is_still_theirs = current.seat_of(occupant.who) == Some(seat);
            player_info(occupant, if is_still_theirs { self.presence(occupant.who) } else { Presence::Left })
        });
        MatchInfo {
            id: facts.id,
            hash: progress.hash,
            options: facts.public_options.clone(),
            rewind: facts.rewind,
            rated: current.is_rated(),
            players: players.collect(),
            seat,
            origin: self.on_host_clock(facts.clock.origin),
            paused_at: facts.clock.paused_at.filter(|_| current.engine.is_running()),
            outcome: progress.outcome.clone(),
        }
    }

    pub(super) fn listing(&self) -> RoomListing {
        let defaults = self.rules.manifest().complete_options(&Options::new());
        RoomListing {
            code: self.code,
            game: self.settings.game.clone(),
            hash: self.shown_rules().hash(),
            state: self.state(),
            players: self.roster.members.iter().map(|member| member.occupant.nick.clone()).collect(),
            free_seats: self.free_seats() as u8,
            private: self.settings.private,
            standard: defaults.is_ok_and(|defaults| defaults == self.settings.options),
        }
    }

    fn state(&self) -> RoomState {
        match (self.running(), self.roster.starting_since) {
            (Some(_), _) => RoomState::Playing,
            (None, Some(_)) => RoomState::Starting,
            (None, None) => RoomState::Waiting,
        }
    }

    /// Those of the running match, or else of the next.
    pub(super) fn shown_rules(&self) -> &dyn Rules {
        &**self.running().map_or(&self.rules, |running| &running.engine.referee.rules)
    }

    /// In the running match, or else in the next.
    pub(super) fn shown_seat(&self, who: Who) -> Option<Seat> {
        let place = self.roster.members.iter().position(|member| member.occupant.who == who)?;
        self.running().map_or(Some(Seat(place as u8)), |running| running.seat_of(who))
    }

    pub(super) fn free_seats(&self) -> usize {
        let manifest = self.shown_rules().manifest();
        let free = usize::from(manifest.max_seats).saturating_sub(self.roster.members.len());
        match self.running() {
            None => free,
            Some(running) if manifest.late_join => free.min(limits::SEATS - running.facts.occupants.len()),
            Some(_) => 0,
        }
    }

    pub(super) fn presence(&self, who: Who) -> Presence {
        match self.roster.member(who) {
            None => Presence::Left,
            Some(member) if member.away_since.is_some() => Presence::Away,
            Some(_) => Presence::Here,
        }
    }

    fn is_spectator(&self, viewer: &Viewer) -> bool {
        self.roster.member(viewer.who).is_none()
    }
}

fn player_info(occupant: &Occupant, presence: Presence) -> PlayerInfo {
    PlayerInfo { nick: occupant.nick.clone(), bot: occupant.who.is_bot(), presence }
}
