//! What a room looks like, to those in it and from the lobby.

use parlor_model::{HostTime, Options, Presence, RoomCode, RoomListing, RoomState, Rules, Seat, StartRule, limits};
use parlor_protocol::{HostMessage, MatchInfo, PlayerInfo, RoomInfo, SeatInfo};

use crate::context::Context;
use crate::environment::Outgoing;
use crate::matches::Match;
use crate::roster::{Member, Occupant, Roster, Who};
use crate::settings::Settings;
use crate::viewers::Viewer;

pub(crate) const NAMED_SPECTATORS: usize = 20;

/// A room's parts, borrowed to be read.
pub(crate) struct Description<'a> {
    pub(crate) code: RoomCode,
    pub(crate) context: &'a Context,
    pub(crate) settings: &'a Settings,
    /// The version that the next match would use.
    pub(crate) next_rules: &'a dyn Rules,
    pub(crate) roster: &'a Roster,
    pub(crate) current: Option<&'a Match>,
}

impl<'a> Description<'a> {
    /// The `room` message for each of these viewers. The spectators share one.
    pub(crate) fn for_each(&self, wanted: impl Fn(&Viewer) -> bool) -> Vec<(Who, Outgoing)> {
        let mut for_spectators = None;
        let mut messages = Vec::new();
        for viewer in self.context.viewers.iter().filter(|viewer| wanted(viewer)) {
            let describe = || Outgoing::from(self.for_viewer(viewer.who));
            let only_watches = self.roster.member(viewer.who).is_none() && viewer.seat().is_none();
            let message = if only_watches { for_spectators.get_or_insert_with(describe).clone() } else { describe() };
            messages.push((viewer.who, message));
        }
        messages
    }

    pub(crate) fn for_viewer(&self, who: Who) -> HostMessage {
        let watches = |viewer: &&Viewer| !viewer.who.is_bot() && self.roster.member(viewer.who).is_none();
        let mut spectators: Vec<_> = self.context.viewers.iter().filter(watches).collect();
        spectators.sort_unstable_by_key(|viewer| viewer.arrival);
        let hash = self.rules().hash();
        let starts_when_full =
            self.rules().manifest().start == StartRule::WhenFull && (self.roster.was_filled || self.free_seats() > 0);
        let seats = self.roster.members.iter().filter_map(|member| {
            Some(SeatInfo {
                seat: self.seat_of(member.occupant.who)?,
                player: self.player_info(&member.occupant, true),
                wants_rematch: member.has_asked,
                ready: self.running().is_none() && self.is_ready(member, starts_when_full),
                loading: self.context.viewers.lacks(member.occupant.who, hash),
                wins: member.wins,
            })
        });
        HostMessage::Room(Box::new(RoomInfo {
            code: self.code,
            game: self.settings.game.clone(),
            hash,
            next_hash: self.running().and_then(Match::next_hash),
            state: self.state(),
            private: self.settings.private,
            options: self.settings.public_options(),
            secret_options: self.settings.secret_keys.clone(),
            practice: self.next_rules.manifest().is_practice(&self.settings.options),
            casual: self.is_casual(),
            terms: self.roster.terms,
            days_per_move: self.settings.days_per_move,
            deadline: self.deadline_for(who).map(|at| self.context.on_host_clock(at)),
            starts_by: self.start_deadline().map(|at| self.context.on_host_clock(at)),
            series: self.roster.series,
            series_shared: self.roster.is_series_shared,
            seats: seats.collect(),
            seat: self.seat_of(who),
            owner: self.roster.owner().and_then(|owner| self.seat_of(owner)),
            spectators: spectators.iter().take(NAMED_SPECTATORS).map(|viewer| viewer.nick.clone()).collect(),
            spectator_count: spectators.len(),
            current: self.current.map(|current| self.match_info(current, who)),
        }))
    }

    fn is_ready(&self, member: &Member, starts_when_full: bool) -> bool {
        if self.settings.days_per_move.is_some() { member.wants_to_play() } else { member.is_ready(starts_when_full) }
    }

    fn deadline_for(&self, who: Who) -> Option<HostTime> {
        self.running().map_or(self.roster.wait.map(|wait| wait.closes_at), |running| running.deadline_for(who))
    }

    fn match_info(&self, current: &Match, who: Who) -> MatchInfo {
        let metadata = current.metadata();
        let players = Seat::all(metadata.occupants.len()).map(|seat| self.player_in(current, seat));
        let seat = self.context.viewers.seat_of(who);
        MatchInfo {
            id: metadata.id,
            hash: current.rules().hash(),
            options: metadata.public_options.clone(),
            rewind: metadata.rewind,
            rated: current.is_rated(),
            stake: self.roster.member(who).and_then(|_| current.stake(who)),
            awaiting: current.awaiting(),
            players: players.collect(),
            seat,
            origin: self.context.on_host_clock(metadata.clock.origin),
            paused_at: current.paused_at(),
            resumes_at: current.resumes_at().map(|at| self.context.on_host_clock(at)),
            abort_until: seat.filter(|_| current.is_running()).and_then(|seat| current.abort_until(seat)),
            alone: self.is_alone(who),
            outcome: current.outcome().cloned(),
            scorecard: current.scorecard(),
            duration: current.outcome().map(|_| current.duration()),
        }
    }

    fn player_in(&self, current: &Match, seat: Seat) -> PlayerInfo {
        let occupant = &current.metadata().occupants[seat.index()];
        let player = self.player_info(occupant, current.seat_of(occupant.who) == Some(seat));
        if !current.is_taken_over(seat) {
            return player;
        }
        PlayerInfo {
            bot: true,
            stand_in: !occupant.who.is_bot(),
            presence: if current.seat_of(Who::StandIn(seat)).is_some() { Presence::Here } else { Presence::Left },
            bot_level: current.rules().manifest().bot_levels.len().checked_sub(1).map(|strongest| strongest as u8),
            ..player
        }
    }

    fn player_info(&self, occupant: &Occupant, holds_the_seat: bool) -> PlayerInfo {
        let member = self.roster.member(occupant.who).filter(|_| holds_the_seat);
        let held_until = member.and_then(|member| Some(member.away_since? + self.seat_hold()?));
        PlayerInfo {
            nick: occupant.nick.clone(),
            bot: occupant.who.is_bot(),
            stand_in: false,
            presence: if holds_the_seat { self.roster.presence(occupant.who) } else { Presence::Left },
            bot_level: occupant.who.bot_level(),
            held_until: held_until.map(|at| self.context.on_host_clock(at)),
        }
    }

    /// Whether a match runs in which no other person has a seat, or a rating at stake.
    pub(crate) fn is_alone(&self, who: Who) -> bool {
        self.running().is_some_and(|running| !running.is_rated())
            && self.roster.people().map(|member| member.occupant.who).eq([who])
    }

    /// Whether a seated client has yet to load the next match's module.
    pub(crate) fn is_loading(&self) -> bool {
        self.roster.people().any(|member| self.context.viewers.lacks(member.occupant.who, self.next_rules.hash()))
    }

    /// When the match that has been asked for starts, unless someone comes, goes or finishes loading before.
    pub(crate) fn start_deadline(&self) -> Option<HostTime> {
        let since = self.roster.starting_since?;
        // Whoever has dropped out since the start was asked for, as all do in a crash, is probably on their way back.
        let awaits_a_return = self.roster.people().any(|member| member.away_since >= Some(since));
        Some(match (self.is_loading(), awaits_a_return) {
            (true, _) => since + limits::START_LOADING_MILLIS,
            (false, true) => since + limits::LOADING_MILLIS,
            (false, false) => since,
        })
    }

    pub(crate) fn listing(&self) -> RoomListing {
        let defaults = self.next_rules.manifest().complete_options(&Options::new());
        RoomListing {
            code: self.code,
            game: self.settings.game.clone(),
            hash: self.rules().hash(),
            state: self.state(),
            players: self.roster.members.iter().map(|member| member.occupant.nick.clone()).collect(),
            free_seats: self.free_seats() as u8,
            private: self.settings.private,
            standard: defaults.is_ok_and(|defaults| defaults == self.settings.options),
            casual: self.is_casual(),
            terms: self.roster.terms,
            days_per_move: self.settings.days_per_move,
            idle: self.running().is_none() && !self.roster.people().all(|member| self.is_ready(member, true)),
        }
    }

    /// It means nothing in a game that is never rated, and must not keep a quick match from the room.
    fn is_casual(&self) -> bool {
        self.settings.casual && !self.next_rules.manifest().never_rated
    }

    fn running(&self) -> Option<&'a Match> {
        self.current.filter(|current| current.is_running())
    }

    fn state(&self) -> RoomState {
        match (self.running(), self.roster.starting_since) {
            (Some(_), _) => RoomState::Playing,
            (None, Some(_)) => RoomState::Starting,
            (None, None) => RoomState::Waiting,
        }
    }

    /// The version of the running match, or else of the next.
    pub(crate) fn rules(&self) -> &'a dyn Rules {
        self.running().map_or(self.next_rules, Match::rules)
    }

    /// A member's seat in the running match, or else in the next.
    pub(crate) fn seat_of(&self, who: Who) -> Option<Seat> {
        let place = self.roster.members.iter().position(|member| member.occupant.who == who)?;
        self.running().map_or(Some(Seat(place as u8)), |running| running.last_seat_of(who))
    }

    /// For how many milliseconds an absent player's seat is held. None while the match waits for its players,
    /// and in a correspondence room.
    pub(crate) fn seat_hold(&self) -> Option<u64> {
        let policy = self.context.environment.policy();
        match self.running() {
            _ if self.settings.days_per_move.is_some() => None,
            None => Some(policy.waiting_hold),
            Some(running) if running.resumes_at().is_some() => None,
            Some(running) => {
                Some(policy.match_hold.unwrap_or(u64::from(running.rules().manifest().hold_seconds) * 1000))
            }
        }
    }

    pub(crate) fn free_seats(&self) -> usize {
        let manifest = self.rules().manifest();
        let free = usize::from(manifest.max_seats).saturating_sub(self.roster.members.len());
        match self.running() {
            None => free,
            Some(running) if manifest.late_join => {
                let unplayed = usize::from(manifest.max_seats).saturating_sub(running.played_seats());
                free.min(unplayed).min(limits::SEATS - running.metadata().occupants.len())
            }
            Some(_) => 0,
        }
    }
}
