//! A game's referee, run natively for the engine. Where a host would give a strike, it panics.

use parlor_engine::EventHandler;
use parlor_model::{
    Audience, Body, Event, Fault, MatchTime, Outcome, Results, Seat, SeatResult, SeatStatus, Step, limits,
};

use crate::Game;
use crate::contract::bindings::exports::parlor::game1_0_0::referee as wit;
use crate::glue::RunningReferee;

pub(super) struct NativeReferee<G: Game> {
    pub(super) running: RunningReferee<G>,
    pub(super) restores_at_every_event: bool,
}

impl<G: Game> NativeReferee<G> {
    pub(super) fn snapshot(&self) -> Vec<u8> {
        let snapshot = self.running.snapshot();
        check_limit("the snapshot has", snapshot.len(), "bytes", "SNAPSHOT_BYTES", limits::SNAPSHOT_BYTES);
        snapshot
    }

    pub(super) fn catch_up(&self, viewer: Option<u8>, now: u64) -> Vec<Body> {
        let messages = self.running.catch_up(viewer, now);
        let bytes = messages.iter().map(String::len).sum();
        check_limit("the catch-up has", messages.len(), "messages", "CATCH_UP_MESSAGES", limits::CATCH_UP_MESSAGES);
        check_limit("the catch-up has", bytes, "bytes", "CATCH_UP_BYTES", limits::CATCH_UP_BYTES);
        messages.iter().map(|json| body("a message", json)).collect()
    }
}

impl<G: Game> EventHandler for NativeReferee<G> {
    fn handle(
        &mut self,
        now: MatchTime,
        event: &Event,
        check: impl Fn(&Step) -> Result<(), Fault>,
    ) -> Result<Step, Fault> {
        if self.restores_at_every_event {
            let restored = RunningReferee::restore(&self.snapshot())
                .unwrap_or_else(|problem| panic!("the referee cannot restore its own snapshot: {problem}"));
            assert_eq!(restored.wake_at(), self.running.wake_at(), "the restored referee asks for another wake-up");
            self.running = restored;
        }
        let event = match event {
            Event::Action { seat, at, body } => {
                wit::Event::Action(wit::Action { seat: seat.0, at: at.0, body: body.as_str().into() })
            }
            Event::Wake => wit::Event::Wake,
            Event::Joined(seat) => wit::Event::Joined(seat.0),
            Event::Away(seat) => wit::Event::Away(seat.0),
            Event::Back(seat) => wit::Event::Back(seat.0),
            Event::Left(seat) => wit::Event::Left(seat.0),
        };
        let step = self.running.handle(now.0, event);
        let step = checked_step(&self.running, step);
        check(&step).map(|()| step)
    }
}

pub(super) fn checked_step<G: Game>(running: &RunningReferee<G>, step: wit::Step) -> Step {
    let wit::Step { messages, refusal, wake_at, outcome } = step;
    let bytes = messages.iter().map(|message| message.body.len()).sum();
    check_limit("one event caused", messages.len(), "messages", "STEP_MESSAGES", limits::STEP_MESSAGES);
    check_limit("one event caused", bytes, "bytes of messages", "STEP_BYTES", limits::STEP_BYTES);
    let messages = messages.iter().map(|message| {
        (Audience { seats: message.to.seats, spectators: message.to.spectators }, body("a message", &message.body))
    });
    let outcome = outcome.map(|outcome| match outcome {
        wit::Outcome::Ranking(places) => {
            Outcome::Ranking(places.into_iter().map(|place| place.into_iter().map(Seat).collect()).collect())
        }
        wit::Outcome::Void(reason) => Outcome::Void(reason),
    });
    let status = running.status();
    let status = SeatStatus { awaiting: status.awaiting, bots: status.bots };
    // The engine checks only that the results have each seat.
    let results = running.outcome.as_ref().map(|_| running.results().seats.len());
    let results =
        results.map(|seats| Results { seats: vec![SeatResult::default(); seats], ..Results::default() }.into());
    Step { messages: messages.collect(), refusal, wake_at: wake_at.map(MatchTime), outcome, status, results }
}

pub(super) fn body(what: &str, json: &str) -> Body {
    Body::new(json).unwrap_or_else(|error| panic!("{what} is malformed: {error}, unlike {json}"))
}

pub(super) fn check_limit(subject: &str, amount: usize, unit: &str, name: &str, most: usize) {
    assert!(amount <= most, "{subject} {amount} {unit}, and a host's {name} allows {most}");
}
