//! The order of the pieces.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Rules, Shape};

const MULTIPLIER: u32 = 15_731;
const MODULUS: u32 = 32_003;
pub(crate) const SEEDS: RangeInclusive<u32> = 1..=MODULUS - 1;

/// The endless order of pieces. Every board has a copy, so all get the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dealer {
    rules: Rules,
    number: u32,
    /// One bit for each shape that has left the current bag. Classic rules put every shape straight back.
    drawn: u8,
}

impl Dealer {
    pub(crate) fn new(rules: Rules, seed: u32) -> Self {
        Self { rules, number: seed, drawn: 0 }
    }

    pub(crate) fn deal(&mut self) -> Shape {
        self.number = self.number * MULTIPLIER % MODULUS;
        let mut bag = Shape::ALL.into_iter().filter(|&shape| self.drawn & 1 << shape as u8 == 0);
        let left = bag.clone().count();
        let shape = bag.nth(self.number as usize % left).expect("the index is below the count");
        if self.rules == Rules::Modern {
            self.drawn = if left == 1 { 0 } else { self.drawn | 1 << shape as u8 };
        }
        shape
    }

    /// The next shapes, as many as a player is shown.
    pub(crate) fn previews(mut self) -> impl Iterator<Item = Shape> {
        (0..self.rules.previews()).map(move |_| self.deal())
    }
}
