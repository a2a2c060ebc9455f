//! A screen that makes an action of each input. `parlor-test-modules` documents it.

use parlor_sdk::serde_json::{Value, json};
use parlor_sdk::sound::{Tone, Wave, wav};
use parlor_sdk::view::{Input, View, button, column, text, text_input};
use parlor_sdk::*;
use serde::{Deserialize, Serialize};

pub struct Echo;

impl Game for Echo {
    type Action = Value;
    type Message = Value;
    type Options = Nothing;
    type Settings = Nothing;
    type Referee = Silent;
    type Screen = Listener;
    type Bot = NoBot;

    fn manifest() -> Manifest {
        Manifest::new("echo", "1.0.0", "Echo")
            .seats(1, 1)
            .reveals_in_replays()
            .control("left", "Left", &["ArrowLeft", "KeyA"])
            .control("drop", "Drop", &["Space"])
            .control("hold", "Hold", &["ShiftLeft", "ControlLeft"])
            .control("turn", "Turn", &["KeyX", "KeyC", "KeyV"])
    }

    fn assets() -> Vec<Asset> {
        vec![Asset::sound("beep", wav([Tone::new(Wave::Sine, 440.0, 50)]))]
    }
}

#[derive(Serialize, Deserialize)]
pub struct Silent;

impl Referee<Echo> for Silent {
    fn start(_: Setup<Echo>, _: &mut Step<Echo>) -> Self {
        Self
    }

    fn act(&mut self, _: Seat, _: Value, _: MatchTime, _: &mut Step<Echo>) -> Result<(), Refusal> {
        Ok(())
    }

    fn left(&mut self, _: Seat, step: &mut Step<Echo>) {
        step.finish(Outcome::winner(Seat(0), 1));
    }

    fn catch_up(&self, _: Option<Seat>, _: MatchTime) -> Vec<Value> {
        Vec::new()
    }
}

#[derive(Default)]
pub struct Listener {
    heard: usize,
    wake_at: Option<MatchTime>,
}

impl Listener {
    fn echo(&mut self, what: String, context: &mut ScreenContext<Echo>) {
        self.heard += 1;
        let action = json!({ "type": what, "shown_at": context.shown_at() });
        context.act(action);
    }
}

impl Screen<Echo> for Listener {
    fn open(_: &ScreenContext<Echo>) -> Self {
        Self::default()
    }

    fn message(&mut self, message: Value, context: &mut ScreenContext<Echo>) {
        self.wake_at = message["wake_at"].as_u64().map(MatchTime);
        if let Some(sound) = message["sound"].as_str() {
            context.play(sound);
            context.request_attention();
        }
    }

    fn input(&mut self, input: Input, context: &mut ScreenContext<Echo>) {
        self.echo(format!("{input:?}").replace('"', ""), context);
    }

    fn advance(&mut self, context: &mut ScreenContext<Echo>) {
        if self.wake_at.take_if(|at| *at <= context.now()).is_some() {
            self.echo("Woke".into(), context);
        }
    }

    fn wake_at(&self, _: &ScreenContext<Echo>) -> Option<MatchTime> {
        self.wake_at
    }

    fn view(&self, context: &ScreenContext<Echo>) -> Frame {
        let hint = format!("{} drops with {}", context.nick(Seat(0)), context.keys("drop").join(" or "));
        let lines = [format!("{} heard", self.heard), hint].map(|line| text(line).node());
        let controls = [button("one", "One"), button("two", "Two"), text_input("note", "Note", "", 20)];
        View::new(320.0, 240.0, column(lines).children(controls).gap(8.0).centered()).into()
    }
}

export_game!(Echo);
