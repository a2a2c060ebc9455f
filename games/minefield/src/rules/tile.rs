//! A tile: its suit, its number and its notation.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    Characters,
    Circles,
    Bamboo,
    Honours,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Characters, Self::Circles, Self::Bamboo, Self::Honours];

    fn letter(self) -> char {
        ['M', 'P', 'S', 'X'][self as usize]
    }
}

/// One of the 34 kinds of tile, written `M1` to `X7`. They sort by suit, then by number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Tile(pub(super) u8);

impl Tile {
    pub const EAST: Self = Self(27);
    pub const WEST: Self = Self(29);
    pub const WHITE: Self = Self(31);
    pub const GREEN: Self = Self(32);
    pub const RED: Self = Self(33);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..34).map(Self)
    }

    pub fn suit(self) -> Suit {
        Suit::ALL[usize::from(self.0 / 9)]
    }

    /// From 1 to 9. The honours count east, south, west, north, white, green, red.
    pub fn number(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The tile this many numbers higher in the same suit. An honour has no neighbours.
    pub fn neighbour(self, steps: i8) -> Option<Self> {
        let in_suit = self.suit() != Suit::Honours && (1..=9).contains(&self.number().wrapping_add_signed(steps));
        in_suit.then(|| Self(self.0.wrapping_add_signed(steps)))
    }

    /// The dora that this tile stands for as an indicator.
    pub fn indicated(self) -> Self {
        match (self.suit(), self.number()) {
            (Suit::Honours, 4) => Self::EAST,
            (Suit::Honours, 7) => Self::WHITE,
            (_, 9) => Self(self.0 - 8),
            _ => Self(self.0 + 1),
        }
    }
}

impl FromStr for Tile {
    type Err = String;

    /// Takes either case, and the usual riichi notation (`1m`, `7z`) as well.
    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = match *text.to_ascii_uppercase().as_bytes() {
            [digit @ b'1'..=b'9', letter] | [letter, digit @ b'1'..=b'9'] => {
                let letter = if letter == b'Z' { 'X' } else { char::from(letter) };
                Self::all().find(|tile| tile.number() == digit - b'0' && tile.suit().letter() == letter)
            }
            _ => None,
        };
        parsed.ok_or_else(|| format!("\"{text:.20}\" is no tile: the tiles are M1-M9, P1-P9, S1-S9 and X1-X7"))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.suit().letter(), self.number())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl TryFrom<String> for Tile {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Tile> for String {
    fn from(tile: Tile) -> Self {
        tile.to_string()
    }
}
