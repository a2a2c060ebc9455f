//! Spades, for two partnerships. The turn layer keeps the hands secret, and makes a bot from the legal moves.

mod bot;
mod pictures;
mod rules;
mod screen;

use parlor_sdk::cards::Card;
use parlor_sdk::manifest::Field;
use parlor_sdk::turns::{Departure, Scene, Search, TimeControl, Timeout, Turn, TurnBased};
use parlor_sdk::view::View;
use parlor_sdk::{Asset, Manifest, MatchTime, Outcome, Random, Refusal, Seat};
use serde::{Deserialize, Serialize};

pub use self::rules::{Spades, Stage};

/// A bid of 0 is nil.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    Bid { tricks: u8 },
    Play { card: Card },
}

#[derive(Deserialize)]
pub struct Options {
    hands: Option<u32>,
    seconds: u64,
}

impl TurnBased for Spades {
    type Move = Move;
    type Options = Options;
    type Draft = ();

    const SENDS_CHANGES: bool = true;

    fn manifest() -> Manifest {
        let hands = Field::integer("hands", "Hands", 1..=99, None);
        let seconds = Field::integer("seconds", "Seconds per move", 0..=600, Some(45));
        Manifest::new("spades", env!("CARGO_PKG_VERSION"), "Spades")
            .summary("Bid, and take just those tricks. The first and third to sit down are partners.")
            .how_to_play(include_str!("../how-to-play.txt").trim())
            .seats(4, 4)
            .reveals_in_replays()
            .option(hands.help("Ends the match after this many, if nobody has 500 by then."))
            .folded_option(seconds.help("After that, a move is made for you. With 0 there are no clocks."))
            .bot_levels(&["Casual", "Sharp"])
    }

    fn start(_seats: usize, options: Options, turn: &mut Turn) -> Self {
        if options.seconds > 0 {
            turn.start_clocks(TimeControl::per_move(options.seconds * 1_000));
        }
        Self::new(options.hands, turn)
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.phase.awaits(seat)
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        match self.phase.name {
            Stage::Bidding => (0..=13).map(|tricks| Move::Bid { tricks }).collect(),
            _ => self.playable(seat).into_iter().map(|card| Move::Play { card }).collect(),
        }
    }

    fn play(&mut self, seat: Seat, chosen: Move, turn: &mut Turn) -> Result<(), Refusal> {
        match (self.phase.name, chosen) {
            (Stage::Bidding, Move::Bid { tricks }) => self.bid(seat, tricks, turn),
            (Stage::Bidding, _) => Err("Bid first.".into()),
            (_, Move::Play { card }) => self.play_card(seat, card, turn),
            (_, Move::Bid { .. }) => Err("The bidding is over.".into()),
        }
    }

    fn deadline(&self) -> Option<MatchTime> {
        if let Stage::Scored { until, .. } = self.phase.name { Some(until) } else { None }
    }

    fn timed_out(&mut self, turn: &mut Turn) {
        self.deal(turn);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| Outcome::by_team_score(&self.scores, [0, 1, 0, 1]))
    }

    fn out_of_time(&self, seat: Seat) -> Timeout<Move> {
        bot::hunch(self, seat).map_or(Timeout::Forfeit, Timeout::Play)
    }

    fn left(&mut self, seat: Seat, turn: &mut Turn) -> Departure {
        turn.log(seat, "gives up, and a bot plays on");
        Departure::Bot
    }

    /// With no bot to play on, the side of whoever gave up loses, whatever the score.
    fn forfeited(&self, seats: &[Seat]) -> Option<Outcome> {
        let stayed = [0, 1].map(|side| seats.iter().all(|seat| seat.team(2) != side).into());
        Some(Outcome::by_team_score(&stayed, [0, 1, 0, 1]).with_scores([self.scores; 2].concat()))
    }

    fn view(&self, _draft: &(), scene: &Scene<Self>) -> View {
        screen::view(self, scene)
    }

    fn bot(&self, seat: Seat, _level: usize, _random: &mut Random) -> Option<Move> {
        bot::hunch(self, seat)
    }

    fn search(&self, seat: Seat, level: usize) -> Option<Box<dyn Search<Move>>> {
        (level > 0 && self.phase.name == Stage::Playing).then(|| bot::search(self, seat))
    }

    fn bot_pause(&self) -> u64 {
        let is_moving = self.bids == [None; 4] || self.trick().is_empty() && !self.plays.is_empty();
        if is_moving { screen::TRICK_MILLIS } else { 0 }
    }

    fn assets() -> Vec<Asset> {
        pictures::assets()
    }

    fn sound(&self, before: &Self) -> Option<&str> {
        (self.plays != before.plays).then_some(if self.plays.is_empty() { "deal" } else { "card" })
    }

    fn cover() -> Option<View> {
        Some(pictures::cover())
    }
}

parlor_sdk::export_game!(Spades);
