//! The referee of Fireflies.

use std::collections::BTreeSet;

use parlor_sdk::{MatchTime, Outcome, Referee, Refusal, Seat, Setup, Step};
use serde::{Deserialize, Serialize};

use crate::rules::{END, Meadow, Swing};
use crate::{Action, Fireflies, Message};

#[derive(Serialize, Deserialize)]
pub struct FirefliesReferee {
    meadow: Meadow,
    gone: BTreeSet<Seat>,
    rewind: u64,
    winners: Option<Vec<Seat>>,
}

impl Referee<Fireflies> for FirefliesReferee {
    fn start(mut setup: Setup<Fireflies>, step: &mut Step<Fireflies>) -> Self {
        let meadow = Meadow::new(setup.seats, &mut setup.random);
        step.broadcast(&Message::Meadow(meadow.clone()));
        Self { meadow, gone: BTreeSet::new(), rewind: setup.rewind, winners: None }
    }

    fn act(&mut self, seat: Seat, action: Action, at: MatchTime, step: &mut Step<Fireflies>) -> Result<(), Refusal> {
        let Action::Swing(place) = action;
        let swing = Swing { seat, place, at };
        self.meadow.check(swing)?;
        self.meadow.swing(swing);
        step.broadcast(&Message::Swing(swing));
        Ok(())
    }

    fn wake_at(&self) -> Option<MatchTime> {
        self.winners.is_none().then_some(END + self.rewind)
    }

    fn wake(&mut self, step: &mut Step<Fireflies>) {
        let seats = Seat::all(self.meadow.swings.len());
        let merit = |seat| (!self.gone.contains(&seat), self.meadow.score(seat));
        let best = seats.clone().map(merit).max();
        let winners: Vec<Seat> = seats.clone().filter(|&seat| Some(merit(seat)) == best).collect();
        step.broadcast(&Message::Over { winners: winners.clone() });
        step.finish(Outcome::by_score(seats.map(merit)));
        self.winners = Some(winners);
    }

    fn left(&mut self, seat: Seat, _step: &mut Step<Fireflies>) {
        self.gone.insert(seat);
    }

    fn catch_up(&self, _viewer: Option<Seat>, _now: MatchTime) -> Vec<Message> {
        let over = self.winners.clone().map(|winners| Message::Over { winners });
        [Message::Meadow(self.meadow.clone())].into_iter().chain(over).collect()
    }
}
