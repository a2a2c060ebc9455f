//! The referee, and its bad answers.

use std::cell::RefCell;

use serde_json::{Value, json};

use crate::bindings::exports::parlor::game::referee::{
    Action, AddressedMessage, Audience, Event, Guest, Outcome, Setup, Step,
};
use crate::mischief::parse;
use crate::{Hostile, mischief};

const KIB: usize = 1024;

thread_local! {
    /// The room's options, with `seats`, `count` and `wake_at` added.
    static STATE: RefCell<Value> = RefCell::default();
}

impl Guest for Hostile {
    fn check_options(options: String) -> Result<(), String> {
        unless_declined(mischief::at("check_options", &parse(options))).map(drop)
    }

    fn start(setup: Setup) -> Result<Step, String> {
        let mut state = parse(setup.options);
        (state["seats"], state["count"]) = (setup.seats.into(), 0.into());
        let how = unless_declined(mischief::at("start", &state))?;
        let step = announce(&mut state, 0);
        let step = spoil(step, &how, &mut state, 0);
        STATE.set(state);
        Ok(step)
    }

    fn handle(now: u64, event: Event) -> Step {
        STATE.with_borrow_mut(|state| {
            let (how, step) = match event {
                Event::Action(action) => act(state, &action, now),
                Event::Wake if state["restless"] == true => ("wakes".into(), sending([])),
                Event::Wake => {
                    state["wake_at"] = Value::Null;
                    (mischief::at("wake", state), sending([]))
                }
                _ => (mischief::at("presence", state), sending([])),
            };
            spoil(step, &how, state, now)
        })
    }

    fn snapshot() -> Vec<u8> {
        STATE.with_borrow_mut(|state| {
            let how = mischief::at("snapshot", state);
            if how == "mutate" {
                count_one(state);
            }
            mischief::bodies(&how, 4096 * KIB).pop().unwrap_or_else(|| state.to_string()).into_bytes()
        })
    }

    fn restore(snapshot: Vec<u8>) -> Result<Option<u64>, String> {
        let mut state: Value = serde_json::from_slice(&snapshot).map_err(|error| error.to_string())?;
        if unless_declined(mischief::at("restore", &state))? == "forget" {
            state["count"] = 0.into();
        }
        let wake_at = state["wake_at"].as_u64();
        STATE.set(state);
        Ok(wake_at)
    }

    fn catch_up(_: Option<u8>, _: u64) -> Vec<String> {
        STATE.with_borrow_mut(|state| {
            let how = mischief::at("catch_up", state);
            let mut message = summary(state);
            match how.as_str() {
                "forget" => message["count"] = 0.into(),
                "mutate" => count_one(state),
                "flood" => return vec![json!({ "type": "say" }).to_string(); 10_001],
                _ => {}
            }
            [message.to_string()].into_iter().chain(mischief::bodies(&how, 1024 * KIB)).collect()
        })
    }
}

/// Returns the misbehaviour that is left to do, and the step.
fn act(state: &mut Value, action: &Action, now: u64) -> (String, Step) {
    let mut body: Value = serde_json::from_str(&action.body).unwrap_or_default();
    match body["type"].as_str().unwrap_or_default() {
        "say" => {
            count_one(state);
            (body["seat"], body["count"]) = (action.seat.into(), state["count"].clone());
            let outcome = (state["count"] == state["length"]).then(|| victory(state, action.seat));
            (mischief::at("say", state), Step { outcome, ..sending([body.to_string()]) })
        }
        "end" => (String::new(), Step { outcome: Some(victory(state, action.seat)), ..sending([]) }),
        "misbehave" if body["part"].is_null() => (mischief::now(&body), sending([])),
        "misbehave" => {
            (state["part"], state["how"]) = (body["part"].take(), body["how"].take());
            (String::new(), announce(state, now))
        }
        _ => (mischief::at("junk", state), Step { refusal: Some("That is no action here.".into()), ..sending([]) }),
    }
}

fn announce(state: &mut Value, now: u64) -> Step {
    state["wake_at"] = (state["part"] == "wake").then_some(now + 1000).into();
    sending([summary(state).to_string()])
}

fn spoil(mut step: Step, how: &str, state: &mut Value, now: u64) -> Step {
    step.messages.extend(sending(mischief::bodies(how, 256 * KIB)).messages);
    match how {
        "wakes" => (state["restless"], state["wake_at"]) = (true.into(), now.into()),
        "ranking" => step.outcome = Some(Outcome::Ranking(vec![vec![0], vec![0]])),
        "stranger" => step.outcome = Some(Outcome::Ranking(vec![(0..60).collect()])),
        _ => {}
    }
    Step { wake_at: state["wake_at"].as_u64(), ..step }
}

fn sending(bodies: impl IntoIterator<Item = String>) -> Step {
    let to = Audience { seats: u64::MAX, spectators: true };
    let messages = bodies.into_iter().map(|body| AddressedMessage { to, body }).collect();
    Step { messages, refusal: None, wake_at: None, outcome: None }
}

fn summary(state: &Value) -> Value {
    json!({ "type": "state", "count": state["count"], "part": state["part"], "how": state["how"] })
}

fn count_one(state: &mut Value) {
    state["count"] = (state["count"].as_u64().unwrap_or(0) + 1).into();
}

fn victory(state: &Value, winner: u8) -> Outcome {
    let others: Vec<u8> = (0..state["seats"].as_u64().unwrap_or(0) as u8).filter(|&seat| seat != winner).collect();
    Outcome::Ranking([vec![winner], others].into_iter().filter(|place| !place.is_empty()).collect())
}

fn unless_declined(how: String) -> Result<String, String> {
    if how == "decline" { Err("planted refusal".into()) } else { Ok(how) }
}
