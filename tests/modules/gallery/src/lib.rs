//! A screen that shows one case after another. `parlor-test-modules` documents it.

mod alike;
mod controls;
mod costly;
mod staged;

use parlor_sdk::serde_json::{Value, json};
use parlor_sdk::sound::{Tone, Wave, wav};
use parlor_sdk::view::{Color, Input, View, image, row};
use parlor_sdk::*;
use serde::{Deserialize, Serialize};

use self::controls::Controls;
use self::staged::Staged;

const STAR: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
    <path d="M5 0 8 10 0 3.7H10L2 10Z" fill="#ffe9a8"/></svg>"##;
const SHEET: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 6">
    <rect width="4" height="6" fill="#e5484d"/><rect x="4" width="4" height="6" fill="#3e63dd"/>
    <circle cx="2" cy="2" r="1" fill="#fff"/></svg>"##;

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
        Manifest::new("gallery", "1.0.0", "Gallery")
            .seats(1, 1)
            .control("next", "Next case", &["KeyN"])
            .control("skip", "Skip", &["KeyK"])
            .control("spare", "Spare", &["KeyP"])
            .pad(&[&["spare", "", "skip"]], &[&["next", "next"]])
    }

    fn cover() -> Option<View> {
        Some(View::new(160.0, 90.0, row([image("red", 40.0, 60.0), image("star", 60.0, 60.0)]).centered()))
    }

    fn assets() -> Vec<Asset> {
        let beep = wav([Tone::new(Wave::Sine, 440.0, 5000)]);
        let mut assets = Asset::sprites("sheet", 80, 120, &[&["red", "blue"]]);
        assets.extend([
            Asset::image("drop", &include_bytes!("drop.png")[..]),
            Asset::sprite("corner", "drop", 8, 8, 24, 24),
            Asset::svg("star", 128, 128, STAR),
            Asset::svg("wide", 200, 100, STAR),
            Asset::svg("sheet", 160, 120, SHEET),
            Asset::sound("beep", beep),
        ]);
        assets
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
    staged: Staged,
}

impl Screen<Gallery> for Cases {
    fn open(_: &ScreenContext<Gallery>) -> Self {
        Self::default()
    }

    fn message(&mut self, _: Value, _: &mut ScreenContext<Gallery>) {}

    fn input(&mut self, input: Input, context: &mut ScreenContext<Gallery>) {
        match input {
            Input::Pressed("skip") => self.shown = 1 + alike::CASES.len() + costly::CASES.len(),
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
        self.staged.input(input);
    }

    fn view(&self, context: &ScreenContext<Gallery>) -> Frame {
        let still = || alike::CASES.iter().chain(&costly::CASES);
        let place = self.shown.checked_sub(1).map(|index| index % (still().count() + staged::NAMES.len()));
        let (name, root) = match place.map(|place| still().nth(place).ok_or_else(|| place - still().count())) {
            None => ("Controls", self.controls.node()),
            Some(Ok((name, build))) => (*name, build(context.now())),
            Some(Err(place)) => (staged::NAMES[place], self.staged.node(staged::NAMES[place], context)),
        };
        let view = View::new(400.0, 300.0, root.label(format!("Case: {name}")));
        let view = if name == "A pale background" { view.background(Color::rgb(0xFFF4D6)) } else { view };
        Frame::from(view).idle_controls((name == "Motion").then_some("spare"))
    }
}

export_game!(Gallery);
