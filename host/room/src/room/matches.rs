//! How a match starts, pauses and ends.

use parlor_model::{
    Allowance, Event, HostTime, MatchId, MatchRecord, Outcome, Participant, Presence, Seat, Seed, Setup, limits,
};
use parlor_protocol::{Error, HostMessage};
use parlor_store::FinishedMatch;

use super::{Flow, Match, Room, Viewer};
use crate::Outgoing;
use crate::log::{Entry, Facts, MatchClock, Start, Turn};
use crate::play::Play;
use crate::roster::Occupant;
use crate::settings::unfit;

impl Match {
    pub(super) fn is_rated(&self) -> bool {
        let occupants = &self.facts.occupants;
        let seated_twice =
            |(index, one): (usize, &Occupant)| occupants[..index].iter().any(|other| other.who == one.who);
        !self.facts.practice
            && occupants.len() > 1
            && !occupants.iter().any(|occupant| occupant.who.is_bot())
            && !occupants.iter().enumerate().any(seated_twice)
            && !matches!(self.play.progress.outcome, Some(Outcome::Void(_)))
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
        let play = Play::start(self.rules.clone(), &setup, Allowance::Live)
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
        };
        let start = Start { facts: facts.clone(), hash: self.rules.hash(), setup };
        let current = Match::new(facts, play, self.journal.push(&Entry::Started(Box::new(start))));
        let match_id = current.facts.id;
        self.current = Some(current);
        self.hire_bots();
        for viewer in &mut self.viewers {
            viewer.seat = self.current.as_ref().and_then(|current| current.seat_of(viewer.who));
            viewer.flow = if viewer.flow == Flow::Held && !viewer.who.is_bot() { Flow::Overtaken } else { Flow::Live };
        }
        self.announce();
        self.send_where(|_| true, || HostMessage::MatchStarted { match_id });
        self.conclude_turn(None);
        Ok(())
    }

    /// Gives each bot in the running match that has no link one. They do not stream yet.
    pub(super) fn hire_bots(&mut self) {
        let Some(running) = self.current.as_ref().filter(|current| current.play.is_running()) else { return };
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
        running.facts.occupants.push(occupant.clone());
        for viewer in self.viewers.iter_mut().filter(|viewer| viewer.who == occupant.who) {
            (viewer.seat, viewer.flow) = (Some(seat), Flow::Behind);
        }
        self.run_own_event(Event::Joined(seat));
        self.bring_bots_in();
    }

    /// Stops the clock of a real-time match whose players were here when the host lost it.
    pub(super) fn pause_for_recovery(&mut self) {
        let (now, grace) = (self.now, self.environment.policy().recovery_grace);
        let awaits = self.awaits_a_player();
        let Some(running) = self.running_mut() else { return };
        running.pause_ends = now + grace;
        if awaits && running.play.driver.rules.manifest().real_time {
            let clock = MatchClock { paused_at: Some(running.time(now)), ..running.facts.clock };
            self.set_clock(clock);
        }
    }

    pub(super) fn end_pause(&mut self) -> bool {
        let Some(paused_at) = self.running().and_then(|running| running.facts.clock.paused_at) else { return false };
        let (now, awaits, breather) = (self.now, self.awaits_a_player(), self.environment.policy().breather);
        let Some(running) = self.running_mut() else { return false };
        if !awaits {
            running.pause_ends = running.pause_ends.min(now + breather);
        }
        let over = running.pause_ends <= now;
        if over {
            self.set_clock(MatchClock { origin: now - paused_at.0, paused_at: None });
        }
        over
    }

    fn awaits_a_player(&self) -> bool {
        self.running().is_some_and(|running| {
            let hash = running.play.progress.hash;
            let ready = |who| self.viewers.iter().any(|viewer| viewer.who == who && !viewer.lacks(hash));
            let mut expected =
                running.seats().filter(|(_, who, presence)| *presence == Presence::Here && !who.is_bot());
            expected.any(|(_, who, _)| self.roster.member(who).is_some() && !ready(who))
        })
    }

    fn set_clock(&mut self, clock: MatchClock) {
        self.journal.push(&Entry::Clock(clock));
        if let Some(current) = &mut self.current {
            current.facts.clock = clock;
        }
        self.note_change();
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
        let (facts, manifest) = (&current.facts, current.play.driver.rules.manifest());
        let participant = |occupant: &Occupant| Participant { nick: occupant.nick.clone(), bot: occupant.who.is_bot() };
        let record = MatchRecord {
            id: facts.id,
            game: manifest.id.clone(),
            title: manifest.title.clone(),
            players: facts.occupants.iter().map(participant).collect(),
            outcome: outcome.clone(),
            ended_at: self.environment.wall_clock(),
            duration: current.play.progress.now.0,
            rated: current.is_rated(),
            private: self.settings.private,
            reveals: facts.reveals && manifest.reveals,
        };
        let players = facts.occupants.iter().map(|occupant| occupant.who.player()).collect();
        let (match_id, log) = (facts.id, facts.first_index..self.journal.end());
        self.journal.changes.finished.push(FinishedMatch { record, players, log });
        self.send_where(|viewer| viewer.flow != Flow::Held, || HostMessage::MatchOver { match_id, outcome });
        self.turn_waiting_actions_away();
        let bots = self.viewers.extract_if(.., |viewer| viewer.who.is_bot());
        self.outbox.extend(bots.map(|viewer| (viewer.link, Outgoing::Dismissed)));
        self.fit_members();
        self.note_change();
        self.snapshot();
    }
}
