//! What a complete hand is worth.

use serde::{Deserialize, Serialize};

use super::yaku::Patterns;
use super::{Reading, Tile, Tiles, Yaku};

/// Which discard a hand wins on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    Ordinary,
    /// The opponent's first.
    Ippatsu,
    /// The last of the match.
    Houtei,
}

/// What a hand's value depends on besides its tiles.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub seat_wind: Tile,
    pub moment: Moment,
    pub dora_indicator: Tile,
    /// It counts only once a hand has won without it.
    pub uradora_indicator: Option<Tile>,
}

impl Conditions {
    /// What a player can count on: an ordinary discard, and no uradora.
    pub fn new(seat_wind: Tile, dora_indicator: Tile) -> Self {
        Self { seat_wind, moment: Moment::Ordinary, dora_indicator, uradora_indicator: None }
    }

    pub fn at(self, moment: Moment) -> Self {
        Self { moment, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    Mangan,
    Haneman,
    Baiman,
    Sanbaiman,
    Yakuman,
    DoubleYakuman,
}

impl Limit {
    fn reached_by(han: u8, fu: u8) -> Option<Self> {
        match (han, fu) {
            (13.., _) => Some(Self::Yakuman),
            (11.., _) => Some(Self::Sanbaiman),
            (8.., _) => Some(Self::Baiman),
            (6.., _) => Some(Self::Haneman),
            (5, _) | (4, 30..) | (3, 60..) => Some(Self::Mangan),
            _ => None,
        }
    }

    pub fn points(self) -> u32 {
        match self {
            Self::Mangan => 8_000,
            Self::Haneman => 12_000,
            Self::Baiman => 16_000,
            Self::Sanbaiman => 24_000,
            Self::Yakuman => 32_000,
            Self::DoubleYakuman => 64_000,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Value {
    /// Sorted. Dora are not listed.
    pub yaku: Vec<Yaku>,
    /// None below mangan, which cannot win.
    pub limit: Option<Limit>,
    pub points: u32,
    /// Dora and uradora included. A yakuman hand has neither han nor fu. The wire has the Chinese word.
    #[serde(rename = "fan", skip_serializing_if = "Option::is_none")]
    pub han: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fu: Option<u8>,
}

impl Value {
    /// The best reading of a 13-tile hand with one more tile, if that completes it.
    pub fn of(hand: Tiles, winning: Tile, conditions: Conditions) -> Option<Self> {
        let tiles = hand.with(winning)?;
        let readings = Reading::all(tiles, winning).into_iter();
        let values = readings.map(|reading| Self::of_reading(tiles, winning, reading, conditions));
        // A true yakuman goes before 13 counted han.
        values.max_by_key(|value| (value.limit, value.han.is_none(), value.han, value.fu))
    }

    /// One reading of 14 tiles.
    pub(crate) fn of_reading(tiles: Tiles, winning: Tile, reading: Reading, conditions: Conditions) -> Self {
        let Patterns { mut yaku, fu } = Patterns::of(tiles, winning, reading, conditions);
        yaku.sort_unstable();
        let indicators = [Some(conditions.dora_indicator), conditions.uradora_indicator].into_iter().flatten();
        let dora: usize = indicators.map(|indicator| tiles.count(indicator.indicated())).sum();
        let han = yaku.iter().map(|yaku| yaku.han()).sum::<Option<u8>>().map(|han| han + dora as u8);
        let limit = match han {
            Some(han) => Limit::reached_by(han, fu),
            None if yaku.len() > 1 => Some(Limit::DoubleYakuman),
            None => Some(Limit::Yakuman),
        };
        Self { yaku, limit, points: limit.map_or(0, Limit::points), han, fu: han.map(|_| fu) }
    }

    /// Whether it is worth mangan or more.
    pub fn can_win(&self) -> bool {
        self.limit.is_some()
    }

    /// Whether the one han of ippatsu or houtei would be enough.
    pub(crate) fn can_win_with_one_more_han(&self) -> bool {
        self.han.zip(self.fu).is_none_or(|(han, fu)| Limit::reached_by(han + 1, fu).is_some())
    }
}
