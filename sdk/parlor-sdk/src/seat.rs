//! A player's place in a match.

use serde::{Deserialize, Serialize};

/// A place in a match, from 0 to 63 in order of joining. In JSON it is its number.
///
/// ```
/// # use parlor_sdk::Seat;
/// let scores = [10, 30];
/// let leader = Seat::all(2).max_by_key(|seat| scores[seat.index()]);
/// assert_eq!(leader, Some(Seat(0).other()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seat(pub u8);

impl Seat {
    /// The seats of a match with `count` of them.
    pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        (0..count).map(|index| Seat(index as u8))
    }

    /// The seat's number, for indexing.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The seat that follows among `count`, going round the table.
    pub fn next(self, count: usize) -> Seat {
        Seat(((self.index() + 1) % count) as u8)
    }

    /// Each of `count` seats once, going round the table from this one.
    pub fn around(self, count: usize) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        (0..count).map(move |step| Seat(((self.index() + step) % count) as u8))
    }

    /// Which way it lies from the middle of a round table of `count` seats, as an x and a y from -1 to 1. The seat
    /// `near` is at the bottom, and the others follow clockwise.
    pub fn direction(self, near: Seat, count: usize) -> (f32, f32) {
        let (sine, cosine) = (std::f32::consts::TAU * (f32::from(self.0) - f32::from(near.0)) / count as f32).sin_cos();
        (-sine, cosine)
    }

    /// Its team among `count` whose members sit in turn, so that partners in a game for four face each other.
    pub fn team(self, count: usize) -> usize {
        self.index() % count
    }

    /// The opponent in a game for two.
    pub fn other(self) -> Seat {
        Seat(self.0 ^ 1)
    }
}
