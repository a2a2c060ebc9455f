//! Who has really taken part in a match. That decides whether it is rated, who may abort it, and who must be told later
//! how it ended.

use parlor_engine::Transition;
use parlor_model::{Event, MatchTime, Outcome, PlayerId, Seat, limits};
use parlor_protocol::{Error, ErrorCode};

use super::Match;
use crate::context::Context;
use crate::roster::Who;

impl Match {
    pub(crate) fn is_rated(&self) -> bool {
        let occupants = &self.metadata.occupants;
        let is_among_people = !occupants.iter().any(|occupant| occupant.who.is_bot())
            && occupants.iter().any(|occupant| occupant.who != occupants[0].who);
        let counts = match self.outcome() {
            None => true,
            Some(Outcome::Void(_)) => false,
            // A host notices a dead connection only after some seconds, and may have started the match meanwhile.
            Some(Outcome::Ranking(_)) => self.metadata.no_shows.is_empty(),
        };
        counts && !self.metadata.is_unrated && (is_among_people || self.metadata.stays_rated)
    }

    /// None for a seat that has made a move, and for a late joiner, who must not end a match that others have begun.
    pub(crate) fn abort_until(&self, seat: Seat) -> Option<MatchTime> {
        let has_moved = self.engine.progress.counters(Some(seat)).1 > 0;
        (!has_moved && seat.index() < self.metadata.first_seats).then_some(MatchTime(limits::ABORT_MILLIS))
    }

    /// Ends the match without a result, if this player has yet to begin it.
    pub(crate) fn abort(&mut self, context: &mut Context, who: Who) -> Result<(), Error> {
        let seat = self.seat_of(who).ok_or_else(|| ErrorCode::NotSeated.because("you have no seat in this match"))?;
        if self.abort_until(seat).is_none_or(|until| self.time(context.now) >= until) {
            return Err(ErrorCode::NotAllowed.because("it is too late to abort this match, but you can resign"));
        }
        let reason = format!("{} aborted the match", self.metadata.occupants[seat.index()].nick);
        self.void(context, reason);
        Ok(())
    }

    /// It sees each transition that has been applied, live or from the log.
    pub(super) fn note_attendance(&mut self, now: MatchTime, transition: &Transition) {
        match *transition {
            Transition::Event(Event::Away(seat)) => {
                self.metadata.absent.insert(seat);
                if self.abort_until(seat).is_some_and(|until| now < until) {
                    self.metadata.no_shows.insert(seat);
                }
            }
            Transition::Event(Event::Back(seat)) => {
                self.metadata.absent.remove(&seat);
                self.metadata.no_shows.remove(&seat);
            }
            _ => {}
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
