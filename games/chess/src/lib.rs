//! Chess. The turn layer gives it clocks, offers and prediction, and cozy-chess the moves of the pieces.

mod bot;
mod input;
mod pictures;
mod rules;
mod screen;

use parlor_sdk::manifest::Field;
use parlor_sdk::turns::{Request, Scene, Search, TimeControl, Timeout, Turn, TurnBased};
use parlor_sdk::view::{Input, View};
use parlor_sdk::{Asset, Manifest, Outcome, Refusal, Seat};
use serde::{Deserialize, Serialize};

use self::input::Draft;
pub use self::rules::Chess;

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    Move { uci: String },
}

#[derive(Deserialize)]
pub struct Options {
    minutes: u64,
    increment: u64,
    white: String,
}

impl TurnBased for Chess {
    type Move = Move;
    type Options = Options;
    type Draft = Draft;

    const REQUESTS: &[Request] = &[Request::Takeback, Request::Draw, Request::Resign];
    const SENDS_CHANGES: bool = true;

    fn manifest() -> Manifest {
        let whites = [("random", "By lot"), ("first", "First seat"), ("second", "Second seat")];
        Manifest::new("chess", env!("CARGO_PKG_VERSION"), "Chess")
            .summary("The royal game, with clocks and premoves.")
            .how_to_play(include_str!("../how-to-play.txt").trim())
            .reveals_in_replays()
            .option(Field::integer("minutes", "Minutes each", 0..=180, Some(10)).help("With 0 there are no clocks."))
            .option(Field::integer("increment", "Seconds added per move", 0..=60, Some(5)))
            .folded_option(Field::choice("white", "White", &whites))
            .bot_levels(&["Beginner", "Casual", "Club"])
    }

    fn start(_seats: usize, options: Options, turn: &mut Turn) -> Self {
        if options.minutes > 0 {
            turn.start_clocks(TimeControl::fischer(options.minutes * 60_000, options.increment * 1_000));
        }
        let chosen = ["first", "second"].iter().position(|&seat| seat == options.white);
        Self { white: Seat(chosen.unwrap_or_else(|| turn.random().index(2)) as u8), ..Self::default() }
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.color(seat) == self.board().side_to_move()
    }

    fn play(&mut self, _seat: Seat, Move::Move { uci }: Move, _turn: &mut Turn) -> Result<(), Refusal> {
        self.push(&uci).ok_or_else(|| "That is no legal move here.".into())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending()
    }

    fn out_of_time(&self, seat: Seat) -> Timeout<Move> {
        let tie = Outcome::tie(2).because("Out of time, with too few pieces to mate");
        if self.can_mate(!self.color(seat)) { Timeout::Forfeit } else { Timeout::End(tie) }
    }

    fn view(&self, draft: &Draft, scene: &Scene<Self>) -> View {
        screen::view(self, draft, scene)
    }

    fn input(&self, input: Input, draft: &mut Draft, scene: &Scene<Self>) -> Option<Move> {
        draft.take_input(self, input, scene).map(|uci| Move::Move { uci })
    }

    fn premove(&self, draft: &mut Draft, _scene: &Scene<Self>) -> Option<Move> {
        draft.take_premove(self).map(|uci| Move::Move { uci })
    }

    fn search(&self, _seat: Seat, level: usize) -> Option<Box<dyn Search<Move>>> {
        Some(Box::new(bot::Lookahead::new(self, level)))
    }

    fn assets() -> Vec<Asset> {
        pictures::assets()
    }

    fn sound(&self, before: &Self) -> Option<&str> {
        let is_capture = self.board().occupied().len() < before.board().occupied().len();
        (self.moves != before.moves).then_some(if is_capture { "capture" } else { "move" })
    }

    fn cover() -> Option<View> {
        Some(pictures::cover())
    }
}

parlor_sdk::export_game!(Chess);
