//! Resigning, offers, and taking moves back.

use super::TurnReferee;
use crate::contract::{from_json, to_json};
use crate::turns::requests::{Answer, Aside, Offer};
use crate::turns::visibility::written_for;
use crate::turns::{Departure, Request, Turn, TurnBased};
use crate::{MatchTime, Outcome, Random, Seat};

pub(super) const RESIGNATION: &str = "Resignation";
/// Each move that can be taken back keeps a whole state in the snapshot.
const PAST_MOVES: usize = 32;

impl<T: TurnBased> TurnReferee<T> {
    /// Does what a seat has asked, which has passed the check.
    pub(super) fn grant(&mut self, seat: Seat, aside: Aside, now: MatchTime) {
        match aside {
            Aside::Request(Request::Resign) => {
                self.requests.resigned.insert(seat);
                // A bot takes only a seat that its player has left.
                if self.change(now, |game, turn| game.left(seat, turn)) != Departure::PlayOn {
                    self.outcome = Some(self.forfeit(seat).because(RESIGNATION));
                }
            }
            Aside::Request(Request::Undo) => self.take_back(seat, now),
            Aside::Request(request) => {
                let waiting = Seat::all(self.seats).filter(|&other| other != seat && self.is_playing(other)).collect();
                self.requests.offered.insert(seat);
                self.requests.offer = Some(Offer { request, by: seat, waiting });
            }
            Aside::Answer(Answer::Decline) => self.requests.offer = None,
            Aside::Answer(Answer::Accept) => self.requests.offer.iter_mut().for_each(|it| _ = it.waiting.remove(&seat)),
        }
        match self.requests.offer.take_if(|offer| offer.waiting.is_empty()) {
            Some(Offer { request: Request::Takeback, by, .. }) => self.take_back(by, now),
            Some(_) => {
                let out = Seat::all(self.seats).filter(|&seat| !self.is_playing(seat) || self.bots.contains(&seat));
                self.outcome = Some(Outcome::tie(self.seats).with_last(out.collect()).because("Agreement"));
            }
            None => {}
        }
    }

    fn take_back(&mut self, seat: Seat, now: MatchTime) {
        let Some(last) = self.past.iter().rposition(|(mover, _)| *mover == seat) else { return };
        self.game = self.past.split_off(last).swap_remove(0).1;
        self.requests.offer.take_if(|offer| offer.request == Request::Takeback);
        let mut turn = self.turn(now);
        turn.log(seat, "takes a move back");
        self.keep(turn);
    }

    /// Moves on to the next state, and keeps the present one if the move can be taken back.
    pub(super) fn remember(&mut self, seat: Seat, chosen: T::Move, next: T, turn: &Turn) {
        let before = std::mem::replace(&mut self.game, next);
        let is_wanted = T::REQUESTS.iter().any(|request| matches!(request, Request::Takeback | Request::Undo));
        if !is_wanted || turn.used_chance || !is_foreseeable(&before, &self.game, seat, chosen, turn) {
            return self.past.clear();
        }
        self.past.push((seat, before));
        // What can still be asked for is each seat's last move, and every move of the present turn.
        let turn_start = self.past.iter().rposition(|(mover, _)| *mover != seat).map_or(0, |other| other + 1);
        let last_moves = Seat::all(self.seats).filter_map(|it| self.past.iter().rposition(|(mover, _)| *mover == it));
        let oldest = last_moves.fold(turn_start, usize::min).max(self.past.len().saturating_sub(PAST_MOVES));
        self.past.drain(..oldest);
    }

    /// Who may undo the last move, which is theirs and has not ended their turn.
    pub(super) fn undoer(&self) -> Option<Seat> {
        let &(seat, _) = self.past.last().filter(|_| T::REQUESTS.contains(&Request::Undo))?;
        self.is_awaited(seat).then_some(seat)
    }

    pub(super) fn settle_requests(&mut self) {
        let movers = self.past.iter().map(|&(seat, _)| seat);
        self.requests.may_take_back = movers.filter(|_| T::REQUESTS.contains(&Request::Takeback)).collect();
        self.requests.may_undo = self.undoer();
        self.requests.offer.take_if(|_| self.outcome.is_some());
    }
}

/// Whether a move has taught its player nothing: with what they knew, they could have worked out all that they now see.
fn is_foreseeable<T: TurnBased>(before: &T, after: &T, seat: Seat, chosen: T::Move, turn: &Turn) -> bool {
    let known = |state: &T| {
        let mut state = state.clone();
        state.conceal(Some(seat));
        written_for(Some(seat), || to_json(&state)).0
    };
    let mut trial = Turn::new(turn.now(), Random::from_number(0));
    trial.stamp = turn.stamp;
    let foreseen = trial.after(&from_json::<T>("the state without its secrets", &known(before)), seat, chosen);
    foreseen.is_ok_and(|foreseen| known(&foreseen) == known(after))
}
