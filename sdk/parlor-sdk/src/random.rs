//! Randomness that comes out the same when a match is run again.

use std::fmt;
use std::ops::Range;

// A new version of `rand` may draw differently. Take it only if the frozen game's test still passes.
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde::{Deserialize, Serialize};

/// A cryptographic generator (ChaCha20), so what players have seen tells them nothing about what comes next.
///
/// It serialises, so a referee can keep one in its state. Never send it in a message. A seed gives the same numbers
/// on every machine and in every release of the SDK.
///
/// ```
/// # use parlor_sdk::Random;
/// let mut random = Random::from_number(7);
/// let die = random.range(1..7);
/// assert!((1..=6).contains(&die));
/// ```
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Position", into = "Position")]
pub struct Random(ChaCha20Rng);

impl Random {
    pub(crate) fn from_seed(seed: [u8; 32]) -> Self {
        Self(ChaCha20Rng::from_seed(seed))
    }

    /// A generator that anyone who guesses the number can repeat: for tests, and for what is no secret.
    pub fn from_number(number: u64) -> Self {
        Self(ChaCha20Rng::seed_from_u64(number))
    }

    /// A generator of its own, for a stream that must not depend on how much another is used.
    pub fn fork(&mut self) -> Self {
        Self::from_seed(self.0.random())
    }

    /// A number in the range, each as likely as any other.
    ///
    /// # Panics
    /// If the range is empty.
    pub fn range(&mut self, range: Range<u64>) -> u64 {
        self.0.random_range(range)
    }

    /// An index below `length`.
    ///
    /// # Panics
    /// If `length` is 0.
    pub fn index(&mut self, length: usize) -> usize {
        self.range(0..length as u64) as usize
    }

    /// A number from 0 up to, and not including, 1.
    pub fn fraction(&mut self) -> f64 {
        self.0.random()
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// One of the items, unless there is none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.choose(&mut self.0)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}

impl fmt::Debug for Random {
    // The seed must not reach a log.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Random")
    }
}

/// The form in snapshots, which stays readable whatever the library's own becomes.
#[derive(Serialize, Deserialize)]
struct Position {
    seed: [u8; 32],
    word: u64,
}

impl From<Position> for Random {
    fn from(position: Position) -> Self {
        let mut random = Self::from_seed(position.seed);
        random.0.set_word_pos(position.word.into());
        random
    }
}

impl From<Random> for Position {
    fn from(random: Random) -> Self {
        Self { seed: random.0.get_seed(), word: random.0.get_word_pos() as u64 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_generator_goes_on_where_it_was() {
        let mut original = Random::from_number(1);
        for _ in 0..100 {
            let mut restored: Random = serde_json::from_str(&serde_json::to_string(&original).unwrap()).unwrap();
            assert_eq!(restored.range(0..1_000), original.range(0..1_000));
            assert_eq!(restored.fork(), original.fork());
        }
    }
}
