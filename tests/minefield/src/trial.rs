//! Measures the bot on seeded deals. The tests check these figures, and the benchmark prints them.

use minefield::rules::{Conditions, Deal, Discards, Tiles};
use parlor_model::{Outcome, Seat};
use parlor_sdk::Random;
use serde_json::json;

use crate::exhaustive::Position;
use crate::{Duel, SEATS, SeatedBot};

/// How seat 0 discards. Seat 1 is always the bot.
#[derive(Clone, Copy, Debug)]
pub enum Discarder {
    Bot,
    /// A tile that has been discarded before if it has one, and otherwise any.
    Careful,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Won,
    Drew,
    DealtIn,
}

/// A shuffled deal, and the hands that the bot has built for both seats.
pub struct Trial {
    seed: u64,
    deal: Deal,
    hands: [Tiles; 2],
    /// The bots that built them.
    pub builders: [SeatedBot; 2],
}

impl Trial {
    pub fn new(seed: u64) -> Self {
        let deal = Deal::shuffled(&mut Random::from_number(seed));
        let mut duel = start(&deal, seed);
        let mut builders = SEATS.map(|seat| SeatedBot::join(&mut duel, seat));
        let hands = builders.each_mut().map(|bot| bot.play(&mut duel)["hand"].take());
        Self { seed, deal, hands: hands.map(|hand| serde_json::from_value(hand).expect("tiles")), builders }
    }

    /// Whether seat 0's hand can win at mangan.
    pub fn bot_found_a_win(&self) -> bool {
        self.position().can_win(self.hands[0])
    }

    /// Whether any hand of seat 0's tiles can.
    pub fn exhaustive_search_finds_a_win(&self) -> bool {
        self.position().has_a_hand_that_can_win()
    }

    /// Plays phase two, and says how it ended for seat 0.
    pub fn play(&self, discarder: Discarder) -> Fate {
        let mut duel = start(&self.deal, self.seed);
        duel.send_hands(&json!(self.hands));
        let mut bots = SEATS.map(|seat| SeatedBot::join(&mut duel, seat));
        let mut random = Random::from_number(self.seed).fork();
        let mut discards = Discards::new(east(self.seed));
        while let Some(seat) = discards.turn().filter(|_| duel.outcome().is_none()) {
            let tile = if seat.0 == 1 || matches!(discarder, Discarder::Bot) {
                serde_json::from_value(bots[seat.index()].play(&mut duel)["tile"].take()).expect("a tile")
            } else {
                let mut spare =
                    Vec::from(self.position().dealt.minus(self.hands[0]).minus(discards.by(seat).collect()));
                random.shuffle(&mut spare);
                let safe = spare.iter().find(|&&tile| discards.kinds().has(tile));
                let tile = *safe.filter(|_| matches!(discarder, Discarder::Careful)).unwrap_or(&spare[0]);
                duel.play(Seat(0), &json!({ "type": "discard", "tile": tile }));
                tile
            };
            discards.push(tile);
        }
        match duel.outcome() {
            Some(Outcome::Ranking(places)) if places.len() == 1 => Fate::Drew,
            Some(Outcome::Ranking(places)) if places[0] == [Seat(0)] => Fate::Won,
            Some(Outcome::Ranking(_)) => Fate::DealtIn,
            other => panic!("the match ended with {other:?}"),
        }
    }

    fn position(&self) -> Position {
        let seat = parlor_sdk::Seat(0);
        let conditions = Conditions::new(Discards::new(east(self.seed)).wind(seat), self.deal.dora_indicator());
        Position { dealt: self.deal.tiles(seat).iter().copied().collect(), conditions }
    }
}

fn east(seed: u64) -> parlor_sdk::Seat {
    parlor_sdk::Seat((seed % 2) as u8)
}

fn start(deal: &Deal, seed: u64) -> Duel {
    Duel::start(&json!({ "deal": deal, "east": east(seed) })).expect("the deal is valid")
}
