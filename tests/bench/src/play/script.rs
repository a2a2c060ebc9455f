//! Moves at fixed times, which wait for no answer.

use std::iter::Peekable;
use std::rc::Rc;

use parlor_model::{Body, MatchTime, Seat, StampedAction};

use super::Player;

/// A match's actions in order, each with its seat.
pub(super) type Moves = Rc<[(Seat, Body)]>;

pub(super) struct Script {
    rest: Peekable<Box<dyn Iterator<Item = StampedAction>>>,
    due: Option<MatchTime>,
}

impl Script {
    pub(super) fn repeating(body: Body, first: u64, gap: u64) -> Box<dyn Player> {
        Self::cycling(vec![body], first, gap)
    }

    pub(super) fn cycling(bodies: Vec<Body>, first: u64, gap: u64) -> Box<dyn Player> {
        let stamp = move |(index, body): (u64, Body)| StampedAction { at: MatchTime(first + index * gap), body };
        Self::boxed((0..).zip(bodies.into_iter().cycle()).map(stamp))
    }

    /// One seat's share of moves that are `gap` apart.
    pub(super) fn of(moves: &Moves, seat: Seat, first: u64, gap: u64) -> Box<dyn Player> {
        let moves = moves.clone();
        Self::boxed((0..moves.len()).filter_map(move |index| {
            let (mover, body) = &moves[index];
            (*mover == seat).then(|| StampedAction { at: MatchTime(first + index as u64 * gap), body: body.clone() })
        }))
    }

    fn boxed(actions: impl Iterator<Item = StampedAction> + 'static) -> Box<dyn Player> {
        let mut rest = (Box::new(actions) as Box<dyn Iterator<Item = StampedAction>>).peekable();
        Box::new(Self { due: rest.peek().map(|action| action.at), rest })
    }
}

impl Player for Script {
    fn due(&self) -> Option<MatchTime> {
        self.due
    }

    fn act(&mut self, now: MatchTime) -> anyhow::Result<Vec<StampedAction>> {
        let actions = std::iter::from_fn(|| self.rest.next_if(|action| action.at <= now)).collect();
        self.due = self.rest.peek().map(|action| action.at);
        Ok(actions)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_player_makes_every_move_that_it_missed_at_its_own_time() {
        let body = Body::new(r#"{"type":"go"}"#).unwrap();
        let moves: Moves = [0, 1, 0, 1, 0].map(|seat| (Seat(seat), body.clone())).into();
        let mut player = Script::of(&moves, Seat(0), 50, 100);
        let stamps: Vec<_> = player.act(MatchTime(449)).unwrap().iter().map(|action| action.at.0).collect();
        assert_eq!((stamps, player.due()), (vec![50, 250], Some(MatchTime(450))));
    }
}
