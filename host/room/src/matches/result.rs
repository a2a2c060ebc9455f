//! The end of a match: what is stored of it, what its viewers are told, and whom it counts for.

use parlor_model::storage::FinishedMatch;
use parlor_model::{MatchRecord, Outcome, Participant, Scorecard, Seat};
use parlor_protocol::HostMessage;

use super::Match;
use crate::context::Context;
use crate::roster::{Occupant, Roster};
use crate::viewers::StreamState;

impl Match {
    /// Stores the result and tells it. Returns whether the replay shows everything.
    pub(crate) fn finish(&mut self, context: &mut Context, private: bool) -> bool {
        let (Some(outcome), Some(over)) = (self.outcome().cloned(), self.match_over()) else { return false };
        self.swaps.give_up();
        let metadata = &self.metadata;
        let manifest = self.rules().manifest();
        let participant = |occupant: &Occupant| Participant {
            nick: occupant.nick.clone(),
            bot: occupant.who.is_bot(),
            rating: None,
            personal_best: false,
        };
        let reveals = metadata.reveals && manifest.reveals;
        let record = MatchRecord {
            id: metadata.id,
            game: manifest.id.clone(),
            title: manifest.title.clone(),
            players: metadata.occupants.iter().map(participant).collect(),
            outcome,
            scorecard: self.scorecard(),
            ended_at: context.environment.wall_clock(),
            duration: self.duration(),
            rated: self.is_rated(),
            private,
            reveals,
            own_seats: None,
        };
        let players = metadata.occupants.iter().map(|occupant| occupant.who.player()).collect();
        let log = metadata.first_index..context.log.end();
        // Their lists tell those who are away from a correspondence room.
        let absent = if self.is_correspondence() { Vec::new() } else { self.absent_players(context) };
        let excused = Seat::all(metadata.occupants.len()).filter(|&seat| self.is_excused(seat)).collect();
        let quitters = Seat::all(metadata.occupants.len()).filter(|&seat| self.is_taken_over(seat)).collect();
        let scorers = self.scorers();
        context.log.changes.finished.push(FinishedMatch { record, players, absent, excused, quitters, scorers, log });
        context.viewers.send_where(|viewer| viewer.stream != StreamState::AwaitingResume, || over);
        self.refuse_waiting_actions(context);
        context.viewers.dismiss_where(|viewer| viewer.who.is_bot());
        reveals
    }

    pub(super) fn match_over(&self) -> Option<HostMessage> {
        let outcome = self.outcome()?.clone();
        Some(HostMessage::MatchOver { match_id: self.metadata.id, outcome, scorecard: self.scorecard() })
    }

    pub(crate) fn scorecard(&self) -> Scorecard {
        let mut scorecard = self.engine.progress.scorecard();
        // The game knows only that someone has left.
        match self.metadata.days.as_ref().filter(|_| !scorecard.results.is_empty()) {
            Some(days) if days.ran_out => scorecard.reason = Some("Out of time".into()),
            Some(days) if days.was_given_up => _ = scorecard.reason.get_or_insert_with(|| "Resignation".into()),
            _ => {}
        }
        scorecard
    }

    /// In milliseconds, up to its last event.
    pub(crate) fn duration(&self) -> u64 {
        self.engine.progress.now.0
    }

    /// Only a match of several that has a result counts.
    pub(crate) fn count_in_series(&self, roster: &mut Roster) {
        let occupants = &self.metadata.occupants;
        if let (Some(Outcome::Ranking(places)), 2..) = (self.outcome(), occupants.len()) {
            let scorecard = self.scorecard();
            let winners = scorecard.winners(places).into_iter().filter(|&seat| !self.is_taken_over(seat));
            let winners: Vec<_> = winners.map(|seat| occupants[seat.index()].who).collect();
            roster.count_result(&winners, scorecard.is_shared());
        }
    }

    /// The seats whose scores are people's own work under the game's usual rules.
    fn scorers(&self) -> Vec<Seat> {
        let metadata = &self.metadata;
        // A pause is time to think that the game has not counted.
        if metadata.was_paused && self.rules().manifest().real_time {
            return Vec::new();
        }
        // A match that Parlor 1.0.0 began does not say why it is unrated.
        let counts = metadata.counts_scores || !metadata.is_unrated;
        let seats = Seat::all(metadata.occupants.len()).zip(&metadata.occupants).zip(&self.engine.progress.seats);
        let people = seats.filter(|((_, occupant), progress)| !occupant.who.is_bot() && !progress.is_taken_over);
        people.map(|((seat, _), _)| seat).filter(|&seat| counts && !self.is_excused(seat)).collect()
    }
}
