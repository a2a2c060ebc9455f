//! Decks and hands, of any kind of card or tile.

use serde::{Deserialize, Serialize, Serializer};

use super::secret::HIDDEN;
use super::visibility::is_withheld;
use crate::{Random, Refusal, Seat};

/// A deck or a hand in a [`TurnBased`](super::TurnBased) game's state. A viewer who may not see its cards is sent only
/// how many there are, with no [`conceal`](super::TurnBased::conceal) needed.
///
/// The referee knows every pile. Use `?` in [`play`](super::TurnBased::play): on a screen that does not know the
/// cards, the move then waits for the referee.
///
/// ```
/// # use parlor_sdk::{Random, turns::Pile};
/// let mut deck = Pile::deck(1..=20, &mut Random::from_number(1));
/// let mut hands = deck.deal(2, 5)?;
/// hands[0].add(deck.draw()?);
/// let card = hands[1].cards()?[0];
/// hands[1].take(&card)?;
/// assert_eq!([deck.len(), hands[0].len(), hands[1].len()], [9, 6, 4]);
/// # Ok::<(), parlor_sdk::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Pile<T> {
    holder: Option<Seat>,
    face_up: bool,
    cards: Vec<T>,
    /// How many more it has, which this viewer was not sent.
    unseen: usize,
}

impl<T> Pile<T> {
    /// These cards, shuffled and face down.
    pub fn deck(cards: impl IntoIterator<Item = T>, random: &mut Random) -> Self {
        let mut cards: Vec<T> = cards.into_iter().collect();
        random.shuffle(&mut cards);
        Self { holder: None, face_up: false, cards, unseen: 0 }
    }

    /// An empty hand, which only this seat sees.
    pub fn hand(seat: Seat) -> Self {
        Self { holder: Some(seat), face_up: false, cards: Vec::new(), unseen: 0 }
    }

    /// How many cards it has. Everyone knows that.
    pub fn len(&self) -> usize {
        self.cards.len() + self.unseen
    }

    /// Whether it has no cards.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The cards from the bottom up, if this viewer knows them.
    pub fn cards(&self) -> Result<&[T], Refusal> {
        if self.unseen == 0 { Ok(&self.cards) } else { Err(HIDDEN.into()) }
    }

    /// The cards to sort or to change, if this viewer knows them.
    pub fn cards_mut(&mut self) -> Result<&mut Vec<T>, Refusal> {
        if self.unseen == 0 { Ok(&mut self.cards) } else { Err(HIDDEN.into()) }
    }

    /// Puts a card on top.
    pub fn add(&mut self, card: T) {
        self.cards.push(card);
    }

    /// Takes the top card.
    pub fn draw(&mut self) -> Result<T, Refusal> {
        self.cards_mut()?.pop().ok_or_else(|| "There is no card left.".into())
    }

    /// Takes this card out.
    pub fn take(&mut self, card: &T) -> Result<T, Refusal>
    where
        T: PartialEq,
    {
        let place = self.cards()?.iter().position(|held| held == card).ok_or("You do not have that card.")?;
        Ok(self.cards.remove(place))
    }

    /// Deals a hand of `each` cards to every one of `seats` seats.
    pub fn deal(&mut self, seats: usize, each: usize) -> Result<Vec<Self>, Refusal> {
        let mut hand = |seat| {
            let cards = (0..each).map(|_| self.draw()).collect::<Result<_, _>>()?;
            Ok(Self { cards, ..Self::hand(seat) })
        };
        Seat::all(seats).map(&mut hand).collect()
    }

    /// Lets everyone see the cards, or only its holder again.
    pub fn set_face_up(&mut self, face_up: bool) {
        self.face_up = face_up;
    }

    /// Fills in the cards that this viewer does not know, for a [`TreeSearch`](super::TreeSearch). It takes them from
    /// `unseen`, first those that the pile is `likely` to have. Shuffle `unseen` once, and give it to each pile.
    pub fn guess(&mut self, unseen: &mut Vec<T>, likely: impl Fn(&T) -> bool) {
        while self.unseen > 0 && !unseen.is_empty() {
            self.cards.push(unseen.swap_remove(unseen.iter().rposition(&likely).unwrap_or(0)));
            self.unseen -= 1;
        }
    }
}

#[derive(Serialize)]
struct Written<'a, T> {
    holder: Option<Seat>,
    face_up: bool,
    cards: &'a [T],
    unseen: usize,
}

impl<T: Serialize> Serialize for Pile<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cards = if !self.face_up && is_withheld(self.holder) { &[] } else { self.cards.as_slice() };
        let unseen = self.len() - cards.len();
        Written { holder: self.holder, face_up: self.face_up, cards, unseen }.serialize(serializer)
    }
}
