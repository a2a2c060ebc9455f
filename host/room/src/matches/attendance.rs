//! Who has really taken part in a match. That decides whether it is rated, who may abort it, and who must be told later
//! how it ended.

use parlor_engine::Transition;
use parlor_model::{Event, MatchTime, Outcome, PlayerId, Presence, Seat, limits};
use parlor_protocol::{Error, ErrorCode};

use super::Match;
use crate::context::Context;
use crate::roster::Who;

impl Match {
    pub(crate) fn is_rated(&self) -> bool {
        let has_bots = self.metadata.occupants.iter().any(|occupant| occupant.who.is_bot());
        !self.metadata.is_unrated
            && !matches!(self.outcome(), Some(Outcome::Void(_)))
            && (!has_bots || self.metadata.stays_rated)
            && self.is_contest()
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
        if !self.metadata.no_shows.contains(&seat) || self.has_moved(seat) {
            return false;
        }
        let presence = self.engine.progress.seats[seat.index()].presence;
        match self.outcome() {
            // A win stands, or one could dodge a loss by resigning before the other's first move.
            Some(Outcome::Ranking(places)) if presence == Presence::Here => {
                !(places.len() > 1 && places[0].contains(&seat))
            }
            Some(_) => true,
            None => presence == Presence::Left,
        }
    }

    fn has_moved(&self, seat: Seat) -> bool {
        self.engine.progress.counters(Some(seat)).1 > 0
    }

    /// None for a seat that has made a move, and for a late joiner, who must not end a match that others have begun.
    pub(crate) fn abort_until(&self, seat: Seat) -> Option<MatchTime> {
        (!self.has_moved(seat) && seat.index() < self.metadata.first_seats).then_some(MatchTime(limits::ABORT_MILLIS))
    }

    /// For a player who has yet to begin. It ends the match without a result, unless the others can play on.
    pub(crate) fn abort(&mut self, context: &mut Context, who: Who) -> Result<(), Error> {
        let seat = self.seat_of(who).ok_or_else(|| ErrorCode::NotSeated.because("you have no seat in this match"))?;
        if self.abort_until(seat).is_none_or(|until| self.time(context.now) >= until) {
            return Err(ErrorCode::NotAllowed.because("it is too late to abort this match, but you can resign"));
        }
        let others = Seat::all(self.metadata.occupants.len()).filter(|&other| other != seat && !self.is_excused(other));
        let can_play_on = others.count() >= self.rules().manifest().min_seats.into()
            && self.contestants().filter(|&other| other != seat).count() > 1;
        if can_play_on {
            self.leave(context, who);
        } else {
            let reason = format!("{} aborted the match", self.metadata.occupants[seat.index()].nick);
            self.void(context, reason);
        }
        Ok(())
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
        {
            self.metadata.no_shows.insert(seat);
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
