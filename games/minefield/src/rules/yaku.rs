//! The patterns that score, for a closed hand won by ron.

use serde::{Deserialize, Serialize};

use super::{Conditions, Kinds, Moment, Reading, Set, Suit, Tile, Tiles};

/// In alphabetical order, which is how a list of them is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Yaku {
    Chanta,
    Chiitoitsu,
    Chinitsu,
    Chinroutou,
    Chun,
    Chuuren,
    Daisangen,
    Daisuushii,
    Haku,
    Hatsu,
    Honitsu,
    Honroutou,
    Houtei,
    Iipeikou,
    Ippatsu,
    Ittsu,
    Junchan,
    Kokushi,
    Pinfu,
    Riichi,
    Ryanpeikou,
    Ryuuiisou,
    Sanankou,
    SanshokuDoujun,
    SanshokuDoukou,
    SeatWind,
    Shousangen,
    Shousuushii,
    Suuankou,
    Tanyao,
    Toitoi,
    Tsuuiisou,
}

impl Yaku {
    #[rustfmt::skip]
    const ALL: [Self; 32] = {
        use Yaku::*;
        [
            Riichi, Ippatsu, Houtei, Pinfu, Tanyao, Iipeikou, SeatWind, Haku, Hatsu, Chun,
            Chiitoitsu, Chanta, Ittsu, SanshokuDoujun, SanshokuDoukou, Toitoi, Sanankou, Shousangen, Honroutou,
            Honitsu, Junchan, Ryanpeikou, Chinitsu,
            Kokushi, Suuankou, Daisangen, Shousuushii, Daisuushii, Tsuuiisou, Chinroutou, Ryuuiisou, Chuuren,
        ]
    };

    /// Every yaku, in groups of equal worth from small to large.
    pub(crate) fn by_worth() -> impl Iterator<Item = &'static [Self]> {
        Self::ALL.chunk_by(|one, other| one.han() == other.han())
    }

    /// None for a yakuman.
    pub fn han(self) -> Option<u8> {
        use Yaku::*;
        match self {
            Riichi | Ippatsu | Houtei | Pinfu | Tanyao | Iipeikou | SeatWind | Haku | Hatsu | Chun => Some(1),
            Chiitoitsu | Chanta | Ittsu | SanshokuDoujun | SanshokuDoukou | Toitoi | Sanankou | Shousangen
            | Honroutou => Some(2),
            Honitsu | Junchan | Ryanpeikou => Some(3),
            Chinitsu => Some(6),
            Kokushi | Suuankou | Daisangen | Shousuushii | Daisuushii | Tsuuiisou | Chinroutou | Ryuuiisou
            | Chuuren => None,
        }
    }
}

/// What one reading of a hand scores, before dora.
pub(super) struct Patterns {
    /// A yakuman comes with no lesser yaku.
    pub(super) yaku: Vec<Yaku>,
    pub(super) fu: u8,
}

impl Patterns {
    pub(super) fn of(tiles: Tiles, winning: Tile, reading: Reading, conditions: Conditions) -> Self {
        let mut found = Self { yaku: Vec::with_capacity(12), fu: 30 };
        found.add(Yaku::Riichi, true);
        found.add(Yaku::Ippatsu, conditions.moment == Moment::Ippatsu);
        found.add(Yaku::Houtei, conditions.moment == Moment::Houtei);
        found.add_by_kinds(tiles);
        match reading {
            Reading::ThirteenOrphans => found.add(Yaku::Kokushi, true),
            Reading::SevenPairs => {
                found.add(Yaku::Chiitoitsu, true);
                found.fu = 25;
            }
            Reading::Sets { sets, pair, completed } => {
                let hand = SetHand::new(sets, pair, completed, winning, conditions.seat_wind);
                let extra_fu = hand.extra_fu();
                found.fu += extra_fu.next_multiple_of(10);
                found.add(Yaku::Pinfu, extra_fu == 0);
                found.add_by_runs(&hand, tiles.kinds());
                found.add_by_triplets(&hand);
            }
        }
        if found.yaku.iter().any(|yaku| yaku.han().is_none()) {
            found.yaku.retain(|yaku| yaku.han().is_none());
        }
        found
    }

    fn add(&mut self, yaku: Yaku, holds: bool) {
        if holds {
            self.yaku.push(yaku);
        }
    }

    fn add_by_kinds(&mut self, tiles: Tiles) {
        let kinds = tiles.kinds();
        self.add(Yaku::Tanyao, !kinds.meets(Kinds::ORPHANS));
        self.add(Yaku::Honroutou, kinds.within(Kinds::ORPHANS));
        self.add(Yaku::Chinroutou, kinds.within(Kinds::TERMINALS));
        self.add(Yaku::Tsuuiisou, kinds.within(Kinds::HONOURS));
        self.add(Yaku::Ryuuiisou, kinds.within(Kinds::GREEN));
        if let Some(first) = (kinds - Kinds::HONOURS).first() {
            let suit = Kinds::of_suit(first.suit());
            self.add(Yaku::Chinitsu, kinds.within(suit));
            self.add(Yaku::Honitsu, kinds.within(suit | Kinds::HONOURS) && kinds.meets(Kinds::HONOURS));
            self.add(Yaku::Chuuren, kinds == suit && (suit & Kinds::TERMINALS).within(tiles.at_least(3)));
        }
    }

    fn add_by_runs(&mut self, hand: &SetHand, kinds: Kinds) {
        let runs = hand.runs.kinds();
        let twins = hand.runs.at_least(2).len() + hand.runs.at_least(4).len();
        self.add(Yaku::Iipeikou, twins == 1);
        self.add(Yaku::Ryanpeikou, twins == 2);
        self.add(Yaku::SanshokuDoujun, in_three_suits(runs));

        let thirds = runs & (Kinds::numbered(1) | Kinds::numbered(4) | Kinds::numbered(7));
        self.add(Yaku::Ittsu, Suit::ALL.into_iter().any(|suit| (thirds & Kinds::of_suit(suit)).len() == 3));

        // Without a run it would be honroutou.
        let outside = !runs.is_empty()
            && runs.within(Kinds::numbered(1) | Kinds::numbered(7))
            && (hand.triplets | hand.pair.into()).within(Kinds::ORPHANS);
        self.add(Yaku::Chanta, outside && kinds.meets(Kinds::HONOURS));
        self.add(Yaku::Junchan, outside && !kinds.meets(Kinds::HONOURS));
    }

    fn add_by_triplets(&mut self, hand: &SetHand) {
        let SetHand { triplets, concealed, pair, .. } = *hand;
        self.add(Yaku::Toitoi, triplets.len() == 4);
        self.add(Yaku::Sanankou, concealed.len() == 3);
        self.add(Yaku::Suuankou, concealed.len() == 4);
        self.add(Yaku::SanshokuDoukou, in_three_suits(triplets));
        self.add(Yaku::SeatWind, triplets.has(hand.seat_wind));
        self.add(Yaku::Haku, triplets.has(Tile::WHITE));
        self.add(Yaku::Hatsu, triplets.has(Tile::GREEN));
        self.add(Yaku::Chun, triplets.has(Tile::RED));

        let (dragons, winds) = ((triplets & Kinds::DRAGONS).len(), (triplets & Kinds::WINDS).len());
        self.add(Yaku::Shousangen, dragons == 2 && Kinds::DRAGONS.has(pair));
        self.add(Yaku::Daisangen, dragons == 3);
        self.add(Yaku::Shousuushii, winds == 3 && Kinds::WINDS.has(pair));
        self.add(Yaku::Daisuushii, winds == 4);
    }
}

fn in_three_suits(kinds: Kinds) -> bool {
    (kinds & Kinds::of_suit(Suit::Characters)).iter().any(|tile| Kinds::numbered(tile.number()).within(kinds))
}

/// Four sets and a pair, in the terms that the yaku use.
struct SetHand {
    /// The lowest tile of each run.
    runs: Tiles,
    triplets: Kinds,
    /// A triplet that the other player's discard completed is not concealed.
    concealed: Kinds,
    pair: Tile,
    seat_wind: Tile,
    /// The wait was for the pair, or for a run that only one tile could complete.
    narrow_wait: bool,
}

impl SetHand {
    fn new(sets: [Set; 4], pair: Tile, completed: Option<Set>, winning: Tile, seat_wind: Tile) -> Self {
        let mut runs = Tiles::default();
        let mut triplets = Kinds::NONE;
        for set in sets {
            match set {
                Set::Run(first) => runs = runs.with(first).unwrap_or(runs),
                Set::Triplet(tile) => triplets = triplets | tile.into(),
            }
        }
        let (concealed, narrow_wait) = match completed {
            Some(Set::Triplet(tile)) => (triplets - tile.into(), false),
            Some(run) => (triplets, run.other_end(winning).is_none()),
            None => (triplets, true),
        };
        Self { runs, triplets, concealed, pair, seat_wind, narrow_wait }
    }

    /// The fu beyond the 30 of any closed ron.
    fn extra_fu(&self) -> u8 {
        let doublings = |tile| u8::from(self.concealed.has(tile)) + u8::from(Kinds::ORPHANS.has(tile));
        let triplets: u8 = self.triplets.iter().map(|tile| 2 << doublings(tile)).sum();
        let valued_pair = self.pair == self.seat_wind || Kinds::DRAGONS.has(self.pair);
        triplets + 2 * u8::from(valued_pair) + 2 * u8::from(self.narrow_wait)
    }
}
