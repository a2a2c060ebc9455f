//! How a match starts, takes in late joiners and ends.

use std::collections::BTreeSet;

use parlor_engine::{Engine, Turn};
use parlor_model::{
    Event, HostTime, MatchId, MatchRecord, Outcome, Participant, PlayerId, Presence, RunMode, Seat, Seed, Setup, limits,
};
use parlor_protocol::{Error, ErrorCode, HostMessage};
use parlor_store::FinishedMatch;

use super::{Flow, Match, Person, Room, Viewer};
use crate::Outgoing;
use crate::log::{Entry, Facts, MatchClock, Start};
use crate::roster::{Occupant, Who};
use crate::settings::unfit;

impl Match {
    pub(super) fn is_rated(&self) -> bool {
        let occupants = &self.facts.occupants;
        let is_among_people = !occupants.iter().any(|occupant| occupant.who.is_bot())
            && occupants.iter().any(|occupant| occupant.who != occupants[0].who);
        !self.facts.practice
            && (is_among_people || self.facts.stays_rated)
            && !matches!(self.engine.progress.outcome, Some(Outcome::Void(_)))
    }

    /// Whoever joins late, a rated match stays so, or a loser could take the rating off it.
    pub(super) fn add_occupant(&mut self, occupant: Occupant) {
        self.facts.stays_rated = self.is_rated();
        self.facts.occupants.push(occupant);
    }

    /// Seats that were left are never free again, so nobody may use up many.
    pub(super) fn require_share_of_seats(&self, person: &Person) -> Result<(), Error> {
        let own = self.facts.occupants.iter().filter(|occupant| occupant.who == Who::Person(person.id)).count();
        let was_left = |seat: &Seat| self.engine.progress.seats[seat.index()].presence == Presence::Left;
        let late =
            self.late_joiners.iter().filter(|(seat, address)| Some(*address) == person.address && was_left(seat));
        if own >= limits::SEATS_PER_PLAYER {
            Err(ErrorCode::RoomFull.because(format!("you have left {own} seats of this match; wait for the next")))
        } else if late.count() >= limits::LEFT_SEATS_PER_ADDRESS {
            let limit = limits::LEFT_SEATS_PER_ADDRESS;
            Err(ErrorCode::RoomFull.because(format!("{limit} people from your address have left this match already")))
        } else {
            Ok(())
        }
    }
}

impl Room {
    pub(super) fn begin_starting(&mut self) {
        let now = self.now;
        self.change_roster(|roster| _ = roster.starting_since.get_or_insert(now));
    }

    pub(super) fn start_deadline(&self) -> Option<HostTime> {
        self.roster.starting_since.map(|since| since + limits::LOADING_MILLIS)
    }

    pub(super) fn start_when_loaded(&mut self) -> bool {
        let Some(deadline) = self.start_deadline() else { return false };
        // Whoever has dropped out since the start was asked for, as all do in a crash, is probably on their way back.
        let awaits_a_return = self.roster.people().any(|member| member.away_since >= self.roster.starting_since);
        if self.now < deadline && (awaits_a_return || self.someone_seated_lacks(self.rules.hash())) {
            return false;
        }
        self.change_roster(|roster| {
            roster.starting_since = None;
            roster.members.iter_mut().for_each(|member| member.wants_rematch = false);
        });
        if let Err(error) = self.start_match() {
            self.send_where(|_| true, || HostMessage::Error(error));
        }
        true
    }

    fn start_match(&mut self) -> Result<(), Error> {
        self.require_startable()?;
        let manifest = self.rules.manifest();
        let setup = Setup {
            seats: self.roster.members.len() as u8,
            options: self.settings.options.clone(),
            seed: Seed(self.environment.random()),
            rewind: manifest.rewind,
        };
        let (engine, _) = Engine::start(self.rules.clone(), &setup, RunMode::Live)
            .inspect_err(|fault| self.environment.report_fault(&*self.rules, fault, None))
            .map_err(|fault| unfit(&fault))?;
        let random = self.environment.random();
        let facts = Facts {
            id: MatchId(std::array::from_fn(|index| random[index])),
            first_index: self.journal.end(),
            public_options: self.settings.public_options(),
            rewind: manifest.rewind,
            practice: !manifest.rates(&setup.options),
            reveals: manifest.reveals,
            occupants: self.roster.members.iter().map(|member| member.occupant.clone()).collect(),
            clock: MatchClock { origin: self.now, paused_at: None },
            unaware: Seat::all(setup.seats.into())
                .filter(|seat| self.roster.members[seat.index()].away_since.is_some())
                .collect(),
            stays_rated: false,
            spectators: self.private_spectators(),
        };
        let start = Start { facts: facts.clone(), hash: self.rules.hash(), setup };
        let current = Match::new(facts, engine, self.journal.push(&Entry::Started(Box::new(start))));
        let match_id = current.facts.id;
        self.current = Some(current);
        self.hire_bots();
        for viewer in &mut self.viewers {
            viewer.seat = self.current.as_ref().and_then(|current| current.seat_of(viewer.who));
            viewer.flow = if viewer.flow == Flow::Held && !viewer.who.is_bot() { Flow::Overtaken } else { Flow::Live };
        }
        self.announce();
        self.send_where(|_| true, || HostMessage::MatchStarted { match_id });
        self.conclude_turn();
        Ok(())
    }

    /// The replay of a public match is everyone's, so nobody need be remembered for it.
    fn private_spectators(&self) -> BTreeSet<PlayerId> {
        let watches = |viewer: &&Viewer| self.settings.private && self.roster.member(viewer.who).is_none();
        self.viewers.iter().filter(watches).filter_map(|viewer| viewer.who.player()).collect()
    }

    /// Remembers that someone without a seat has seen a part of a private match.
    pub(super) fn note_spectator(&mut self, player: PlayerId) {
        let is_private = self.settings.private;
        let Some(running) = self.running_mut().filter(|_| is_private) else { return };
        let is_seated = running.seat_of(Who::Person(player)).is_some();
        let spectators = &mut running.facts.spectators;
        if !is_seated && spectators.len() < limits::SPECTATORS && spectators.insert(player) {
            self.journal.push(&Entry::Spectator(player));
        }
    }

    /// Gives each bot in the running match that has no link one. They do not stream yet.
    pub(super) fn hire_bots(&mut self) {
        let Some(running) = self.current.as_ref().filter(|current| current.engine.is_running()) else { return };
        for (seat, who, _) in running.seats() {
            let (Some(level), Some(member)) = (who.bot_level(), self.roster.member(who)) else { continue };
            if self.viewers.iter().all(|viewer| viewer.who != who) {
                let (link, nick) = (self.environment.hire_bot(level), member.occupant.nick.clone());
                self.viewers.push(Viewer { link, who, nick, seat: Some(seat), flow: Flow::Held, loaded: None });
            }
        }
    }

    /// Hires the missing bots in the middle of a match, and catches them up.
    pub(super) fn bring_bots_in(&mut self) {
        let first = self.viewers.len();
        self.hire_bots();
        for index in first..self.viewers.len() {
            self.send(index, self.describe_for(index));
            self.reset(index);
        }
    }

    pub(super) fn join_late(&mut self, occupant: Occupant) {
        self.journal.push(&Entry::Seated(occupant.clone()));
        let Some(running) = self.running_mut() else { return };
        let seat = Seat(running.facts.occupants.len() as u8);
        running.add_occupant(occupant.clone());
        for viewer in self.viewers.iter_mut().filter(|viewer| viewer.who == occupant.who) {
            (viewer.seat, viewer.flow) = (Some(seat), Flow::Behind);
        }
        self.run_own_event(Event::Joined(seat));
        self.bring_bots_in();
    }

    /// Does nothing unless a match runs.
    pub(super) fn void(&mut self, reason: String) {
        if let Some(now) = self.running().map(|running| running.time(self.now)) {
            self.take_turn(now, Turn::Voided(reason)).expect("voiding runs no module");
        }
    }

    /// The current match has just got its outcome.
    pub(super) fn finish(&mut self, outcome: Outcome) {
        let Some(current) = &mut self.current else { return };
        if current.pending_swap.take().is_some() {
            self.swap_result = Some(super::SwapResult::NoMatch);
        }
        let (facts, manifest) = (&current.facts, current.engine.referee.rules.manifest());
        let participant = |occupant: &Occupant| Participant { nick: occupant.nick.clone(), bot: occupant.who.is_bot() };
        let record = MatchRecord {
            id: facts.id,
            game: manifest.id.clone(),
            title: manifest.title.clone(),
            players: facts.occupants.iter().map(participant).collect(),
            outcome: outcome.clone(),
            ended_at: self.environment.wall_clock(),
            duration: current.engine.progress.now.0,
            rated: current.is_rated(),
            private: self.settings.private,
            reveals: facts.reveals && manifest.reveals,
            own_seats: None,
        };
        let players = facts.occupants.iter().map(|occupant| occupant.who.player()).collect();
        let (match_id, log) = (facts.id, facts.first_index..self.journal.end());
        let reveals = record.reveals;
        self.journal.changes.finished.push(FinishedMatch { record, players, log });
        self.send_where(|viewer| viewer.flow != Flow::Held, || HostMessage::MatchOver { match_id, outcome });
        self.turn_waiting_actions_away();
        let bots = self.viewers.extract_if(.., |viewer| viewer.who.is_bot());
        self.outbox.extend(bots.map(|viewer| (viewer.link, Outgoing::Dismissed)));
        // The replay shows the secret options, so they are of no use to the next match.
        if reveals && !self.settings.secret_keys.is_empty() {
            self.adopt(self.rules.clone(), self.settings.without_secrets(&*self.rules));
        }
        self.fit_members();
        self.rename_clashing_bots();
        self.note_change();
        self.snapshot();
    }
}
