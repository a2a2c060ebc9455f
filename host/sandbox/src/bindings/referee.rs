//! Converts what goes to and comes from a referee.

use parlor_model::{Audience, Body, Event, Fault, MatchTime, Outcome, Seat, Setup, Step};

use super::generated::exports::parlor::game1_0_0::referee as wit;
use super::{body, json};

pub(super) fn setup(setup: &Setup) -> wit::Setup {
    wit::Setup { seats: setup.seats, options: json(&setup.options), seed: setup.seed.0.into(), rewind: setup.rewind }
}

pub(super) fn event(event: &Event) -> wit::Event {
    match event {
        Event::Action { seat, at, body } => {
            wit::Event::Action(wit::Action { seat: seat.0, at: at.0, body: body.as_str().into() })
        }
        Event::Wake => wit::Event::Wake,
        Event::Joined(seat) => wit::Event::Joined(seat.0),
        Event::Away(seat) => wit::Event::Away(seat.0),
        Event::Back(seat) => wit::Event::Back(seat.0),
        Event::Left(seat) => wit::Event::Left(seat.0),
    }
}

pub(super) fn step(step: wit::Step) -> Result<Step, Fault> {
    Ok(Step {
        messages: step.messages.into_iter().map(message).collect::<Result<_, _>>()?,
        refusal: step.refusal,
        wake_at: step.wake_at.map(MatchTime),
        outcome: step.outcome.map(outcome),
        ..Step::default()
    })
}

fn message(message: wit::AddressedMessage) -> Result<(Audience, Body), Fault> {
    let wit::Audience { seats, spectators } = message.to;
    Ok((Audience { seats, spectators }, body("a message", &message.body)?))
}

fn outcome(outcome: wit::Outcome) -> Outcome {
    match outcome {
        wit::Outcome::Ranking(places) => {
            Outcome::Ranking(places.into_iter().map(|place| place.into_iter().map(Seat).collect()).collect())
        }
        wit::Outcome::Void(reason) => Outcome::Void(reason),
    }
}
