//! Sends each action to everyone. `parlor-test-modules` documents its versions.

use parlor_sdk::serde_json::value::{RawValue, to_raw_value};
use parlor_sdk::serde_json::{Value, json};
use parlor_sdk::view::{Input, View, button, column, text};
use parlor_sdk::*;
use serde::{Deserialize, Serialize};

const VERSION: u32 = if cfg!(feature = "second") { 2 } else { 1 };
const CANNOT_RESTORE: bool = cfg!(feature = "cannot-restore");
const TRAPS: bool = cfg!(feature = "traps");
const COUNTS_TWICE: bool = cfg!(feature = "counts-twice");

pub struct Relay;

/// A `state`, or a `relayed` with the seat and the action. serde cannot read raw JSON inside a tagged enum.
#[derive(Clone, Serialize, Deserialize)]
pub struct Message {
    #[serde(rename = "type")]
    kind: Kind,
    version: u32,
    count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<Action>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    State,
    Relayed,
}

/// It is passed on as it came, as a bare relay would.
type Action = Box<RawValue>;

#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    #[cfg_attr(feature = "second", serde(rename = "relayed"))]
    count: u64,
}

impl Tally {
    fn state(&self) -> Message {
        Message { kind: Kind::State, version: VERSION, count: self.count, seat: None, action: None }
    }
}

impl Game for Relay {
    type Action = Action;
    type Message = Message;
    type Options = Nothing;
    type Settings = Nothing;
    type Referee = Tally;
    type Screen = Tally;
    type Bot = NoBot;

    fn manifest() -> Manifest {
        let patch = u8::from(CANNOT_RESTORE) + 2 * u8::from(TRAPS) + 3 * u8::from(COUNTS_TWICE);
        Manifest::new("relay", &format!("{VERSION}.0.{patch}"), "Relay")
            .seats(2, 2)
            .reveals_in_replays()
            .translation("de", &[("Relay", "Staffel")])
    }
}

impl Referee<Relay> for Tally {
    const STATE_VERSION: u32 = VERSION + CANNOT_RESTORE as u32;

    fn start(_: Setup<Relay>, _: &mut Step<Relay>) -> Self {
        Self::default()
    }

    fn act(&mut self, seat: Seat, action: Action, _: MatchTime, step: &mut Step<Relay>) -> Result<(), Refusal> {
        if TRAPS {
            panic!("planted panic");
        }
        if action.get() == r#"{"type":"end"}"# {
            step.finish(Outcome::winner(seat, 2));
        } else {
            self.count += 1 + u64::from(COUNTS_TWICE);
            step.broadcast(&Message { kind: Kind::Relayed, seat: Some(seat), action: Some(action), ..self.state() });
        }
        Ok(())
    }

    fn left(&mut self, seat: Seat, step: &mut Step<Relay>) {
        step.finish(Outcome::winner(seat.other(), 2));
    }

    fn catch_up(&self, _: Option<Seat>, _: MatchTime) -> Vec<Message> {
        vec![self.state()]
    }

    fn migrate(version: u32, state: Value) -> Result<Value, Refusal> {
        match version {
            1 => Ok(json!({ "relayed": state["count"] })),
            _ => Err("planted refusal".into()),
        }
    }
}

impl Screen<Relay> for Tally {
    fn open(_: &ScreenContext<Relay>) -> Self {
        Self::default()
    }

    fn message(&mut self, message: Message, _: &mut ScreenContext<Relay>) {
        self.count = message.count;
    }

    fn input(&mut self, input: Input, context: &mut ScreenContext<Relay>) {
        if let Input::Clicked(kind) = input {
            context.act(to_raw_value(&json!({ "type": kind })).expect("a value is JSON"));
        }
    }

    fn view(&self, _: &ScreenContext<Relay>) -> Frame {
        let lines = [format!("Relay {VERSION}"), format!("{} relayed", self.count)].map(|line| text(line).node());
        let buttons = [button("send", "Send"), button("end", "End")];
        View::new(320.0, 240.0, column(lines).children(buttons).gap(8.0).centered()).into()
    }
}

export_game!(Relay);
