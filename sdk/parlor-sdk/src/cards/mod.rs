//! The standard deck of 52 cards, and its pictures. A [`Pile`](crate::turns::Pile) holds them.
//!
//! ```
//! use parlor_sdk::cards::{self, Card, Rank, Suit};
//!
//! let queen: Card = "QS".parse()?;
//! assert_eq!(queen, Card { suit: Suit::Spades, rank: Rank::QUEEN });
//! assert_eq!((queen.to_string(), queen.name()), ("Q♠".into(), "Queen of spades".into()));
//! // A game that shows cards has `cards::assets()` among its own.
//! let hand = cards::fan([queen.face(60.0), cards::back(60.0)], 60.0, 100.0);
//! # Ok::<(), String>(())
//! ```

mod art;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

pub use self::art::assets;
use crate::Seat;
use crate::view::{Align, Justify, Node, image, overlay};

/// A card's height over its width.
pub const ASPECT: f32 = 1.4;
const BACK: &str = "card back";
const RANK_LETTERS: &[u8] = b"23456789TJQKA";
const SUIT_LETTERS: &[u8] = b"CDSH";

/// The suits, in an order that alternates the colours of a sorted hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Suit {
    /// ♣
    Clubs,
    /// ♦
    Diamonds,
    /// ♠
    Spades,
    /// ♥
    Hearts,
}

impl Suit {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Spades, Self::Hearts];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["clubs", "diamonds", "spades", "hearts"][self as usize]
    }
}

/// From 2 to 14, with the ace highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    /// 11
    pub const JACK: Self = Self(11);
    /// 12
    pub const QUEEN: Self = Self(12);
    /// 13
    pub const KING: Self = Self(13);
    /// 14
    pub const ACE: Self = Self(14);

    /// Its number.
    pub fn value(self) -> u8 {
        self.0
    }

    fn index(self) -> usize {
        usize::from(self.0 - 2)
    }
}

/// A card. Cards sort by suit and then by rank. In JSON one is its [`code`](Self::code).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Card {
    /// Its suit.
    pub suit: Suit,
    /// Its rank.
    pub rank: Rank,
}

impl Card {
    /// The 52 cards, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        Suit::ALL.into_iter().flat_map(|suit| (2..=14).map(move |rank| Self { suit, rank: Rank(rank) }))
    }

    /// Two letters, as `QS` or `TH`.
    pub fn code(self) -> String {
        self.letters().map(char::from).into_iter().collect()
    }

    fn letters(self) -> [u8; 2] {
        [RANK_LETTERS[self.rank.index()], SUIT_LETTERS[self.suit as usize]]
    }

    /// What to call it aloud, as `Queen of spades`.
    pub fn name(self) -> String {
        let court = self.rank.0.checked_sub(11).map(|court| ["Jack", "Queen", "King", "Ace"][usize::from(court)]);
        format!("{} of {}", court.map_or_else(|| self.rank.0.to_string(), String::from), self.suit.name())
    }

    /// Whether it takes a trick from the best card so far.
    pub fn beats(self, best: Self, trump: Option<Suit>) -> bool {
        if self.suit == best.suit { self.rank > best.rank } else { Some(self.suit) == trump }
    }

    /// Its picture at this width, labelled with its name.
    pub fn face(self, width: f32) -> Node {
        image(self.asset(), width, width * ASPECT).label(self.name())
    }

    fn asset(self) -> String {
        format!("card {}", self.code())
    }
}

/// The play that takes a trick, as far as it has gone.
pub fn leader(trick: &[(Seat, Card)], trump: Option<Suit>) -> Option<(Seat, Card)> {
    trick.iter().copied().reduce(|best, play| if play.1.beats(best.1, trump) { play } else { best })
}

/// The cards of a hand that are `proper`, such as those of the suit that was led, or all of them if none is.
pub fn playable(hand: &[Card], proper: impl Fn(&Card) -> bool) -> Vec<Card> {
    let cards: Vec<Card> = hand.iter().copied().filter(proper).collect();
    if cards.is_empty() { hand.to_vec() } else { cards }
}

/// The back of a card, at this width.
pub fn back(width: f32) -> Node {
    image(BACK, width, width * ASPECT)
}

/// Cards of this width side by side, overlapping as much as they must to fit in `room`.
pub fn fan(cards: impl IntoIterator<Item = Node>, width: f32, room: f32) -> Node {
    let cards: Vec<Node> = cards.into_iter().collect();
    let gaps = cards.len().saturating_sub(1) as f32;
    let step = ((room - width) / gaps.max(1.0)).min(width * 1.05);
    let placed =
        cards.into_iter().zip(0u16..).map(|(card, place)| card.moved_by((f32::from(place) - gaps / 2.0) * step));
    overlay(placed).size(room, width * ASPECT).align(Align::Center).justify(Justify::Center)
}

/// As players write it: `Q♠` or `10♥`.
impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suit = ['♣', '♦', '♠', '♥'][self.suit as usize];
        match RANK_LETTERS[self.rank.index()] {
            b'T' => write!(formatter, "10{suit}"),
            letter => write!(formatter, "{}{suit}", char::from(letter)),
        }
    }
}

impl FromStr for Card {
    type Err = String;

    fn from_str(code: &str) -> Result<Self, String> {
        let place = |letters: &[u8], letter: &u8| letters.iter().position(|it| it.eq_ignore_ascii_case(letter));
        let card = <&[u8; 2]>::try_from(code.as_bytes()).ok().and_then(|[rank, suit]| {
            Some(Self { suit: Suit::ALL[place(SUIT_LETTERS, suit)?], rank: Rank(place(RANK_LETTERS, rank)? as u8 + 2) })
        });
        card.ok_or_else(|| "a card is a rank from 23456789TJQKA and a suit from CDHS, as \"QS\"".into())
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(str::from_utf8(&self.letters()).unwrap_or_default())
    }
}

impl TryFrom<String> for Card {
    type Error = String;

    fn try_from(code: String) -> Result<Self, String> {
        code.parse()
    }
}
