//! Resigning, offers, and taking moves back.

use serde::{Deserialize, Serialize};

use super::TurnReferee;
use crate::contract::{from_json, to_json};
use crate::turns::clocks::Clocks;
use crate::turns::requests::{Answer, Aside, Offer};
use crate::turns::visibility::written_for;
use crate::turns::{Departure, Request, Turn, TurnBased};
use crate::{MatchTime, Outcome, Random, Refusal, Seat};

pub(super) const RESIGNATION: &str = "Resignation";
/// Each move that can be taken back keeps a whole state in the snapshot.
const PAST_MOVES: usize = 32;

/// A move that can be taken back.
#[derive(Serialize, Deserialize)]
pub(super) struct Past<T> {
    mover: Seat,
    /// The state before it.
    game: T,
    /// They are stopped at its stamp, so that the thinking stays spent and the increment is not kept.
    clocks: Option<Clocks>,
}

impl<T: TurnBased> TurnReferee<T> {
    /// A state whose own deadline has passed cannot come back, since its mover would be out of time at once.
    pub(super) fn check_request(&self, seat: Seat, aside: Aside, now: MatchTime) -> Result<(), Refusal> {
        self.requests.check(seat, aside)?;
        let asker = match aside {
            Aside::Request { kind: Request::Undo | Request::Takeback } => Some(seat),
            Aside::Answer { kind: Answer::Accept, offer: Request::Takeback } => {
                self.requests.offer.as_ref().map(|it| it.by)
            }
            _ => None,
        };
        let deadline = self.past.iter().rfind(|past| Some(past.mover) == asker).and_then(|past| past.game.deadline());
        if deadline.is_some_and(|deadline| deadline <= now) && !self.is_correspondence {
            return Err("It is too late to take that move back.".into());
        }
        Ok(())
    }

    /// Does what a seat has asked, which has passed the check.
    pub(super) fn grant(&mut self, seat: Seat, aside: Aside, now: MatchTime) {
        match aside {
            Aside::Request { kind: Request::Resign } => {
                self.requests.resigned.insert(seat);
                // A bot takes only a seat that its player has left.
                if self.change(now, |game, turn| game.left(seat, turn)) != Departure::PlayOn {
                    self.outcome = Some(self.forfeit(&[seat]).because_by_default(RESIGNATION));
                }
            }
            Aside::Request { kind: Request::Undo } => _ = self.take_back(seat, now),
            Aside::Request { kind: request } => {
                let waiting = Seat::all(self.seats).filter(|&other| other != seat && self.is_playing(other)).collect();
                self.requests.offered.insert(seat);
                self.requests.offer = Some(Offer { request, by: seat, waiting });
            }
            Aside::Answer { kind: Answer::Decline, .. } => self.requests.offer = None,
            Aside::Answer { kind: Answer::Accept, .. } => {
                self.requests.offer.iter_mut().for_each(|it| _ = it.waiting.remove(&seat))
            }
        }
        match self.requests.offer.take_if(|offer| offer.waiting.is_empty()) {
            Some(Offer { request: Request::Takeback, by, .. }) => self.clocks = self.take_back(by, now),
            Some(_) => {
                let out = Seat::all(self.seats).filter(|&seat| !self.is_playing(seat) || self.bots.contains(&seat));
                self.outcome = Some(Outcome::tie(self.seats).with_last(out.collect()).because("Agreement"));
            }
            None => {}
        }
    }

    /// Returns the clocks as they were.
    fn take_back(&mut self, seat: Seat, now: MatchTime) -> Option<Clocks> {
        let last = self.past.iter().rposition(|past| past.mover == seat).expect("the request has been checked");
        let past = self.past.split_off(last).swap_remove(0);
        self.game = past.game;
        self.requests.offer.take_if(|offer| offer.request == Request::Takeback);
        let mut turn = self.turn(now);
        turn.log(seat, "takes a move back");
        self.keep(turn);
        past.clocks
    }

    /// Moves on to the next state, and keeps the present one if the move can be taken back.
    pub(super) fn remember(&mut self, seat: Seat, chosen: T::Move, next: T, turn: &Turn) {
        let before = std::mem::replace(&mut self.game, next);
        let is_wanted = T::REQUESTS.iter().any(|request| matches!(request, Request::Takeback | Request::Undo));
        if !is_wanted
            || turn.used_chance
            || turn.time_control.is_some()
            || !is_foreseeable(&before, &self.game, seat, chosen, turn)
        {
            return self.past.clear();
        }
        let mut clocks = self.clocks.clone();
        clocks.iter_mut().for_each(|clocks| clocks.run(turn.stamp, Seat::all(self.seats).map(|_| false)));
        self.past.push(Past { mover: seat, game: before, clocks });
        // What can still be asked for is each seat's last move, and every move of the present turn.
        let turn_start = self.past.iter().rposition(|past| past.mover != seat).map_or(0, |other| other + 1);
        let last_moves = Seat::all(self.seats).filter_map(|it| self.past.iter().rposition(|past| past.mover == it));
        let oldest = last_moves.fold(turn_start, usize::min).max(self.past.len().saturating_sub(PAST_MOVES));
        self.past.drain(..oldest);
    }

    /// Who may undo the last move, which is theirs and has not ended their turn.
    pub(super) fn undoer(&self) -> Option<Seat> {
        let seat = self.past.last().filter(|_| T::REQUESTS.contains(&Request::Undo))?.mover;
        self.is_awaited(seat).then_some(seat)
    }

    pub(super) fn settle_requests(&mut self) {
        let movers = self.past.iter().map(|past| past.mover);
        self.requests.may_take_back = movers.filter(|_| T::REQUESTS.contains(&Request::Takeback)).collect();
        self.requests.may_undo = self.undoer();
        let can_stand =
            |offer: &Offer| offer.request == Request::Draw || self.requests.may_take_back.contains(&offer.by);
        self.requests.offer = self.requests.offer.take().filter(|offer| self.outcome.is_none() && can_stand(offer));
    }
}

/// Whether a move has taught its player nothing: with what they knew, they could have worked out all that they now see.
fn is_foreseeable<T: TurnBased>(before: &T, after: &T, seat: Seat, chosen: T::Move, turn: &Turn) -> bool {
    let known = |state: &T| {
        let mut state = state.clone();
        state.conceal(Some(seat));
        written_for(Some(seat), || to_json(&state)).0
    };
    let mut trial = Turn::logged(turn.now(), Random::from_number(0));
    trial.stamp = turn.stamp;
    let foreseen = trial.after(&from_json::<T>("the state without its secrets", &known(before)), seat, chosen);
    let read = |turn: &Turn| turn.log.iter().flatten().map(|entry| entry.read_by(Some(seat))).collect::<Vec<_>>();
    foreseen.is_ok_and(|foreseen| known(&foreseen) == known(after)) && read(&trial) == read(turn)
}
