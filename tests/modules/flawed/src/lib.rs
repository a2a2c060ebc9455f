//! Two seats count up to a goal in turn. The room option `flaw` plants one of an author's mistakes.
//!
//! It is not embedded with the other modules. The tests of `parlor-dev` build it.

mod view;

use std::hint::black_box;

use parlor_sdk::manifest::Field;
use parlor_sdk::turns::{Departure, Request, Scene, Secret, TimeControl, Turn, TurnBased};
use parlor_sdk::view::{Input, View};
use parlor_sdk::{Manifest, Outcome, Random, Refusal, Seat};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Flawed {
    flaw: String,
    goal: u32,
    count: u32,
    gone: Option<Seat>,
    hands: Vec<Secret<Vec<u64>>>,
    /// These are as secret, but nothing in their type says so.
    lucky_numbers: Vec<Option<u64>>,
    word: Secret<Option<String>>,
    /// Everyone is sent it.
    notice: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    Count { to: u32 },
}

#[derive(Deserialize)]
pub struct Options {
    flaw: Option<String>,
    goal: u32,
    word: Option<String>,
}

impl TurnBased for Flawed {
    type Move = Move;
    type Options = Options;
    /// The last gesture.
    type Draft = String;

    const REQUESTS: &'static [Request] = &[Request::Resign, Request::Draw];

    fn manifest() -> Manifest {
        Manifest::new("flawed", "1.0.0", "Flawed")
            .seats(2, 2)
            .option(Field::text("flaw", "Flaw"))
            .option(Field::integer("goal", "Goal", 24..=1000, Some(24)))
            .option(Field::text("word", "Word").secret())
            .control("wave", "Wave", &["KeyW"])
            .translation("de", &[("Flawed", "Fehlerhaft")])
            .bot_levels(if cfg!(feature = "no-bot") { &[] } else { &["Weak", "Strong"] })
    }

    fn start(seats: usize, Options { flaw, goal, word }: Options, turn: &mut Turn) -> Self {
        let flaw = flaw.unwrap_or_default();
        if flaw == "refused_on_a_clock" {
            turn.start_clocks(TimeControl::fischer(200_000, 0));
        }
        let mut draw = || turn.random().range(1000..1_000_000);
        let hands = Vec::from_iter(Seat::all(seats).map(|_| vec![draw(), draw(), draw()]));
        let lucky_numbers = Seat::all(seats).map(|_| Some(draw())).collect();
        let notice = match flaw.as_str() {
            "tells_the_word" => format!("Guess {word:?}"),
            "copies_a_hand" => parlor_sdk::serde_json::json!(hands[0]).to_string(),
            _ => format!("Table {}", draw()),
        };
        let hands = hands.into_iter().map(Secret::new).collect();
        Self { flaw, goal, count: 0, gone: None, hands, lucky_numbers, word: Secret::new(word), notice }
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.count % 2 == u32::from(seat.0) && !(self.flaw == "awaits_nobody" && self.count == 3)
    }

    fn moves(&self, _: Seat) -> Vec<Move> {
        vec![Move::Count { to: self.count + 1 }]
    }

    fn play(&mut self, _: Seat, Move::Count { to }: Move, _: &mut Turn) -> Result<(), Refusal> {
        if to != self.count + 1 {
            return Err("Count by ones.".into());
        }
        self.count = to;
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let scored = if self.flaw == "scores_a_stranger" { 3 } else { 2 };
        (self.count == self.goal).then(|| Outcome::winner(Seat(1), 2).with_scores(0..scored))
    }

    fn conceal(&mut self, viewer: Option<Seat>) {
        // The usual slip takes "not another seat" for "this seat".
        let may_know = |seat, slip| viewer == Some(seat) || viewer.is_none() && self.flaw == slip;
        for seat in Seat::all(self.hands.len()) {
            if !may_know(seat, "shows_hands") && self.flaw != "never_hides" {
                self.hands[seat.index()].hide();
            }
            self.lucky_numbers[seat.index()].take_if(|_| !may_know(seat, "shows_numbers"));
        }
        self.word.hide();
    }

    fn left(&mut self, seat: Seat, _: &mut Turn) -> Departure {
        self.gone = Some(seat);
        match self.flaw.as_str() {
            "hands_over" | "stand_in_panics" => Departure::Bot,
            "waits_for_the_gone" => Departure::PlayOn,
            _ => Departure::Forfeit,
        }
    }

    fn view(&self, last_gesture: &String, scene: &Scene<Self>) -> View {
        view::view(self, last_gesture, scene)
    }

    fn input(&self, input: Input, last_gesture: &mut String, _: &Scene<Self>) -> Option<Move> {
        *last_gesture = format!("{input:?}");
        let is_planted = self.flaw.strip_prefix("panics_at_").is_some_and(|name| last_gesture.starts_with(name));
        assert!(!is_planted && input != Input::Clicked("trap"), "planted panic at {last_gesture}");
        None
    }

    fn bot(&self, seat: Seat, level: usize, random: &mut Random) -> Option<Move> {
        let step = match self.flaw.as_str() {
            "refused" | "refused_on_a_clock" if self.count >= 3 => 2,
            "guesses" => random.range(1..8) as u32,
            "silent" if self.count >= 3 => return None,
            "stand_in_panics" if self.gone == Some(seat) => {
                panic!("planted panic at level {level}, count {}", self.count)
            }
            "thinks" => {
                let mut thoughts = 0_u32;
                while black_box(thoughts) < 2_000_000 {
                    thoughts += 1;
                }
                1
            }
            _ => 1,
        };
        Some(Move::Count { to: self.count + step })
    }
}

parlor_sdk::export_game!(Flawed);
