//! Lanterns: light the most before the time is up. It is written to use as much of the first SDK as it can.

// A private game must not count as dead code, and exporting it must need no leave for unsafe code.
#![deny(dead_code)]
#![forbid(unsafe_code)]
#![allow(deprecated, clippy::all)]

pub mod guess;
mod screen;
#[cfg(test)]
mod tests;

use parlor_sdk::manifest::Field;
use parlor_sdk::serde_json::Value;
use parlor_sdk::sound::{Tone, Wave, wav};
use parlor_sdk::view::View;
use parlor_sdk::*;
use serde::{Deserialize, Serialize};

const SIDE: usize = 3;

struct Lanterns;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "light")]
struct Light {
    lantern: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(tag = "type", rename = "street")]
struct Street {
    lit_by: [Option<Seat>; SIDE * SIDE],
    ends_at: MatchTime,
}

#[derive(Deserialize)]
struct Options {
    seconds: u64,
    motto: Option<String>,
    passwords: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Settings {
    loud: bool,
}

impl Street {
    fn light(&mut self, seat: Seat, lantern: usize, at: MatchTime) -> Result<(), Refusal> {
        let dark = self.lit_by.get_mut(lantern).filter(|by| by.is_none() && at < self.ends_at);
        *dark.ok_or("That lantern cannot be lit.")? = Some(seat);
        Ok(())
    }
}

impl Game for Lanterns {
    type Action = Light;
    type Message = Street;
    type Options = Options;
    type Settings = Settings;
    type Referee = Warden;
    type Screen = screen::Window;
    type Bot = Lamplighter;

    fn manifest() -> Manifest {
        Manifest::new("lanterns", "1.0.0", "Lanterns")
            .summary("Light the most.")
            .how_to_play("Click a dark lantern.")
            .seats(2u8, 4u8)
            .started_by_owner()
            .late_join()
            .real_time()
            .hold_seconds(30u32)
            .rewind_millis(300u32)
            .option(Field::integer("seconds", "Seconds", 1..=600i64, Some(10)).help("The length of a match."))
            .option(Field::choice("town", "Town", &[("old", "Old"), ("new", "New")]).unrates())
            .option(Field::text("motto", "Motto"))
            .option(Field::words("passwords", "Passwords").secret())
            .setting(Field::toggle("loud", "Loud", true))
            .control("middle", "Light the middle", &["KeyM"])
            .bot_levels(&["Slow", "Quick"])
    }

    fn assets() -> Vec<Asset> {
        let waves = [Wave::Sine, Wave::Triangle, Wave::Square, Wave::Saw, Wave::Noise];
        let tones = waves.map(|wave| Tone::new(wave, 440.0f32, 20u32).after(5).glide_to(660.0).volume(0.1));
        vec![Asset::sound("flare", wav(tones)), Asset::image("dot", include_bytes!("dot.png"))]
    }

    fn cover() -> Option<View> {
        Some(View::new(320.0, 180.0, screen::sky()))
    }
}

export_game!(Lanterns);

#[derive(Serialize, Deserialize)]
struct Warden {
    street: Street,
    seats: usize,
    rewind: u64,
    last_lit: Timeline<Option<usize>>,
}

impl Referee<Lanterns> for Warden {
    const STATE_VERSION: u32 = 2;

    fn check_options(options: &Options) -> Result<(), Refusal> {
        let count = options.passwords.as_ref().map_or(0, Vec::len);
        if count > 4 { Err(format!("{count} passwords are too many.").into()) } else { Ok(()) }
    }

    fn start(setup: Setup<Lanterns>, step: &mut Step<Lanterns>) -> Self {
        let Setup { seats, options, random: _, rewind, .. } = setup;
        let street = Street { ends_at: step.now() + options.seconds * 1_000, ..Street::default() };
        step.broadcast(&street);
        log::debug(format_args!("{seats} seats"));
        Self { street, seats, rewind, last_lit: Timeline::new(None) }
    }

    fn act(&mut self, seat: Seat, action: Light, at: MatchTime, step: &mut Step<Lanterns>) -> Result<(), Refusal> {
        self.street.light(seat, action.lantern, at)?;
        self.last_lit.record(step.now(), Some(action.lantern));
        self.last_lit.forget_before(step.now() - self.rewind);
        step.send(seat, &self.street);
        step.send(Audience::EVERYONE.without(seat), &self.street);
        Ok(())
    }

    fn unreadable(problem: &str) -> Refusal {
        format!("Eh? {problem}").into()
    }

    fn wake_at(&self) -> Option<MatchTime> {
        Some(self.street.ends_at + self.rewind)
    }

    fn wake(&mut self, step: &mut Step<Lanterns>) {
        let score = |seat| self.street.lit_by.iter().filter(|&&by| by == Some(seat)).count();
        step.finish(Outcome::by_score(Seat::all(self.seats).map(score)));
    }

    fn joined(&mut self, seat: Seat, _: &mut Step<Lanterns>) {
        self.seats = seat.index() + 1;
    }

    fn away(&mut self, seat: Seat, _: &mut Step<Lanterns>) {
        log::warn(format_args!("{seat:?} is away"));
    }

    fn back(&mut self, seat: Seat, _: &mut Step<Lanterns>) {
        log::info(format_args!("{seat:?} is back"));
    }

    fn left(&mut self, _: Seat, step: &mut Step<Lanterns>) {
        step.finish(Outcome::Void("Somebody left.".into()));
    }

    fn catch_up(&self, _: Option<Seat>, _: MatchTime) -> Vec<Street> {
        vec![self.street.clone()]
    }

    fn migrate(_: u32, mut state: Value) -> Result<Value, Refusal> {
        state["street"] = state["road"].take();
        Ok(state)
    }
}

struct Lamplighter {
    pause: u64,
    random: Random,
    street: Street,
    next: MatchTime,
}

impl Bot<Lanterns> for Lamplighter {
    fn open(setup: BotSetup, table: &Table<Lanterns>) -> Self {
        let BotSetup { seat, level, random, .. } = setup;
        let pause = [3_000, 1_000][level] + table.rewind() + u64::from(seat.0);
        Self { pause, random, street: Street::default(), next: MatchTime::ZERO + pause }
    }

    fn message(&mut self, street: Street, _: &mut Table<Lanterns>) {
        self.street = street;
    }

    fn refused(&mut self, action: Pending<Light>, _: &str, _: &mut Table<Lanterns>) {
        self.next = action.at;
        self.next += self.pause;
    }

    fn advance(&mut self, table: &mut Table<Lanterns>) {
        if table.now() >= self.next {
            self.next = table.now() + self.pause;
            let dark = Vec::from_iter((0..SIDE * SIDE).filter(|&lantern| self.street.lit_by[lantern].is_none()));
            if let Some(&lantern) = self.random.pick(&dark) {
                table.act(Light { lantern });
            }
        }
    }

    fn wake_at(&self, _: &Table<Lanterns>) -> Option<MatchTime> {
        Some(self.next).filter(|&next| next < self.street.ends_at)
    }
}
