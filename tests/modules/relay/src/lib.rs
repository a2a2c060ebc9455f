//! Sends each action to everyone. `parlor-test-modules` documents its versions.

use parlor_sdk::serde_json::{Value, json};
use parlor_sdk::view::{Input, View, button, column, text};
use parlor_sdk::*;
use serde::{Deserialize, Serialize};

const VERSION: u32 = if cfg!(feature = "second") { 2 } else { 1 };
const CANNOT_RESTORE: bool = cfg!(feature = "cannot-restore");
const TRAPS: bool = cfg!(feature = "traps");

pub struct Relay;

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    State { version: u32, count: u64 },
    Relayed { version: u32, count: u64, seat: Seat, action: Value },
}

#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    #[cfg_attr(feature = "second", serde(rename = "relayed"))]
    count: u64,
}

impl Game for Relay {
    type Action = Value;
    type Message = Message;
    type Options = Nothing;
    type Settings = Nothing;
    type Referee = Tally;
    type Screen = Tally;
    type Bot = NoBot;

    fn manifest() -> Manifest {
        let patch = u8::from(CANNOT_RESTORE) + 2 * u8::from(TRAPS);
        Manifest::new("relay", &format!("{VERSION}.0.{patch}"), "Relay").seats(2, 2)
    }
}

impl Referee<Relay> for Tally {
    const STATE_VERSION: u32 = VERSION + CANNOT_RESTORE as u32;

    fn start(_: Setup<Relay>, _: &mut Step<Relay>) -> Self {
        Self::default()
    }

    fn act(&mut self, seat: Seat, action: Value, _: MatchTime, step: &mut Step<Relay>) -> Result<(), Refusal> {
        if TRAPS {
            panic!("planted panic");
        }
        if action["type"] == "end" {
            step.finish(Outcome::winner(seat, 2));
        } else {
            self.count += 1;
            step.broadcast(&Message::Relayed { version: VERSION, count: self.count, seat, action });
        }
        Ok(())
    }

    fn left(&mut self, seat: Seat, step: &mut Step<Relay>) {
        step.finish(Outcome::winner(seat.other(), 2));
    }

    fn catch_up(&self, _: Option<Seat>, _: MatchTime) -> Vec<Message> {
        vec![Message::State { version: VERSION, count: self.count }]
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
        let (Message::State { count, .. } | Message::Relayed { count, .. }) = message;
        self.count = count;
    }

    fn input(&mut self, input: Input, context: &mut ScreenContext<Relay>) {
        if let Input::Clicked(kind) = input {
            context.act(json!({ "type": kind }));
        }
    }

    fn view(&self, _: &ScreenContext<Relay>) -> Frame {
        let lines = [format!("Relay {VERSION}"), format!("{} relayed", self.count)].map(|line| text(line).node());
        let buttons = [button("send", "Send"), button("end", "End")];
        View::new(320.0, 240.0, column(lines).children(buttons).gap(8.0).centered()).into()
    }
}

export_game!(Relay);
