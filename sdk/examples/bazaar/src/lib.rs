//! Bazaar, a bluffing game for 2 to 6: sell a sealed crate with a sales pitch, and bid in secret on the others'.
//!
//! It shows [`Secret`](parlor_sdk::turns::Secret) state, moves made at the same time, deadlines and late joining, and
//! a view with drag and drop, a slider and text input.

mod bot;
mod rules;
mod screen;

use parlor_sdk::manifest::Field;
use parlor_sdk::sound::{Tone, Wave, wav};
use parlor_sdk::turns::{Departure, Scene, Turn, TurnBased};
use parlor_sdk::view::{Input, View};
use parlor_sdk::{Asset, Manifest, MatchTime, Outcome, Random, Refusal, Seat};
use serde::{Deserialize, Serialize};

pub use crate::rules::{Bazaar, Lot, Sale, Trader};

const HOW_TO_PLAY: &str = "\
Only you know what your crates are worth: from 0 to 20 coins each. On your turn, put one on the stall and say \
whatever will sell it.

The others bid in secret. The highest bidder pays you, opens the crate and gains its worth. Of equal bids the earlier \
wins. The richest trader wins when everyone has had their turns.";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    /// Puts a crate on the stall, by its place in the seller's stock.
    Offer { index: usize, pitch: String },
    /// A bid of 0 passes.
    Bid { coins: u32 },
}

#[derive(Deserialize)]
pub struct Options {
    rounds: u32,
}

impl TurnBased for Bazaar {
    type Move = Move;
    type Options = Options;
    type Draft = screen::Draft;

    fn manifest() -> Manifest {
        Manifest::new("bazaar", "1.0.0", "Bazaar")
            .summary("Talk up a sealed crate, and guess what the others' are worth.")
            .how_to_play(HOW_TO_PLAY)
            .seats(2, 6)
            .started_by_owner()
            .late_join()
            .option(Field::integer("rounds", "Rounds", 1..=10, Some(3)).help("Everyone sells once in a round."))
            .bot_levels(&["Trader"])
    }

    fn start(seats: usize, options: Options, turn: &mut Turn) -> Self {
        Self::open(seats, options.rounds, turn)
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.is_waiting_for(seat)
    }

    fn play(&mut self, seat: Seat, chosen: Move, turn: &mut Turn) -> Result<(), Refusal> {
        match chosen {
            Move::Offer { index, pitch } => self.offer(index, &pitch, turn),
            Move::Bid { coins } => self.bid(seat, coins, turn),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| Outcome::by_score(self.traders.iter().map(|trader| (!trader.gone, trader.coins))))
    }

    fn conceal(&mut self, viewer: Option<Seat>) {
        for (seat, trader) in Seat::all(self.traders.len()).zip(&mut self.traders) {
            if viewer != Some(seat) {
                trader.stock.hide();
            }
        }
        if let Some(lot) = &mut self.lot {
            if viewer != Some(self.seller) {
                lot.worth.hide();
            }
            lot.bids.iter_mut().filter(|(bidder, _)| viewer != Some(*bidder)).for_each(|(_, coins)| coins.hide());
        }
    }

    fn deadline(&self) -> Option<MatchTime> {
        Some(self.deadline)
    }

    fn timed_out(&mut self, turn: &mut Turn) {
        self.close_sale(turn).expect("the referee knows every secret");
    }

    fn joined(&mut self, _seat: Seat, turn: &mut Turn) {
        self.traders.push(Trader::new(turn));
    }

    fn left(&mut self, seat: Seat, turn: &mut Turn) -> Departure {
        self.dismiss(seat, turn).expect("the referee knows every secret");
        Departure::PlayOn
    }

    fn view(&self, draft: &Self::Draft, scene: &Scene<Self>) -> View {
        screen::view(self, draft, scene)
    }

    fn input(&self, input: Input, draft: &mut Self::Draft, _scene: &Scene<Self>) -> Option<Move> {
        draft.take(input, self)
    }

    fn bot(&self, seat: Seat, _level: usize, random: &mut Random) -> Option<Move> {
        bot::choose(self, seat, random)
    }

    fn assets() -> Vec<Asset> {
        let coins = wav([Tone::new(Wave::Sine, 1_319.0, 90), Tone::new(Wave::Sine, 1_760.0, 300).after(80)]);
        vec![Asset::sound("coins", coins)]
    }

    fn sound(&self, before: &Self) -> Option<&str> {
        (self.last_sale.is_some() && self.last_sale != before.last_sale).then_some("coins")
    }
}

parlor_sdk::export_game!(Bazaar);
