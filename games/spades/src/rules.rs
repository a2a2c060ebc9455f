//! Dealing, bidding, tricks and the score.

use parlor_sdk::cards::{self, Card, Suit};
use parlor_sdk::turns::{Phase, Pile, Turn};
use parlor_sdk::{MatchTime, Refusal, Seat};
use serde::{Deserialize, Serialize};

pub(crate) const TRUMP: Option<Suit> = Some(Suit::Spades);
const WINNING_SCORE: i64 = 500;
/// Without a floor, two reckless sides could play for ever.
const LOSING_SCORE: i64 = -200;
const NIL_POINTS: i64 = 100;
const BAG_LIMIT: u8 = 10;
pub(crate) const BAG_PENALTY: i64 = 10;
/// How long a hand's score stays on display.
const SCORE_MILLIS: u64 = 5_000;

/// Seats 0 and 2 are side 0, and seats 1 and 3 are side 1.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Spades {
    pub phase: Phase<Stage>,
    pub dealer: Seat,
    pub hands: Vec<Pile<Card>>,
    pub bids: [Option<u8>; 4],
    pub tricks: [u8; 4],
    /// The cards of this hand so far, with who played each. Every four are a trick.
    pub plays: Vec<(Seat, Card)>,
    pub scores: [i64; 2],
    pub bags: [u8; 2],
    pub hand_number: u32,
    pub last_hand: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    #[default]
    Bidding,
    Playing,
    /// The hand has given each side these points, and nobody moves until the next deal.
    Scored {
        points: [i64; 2],
        until: MatchTime,
    },
}

impl Spades {
    pub(crate) fn new(last_hand: Option<u32>, turn: &mut Turn) -> Self {
        let mut game = Self { dealer: Seat(turn.random().index(4) as u8), last_hand, ..Self::default() };
        game.deal(turn);
        game
    }

    pub(crate) fn deal(&mut self, turn: &mut Turn) {
        self.hands = Pile::deck(Card::all(), turn.random()).deal(4, 13).expect("a deck has 52 cards");
        self.hands.iter_mut().flat_map(Pile::cards_mut).for_each(|cards| cards.sort());
        self.dealer = self.dealer.next(4);
        self.phase = Phase::in_turn(Stage::Bidding, self.dealer.next(4).around(4));
        self.bids = [None; 4];
        self.tricks = [0; 4];
        self.plays.clear();
        self.hand_number += 1;
        turn.log(self.dealer, format_args!("deals hand {}", self.hand_number));
    }

    pub(crate) fn bid(&mut self, seat: Seat, tricks: u8, turn: &mut Turn) -> Result<(), Refusal> {
        match tricks {
            0 => turn.log(seat, "bids nil"),
            1..=13 => turn.log(seat, format_args!("bids {tricks}")),
            _ => return Err("Bid from 1 to 13 tricks, or 0 for nil.".into()),
        }
        self.bids[seat.index()] = Some(tricks);
        if self.phase.moved(seat) {
            self.phase = Phase::in_turn(Stage::Playing, self.dealer.next(4).around(4));
        }
        Ok(())
    }

    /// The cards of the trick that is being played.
    pub(crate) fn trick(&self) -> &[(Seat, Card)] {
        self.plays.as_chunks::<4>().1
    }

    /// The cards that a seat may play next, if its hand is known.
    pub(crate) fn playable(&self, seat: Seat) -> Vec<Card> {
        let hand = self.hands[seat.index()].cards().unwrap_or_default();
        let is_broken = self.plays.iter().any(|(_, card)| card.suit == Suit::Spades);
        let led = self.trick().first().map(|(_, card)| card.suit);
        cards::playable(hand, |card| led.map_or(is_broken || card.suit != Suit::Spades, |led| card.suit == led))
    }

    pub(crate) fn play_card(&mut self, seat: Seat, card: Card, turn: &mut Turn) -> Result<(), Refusal> {
        let is_proper = self.playable(seat).contains(&card);
        self.hands[seat.index()].take(&card)?;
        match self.trick().first() {
            _ if is_proper => self.plays.push((seat, card)),
            Some((_, led)) => return Err(format!("You must follow {}.", led.suit.name()).into()),
            None => return Err("No spade may be led until one has been played.".into()),
        }
        if self.phase.moved(seat)
            && let Some((taker, highest)) = cards::leader(&self.plays[self.plays.len() - 4..], TRUMP)
        {
            turn.log(taker, format_args!("takes the trick with {highest}"));
            self.tricks[taker.index()] += 1;
            self.phase = Phase::in_turn(Stage::Playing, taker.around(4));
        }
        if self.plays.len() == 52 {
            let points = [0, 1].map(|side| self.score(side));
            self.phase = Phase::in_turn(Stage::Scored { points, until: turn.now() + SCORE_MILLIS }, []);
        }
        Ok(())
    }

    /// A side's contract, and the tricks that count toward it.
    pub(crate) fn contract(&self, side: usize) -> (u8, u8) {
        let bidders = [side, side + 2].into_iter().filter_map(|seat| Some((self.bids[seat]?, self.tricks[seat])));
        bidders.filter(|&(bid, _)| bid > 0).fold((0, 0), |(bids, tricks), (bid, taken)| (bids + bid, tricks + taken))
    }

    /// Adds the finished hand to a side's score, and returns its points.
    fn score(&mut self, side: usize) -> i64 {
        let (contract, taken) = self.contract(side);
        let mut points = i64::from(contract) * if taken >= contract { 10 } else { -10 };
        let mut bags = taken.saturating_sub(contract);
        for seat in [side, side + 2].into_iter().filter(|&seat| self.bids[seat] == Some(0)) {
            points += if self.tricks[seat] == 0 { NIL_POINTS } else { -NIL_POINTS };
            bags += self.tricks[seat];
        }
        let held = self.bags[side] + bags;
        points += i64::from(bags) - i64::from(held / BAG_LIMIT * BAG_LIMIT) * BAG_PENALTY;
        self.bags[side] = held % BAG_LIMIT;
        self.scores[side] += points;
        points
    }

    /// Level scores play another hand, unless that was the last.
    pub(crate) fn is_over(&self) -> bool {
        let is_decided = |score: &i64| *score >= WINNING_SCORE || *score <= LOSING_SCORE;
        let has_winner = self.scores.iter().any(is_decided) && self.scores[0] != self.scores[1];
        self.plays.len() == 52 && (has_winner || self.last_hand == Some(self.hand_number))
    }
}
