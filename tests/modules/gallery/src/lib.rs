//! A screen that shows one case after another. `parlor-test-modules` documents it.

mod alike;
mod controls;
mod costly;

use parlor_sdk::serde_json::{Value, json};
use parlor_sdk::sound::{Tone, Wave, wav};
use parlor_sdk::view::{Color, Input, View};
use parlor_sdk::*;
use serde::{Deserialize, Serialize};

use self::controls::Controls;

pub struct Gallery;

impl Game for Gallery {
    type Action = Value;
    type Message = Value;
    type Options = Nothing;
    type Settings = Nothing;
    type Referee = Silent;
    type Screen = Cases;
    type Bot = NoBot;

    fn manifest() -> Manifest {
        Manifest::new("gallery", "1.0.0", "Gallery").seats(1, 1).control("next", "Next case", &["KeyN"])
    }

    fn assets() -> Vec<Asset> {
        let beep = wav([Tone::new(Wave::Sine, 440.0, 5000)]);
        vec![Asset::image("drop", &include_bytes!("drop.png")[..]), Asset::sound("beep", beep)]
    }
}

#[derive(Serialize, Deserialize)]
pub struct Silent;

impl Referee<Gallery> for Silent {
    fn start(_: Setup<Gallery>, _: &mut Step<Gallery>) -> Self {
        Self
    }

    fn act(&mut self, _: Seat, _: Value, _: MatchTime, _: &mut Step<Gallery>) -> Result<(), Refusal> {
        Ok(())
    }

    fn left(&mut self, _: Seat, step: &mut Step<Gallery>) {
        step.finish(Outcome::tie(1));
    }

    fn catch_up(&self, _: Option<Seat>, _: MatchTime) -> Vec<Value> {
        Vec::new()
    }
}

#[derive(Default)]
pub struct Cases {
    shown: usize,
    controls: Controls,
}

impl Screen<Gallery> for Cases {
    fn open(_: &ScreenContext<Gallery>) -> Self {
        Self::default()
    }

    fn message(&mut self, _: Value, _: &mut ScreenContext<Gallery>) {}

    fn input(&mut self, input: Input, context: &mut ScreenContext<Gallery>) {
        match input {
            Input::Pressed(_) => self.shown += 1,
            Input::Released(_) => {}
            _ => {
                let is_rounded = matches!(input, Input::Pointer(..) | Input::Slid(..));
                let words = if is_rounded { format!("{input:.0?}") } else { format!("{input:?}") };
                context.act(json!({ "type": words.replace('"', "") }));
            }
        }
        if input == Input::Clicked("noise") {
            (0..40).for_each(|_| context.play("beep"));
        }
        self.controls.input(input);
    }

    fn view(&self, context: &ScreenContext<Gallery>) -> Frame {
        let (name, root) = match self.shown.checked_sub(1) {
            None => ("Controls", self.controls.node()),
            Some(index) => {
                let (name, build) = alike::CASES.iter().chain(&costly::CASES).cycle().nth(index).expect("it cycles");
                (*name, build(context.now()))
            }
        };
        let view = View::new(400.0, 300.0, root.label(format!("Case: {name}")));
        if name == "A pale background" { view.background(Color::rgb(0xFFF4D6)) } else { view }.into()
    }
}

export_game!(Gallery);
