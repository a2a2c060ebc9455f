//! Who has yet to move in a part of the game.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// A part of the game in which each seat moves once, in turn or all at once. `P` names it, and is usually an enum.
///
/// ```
/// # use parlor_sdk::{Seat, turns::Phase};
/// let mut phase = Phase::at_once("passing", Seat::all(3));
/// assert!(phase.awaits(Seat(2)) && !phase.moved(Seat(2)) && !phase.moved(Seat(0)));
/// if phase.moved(Seat(1)) {
///     phase = Phase::in_turn("bidding", Seat(1).around(3));
/// }
/// assert_eq!((phase.name, phase.mover()), ("bidding", Some(Seat(1))));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phase<P> {
    /// Which part it is.
    pub name: P,
    waiting: Vec<Seat>,
    at_once: bool,
}

impl<P> Phase<P> {
    /// These seats move one after the other.
    pub fn in_turn(name: P, order: impl IntoIterator<Item = Seat>) -> Self {
        Self { name, waiting: order.into_iter().collect(), at_once: false }
    }

    /// These seats move in any order. To keep their moves from each other, see [`Sealed`](super::Sealed).
    pub fn at_once(name: P, seats: impl IntoIterator<Item = Seat>) -> Self {
        Self { at_once: true, ..Self::in_turn(name, seats) }
    }

    /// The answer for [`TurnBased::awaits`](super::TurnBased::awaits).
    pub fn awaits(&self, seat: Seat) -> bool {
        if self.at_once { self.waiting.contains(&seat) } else { self.mover() == Some(seat) }
    }

    /// The first seat that has yet to move.
    pub fn mover(&self) -> Option<Seat> {
        self.waiting.first().copied()
    }

    /// Stops waiting for a seat, and says whether that was the last.
    pub fn moved(&mut self, seat: Seat) -> bool {
        if let Some(place) = self.waiting.iter().position(|&waiting| waiting == seat) {
            self.waiting.remove(place);
        }
        self.waiting.is_empty()
    }
}
