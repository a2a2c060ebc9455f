//! Who has really taken part in a match. That decides whether it is rated, who may abort it, and who must be told later
//! how it ended.

use std::collections::BTreeSet;

use parlor_engine::Transition;
use parlor_model::{Event, MatchTime, Outcome, PlayerId, Presence, Seat, limits};
use parlor_protocol::{Error, ErrorCode, Stake};

use super::Match;
use crate::context::{Context, Effect};
use crate::erasure::ABORTED;
use crate::log::MatchMetadata;
use crate::roster::Who;

/// How it stood before a transition.
pub(super) struct Attendance {
    no_shows: usize,
    excused: BTreeSet<Seat>,
}

impl Match {
    pub(crate) fn is_rated(&self) -> bool {
        self.is_ratable() && self.is_contest()
    }

    /// Those whose rating is at stake.
    pub(crate) fn rated_players(&self) -> Vec<PlayerId> {
        let players = self.contestants().filter_map(|seat| self.metadata.occupants[seat.index()].who.player());
        if self.is_rated() { players.collect() } else { Vec::new() }
    }

    /// Whether it is rated if enough people take part.
    fn is_ratable(&self) -> bool {
        let has_bots = self.metadata.occupants.iter().any(|occupant| occupant.who.is_bot());
        !self.metadata.is_unrated
            && !matches!(self.outcome(), Some(Outcome::Void(_)))
            && (!has_bots || self.metadata.stays_rated)
    }

    /// Whether people have played against each other, and not only together.
    fn is_contest(&self) -> bool {
        let (scorecard, mut contestants) = (self.scorecard(), self.contestants());
        let Some(first) = contestants.next() else { return false };
        !scorecard.is_shared() && contestants.any(|other| scorecard.are_opponents(first, other))
    }

    /// The first seat of each person whom the result counts for.
    fn contestants(&self) -> impl Iterator<Item = Seat> {
        let occupants = &self.metadata.occupants;
        Seat::all(occupants.len()).filter(move |&seat| {
            let who = occupants[seat.index()].who;
            !who.is_bot() && !occupants[..seat.index()].iter().any(|it| it.who == who) && !self.is_excused(seat)
        })
    }

    /// Whether this seat's player never took part, so that the others are rated without them.
    pub(super) fn is_excused(&self, seat: Seat) -> bool {
        self.metadata.excused.contains(&seat)
    }

    /// None for someone who has had no seat in it.
    pub(crate) fn stake(&self, who: Who) -> Option<Stake> {
        let own = Seat(self.metadata.occupants.iter().position(|occupant| occupant.who == who)? as u8);
        let is_in_doubt = |seat: Seat| self.is_running() && self.metadata.no_shows.contains(&seat);
        Some(if !self.is_rated() || self.is_excused(own) {
            Stake::Unrated
        } else if is_in_doubt(own) {
            Stake::AfterMove
        } else if self.contestants().all(|seat| seat == own || is_in_doubt(seat)) {
            Stake::IfOpposed
        } else {
            Stake::Rated
        })
    }

    fn has_moved(&self, seat: Seat) -> bool {
        self.engine.progress.counters(Some(seat)).1 > 0
    }

    /// None for a seat that has made a move or is committed, and for a late joiner, who must not end a match that others
    /// have begun.
    pub(crate) fn abort_until(&self, seat: Seat) -> Option<MatchTime> {
        let MatchMetadata { first_seats, committed, days, .. } = &self.metadata;
        let may_abort = !self.has_moved(seat) && seat.index() < *first_seats && !committed.contains(&seat);
        // Over days, each seat may have had to wait for all the others.
        let window = days.as_ref().map_or(limits::ABORT_MILLIS, |days| days.millis() * *first_seats as u64);
        may_abort.then_some(MatchTime(window))
    }

    /// For a player who has yet to begin. It ends the match without a result, unless the others can play on.
    pub(crate) fn abort(&mut self, context: &mut Context, who: Who) -> Result<(), Error> {
        let seat = self.seat_of(who).ok_or_else(|| ErrorCode::NotSeated.because("you have no seat in this match"))?;
        if self.metadata.committed.contains(&seat) {
            let text = "you have aborted or missed too many rated matches of late, but you can resign";
            return Err(ErrorCode::NotAllowed.because(text));
        }
        if self.abort_until(seat).is_none_or(|until| self.time(context.now) >= until) {
            return Err(ErrorCode::NotAllowed.because("it is too late to abort this match, but you can resign"));
        }
        if self.can_play_on_without(seat) {
            self.leave(context, who);
        } else {
            if let Some(player) = who.player().filter(|_| self.is_rated()) {
                context.environment.count_abort(player);
            }
            let reason = format!("{}{ABORTED}", self.metadata.occupants[seat.index()].nick);
            self.void(context, reason);
        }
        Ok(())
    }

    fn can_play_on_without(&self, seat: Seat) -> bool {
        let others = Seat::all(self.metadata.occupants.len()).filter(|&other| other != seat && !self.is_excused(other));
        others.count() >= self.rules().manifest().min_seats.into()
            && self.contestants().filter(|&other| other != seat).count() > 1
    }

    /// Has the others rated without this player. If they leave and the others cannot play on, there is no result.
    pub(crate) fn excuse(&mut self, context: &mut Context, who: Who, leaves: bool) {
        let Some(seat) = self.seat_of(who).filter(|_| self.is_rated()) else { return };
        if leaves && !self.can_play_on_without(seat) {
            return self.void(context, "the host has had to disconnect a player".into());
        }
        self.metadata.no_shows.remove(&seat);
        self.metadata.excused.insert(seat);
        context.effects.push(Effect::Changed);
    }

    /// It sees each transition that has been applied, live or from the log.
    pub(super) fn note_attendance(&mut self, now: MatchTime, transition: &Transition) {
        match *transition {
            Transition::Event(Event::Away(seat)) => _ = self.metadata.absent.insert(seat),
            Transition::Event(Event::Back(seat)) => _ = self.metadata.absent.remove(&seat),
            _ => {}
        }
        // A host notices a dead connection only after some seconds, and a request to leave can cross the start.
        if let Transition::Event(Event::Away(seat) | Event::Left(seat)) = *transition
            && self.abort_until(seat).is_some_and(|until| now < until)
            && !self.is_excused(seat)
        {
            self.metadata.no_shows.insert(seat);
        }
        for seat in self.metadata.no_shows.clone() {
            if let Some(took_part) = self.took_part(seat, now, transition) {
                self.metadata.no_shows.remove(&seat);
                self.metadata.excused.extend((!took_part).then_some(seat));
            }
        }
    }

    /// Settles the doubt about someone who may have missed the start, if this transition does.
    fn took_part(&self, seat: Seat, now: MatchTime, transition: &Transition) -> Option<bool> {
        let presence = self.engine.progress.seats[seat.index()].presence;
        // They are not to be rated for a match that is half over, just because they touch a key.
        let is_back_late = *transition == Transition::Event(Event::Back(seat)) && now.0 >= limits::ABORT_MILLIS;
        match self.outcome() {
            _ if self.has_moved(seat) => Some(true),
            // A win stands, or one could dodge a loss by resigning before the other's first move.
            Some(Outcome::Ranking(places)) if presence == Presence::Here => {
                Some(places.len() > 1 && places[0].contains(&seat))
            }
            Some(_) => Some(false),
            None => (presence == Presence::Left || is_back_late).then_some(false),
        }
    }

    pub(super) fn attendance(&self) -> Attendance {
        Attendance { no_shows: self.metadata.no_shows.len(), excused: self.metadata.excused.clone() }
    }

    /// Acts on what a live transition has changed. To be excused counts as an abort, since it dodges a bad deal as well.
    pub(super) fn follow_attendance(&self, context: &mut Context, before: &Attendance) {
        let MatchMetadata { no_shows, excused, occupants, .. } = &self.metadata;
        if no_shows.len() == before.no_shows && *excused == before.excused {
            return;
        }
        context.effects.push(Effect::Changed);
        let people = occupants.iter().filter(|occupant| !occupant.who.is_bot()).count();
        if self.is_ratable() && people > before.excused.len() + 1 {
            let players = excused.difference(&before.excused).filter_map(|seat| occupants[seat.index()].who.player());
            players.for_each(|player| context.environment.count_abort(player));
        }
    }

    /// The players who cannot hear of the end now, though they never chose to leave.
    pub(super) fn absent_players(&self, context: &Context) -> Vec<PlayerId> {
        let given_up = self.metadata.absent.iter().map(|seat| self.metadata.occupants[seat.index()].who);
        let expected = self.seats().map(|(_, who, _)| who).chain(given_up);
        let mut absent: Vec<_> =
            expected.filter(|&who| context.viewers.get(who).is_none()).filter_map(Who::player).collect();
        absent.sort_unstable();
        absent.dedup();
        absent
    }
}
