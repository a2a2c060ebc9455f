//! Looks through every waiting hand for the best, a slice at a time.

use std::collections::BTreeSet;

use super::candidates::{self, Candidate};
use super::rating::Rating;
use crate::knowledge::Knowledge;
use crate::rules::{Conditions, HAND, Tiles, Value, Wait, Worth};

/// The work in one slice, counted in candidates.
const SLICE: usize = 2_000;
/// The richest deals make a great many good hands. With one that can win, the search ends after this many slices.
const ENOUGH_SLICES: usize = 30;
/// Finding and scoring a hand's waits costs about as much as this many candidates, for each wait and once more.
const RATING_COST: usize = 6;

pub(crate) struct Search {
    /// None once the search is over.
    candidates: Option<Box<dyn Iterator<Item = Candidate>>>,
    slices: usize,
    rated: BTreeSet<Tiles>,
    best: Option<(Rating, Tiles)>,
    dealt: Tiles,
    unseen: Tiles,
    conditions: Conditions,
}

impl Search {
    pub(crate) fn new(known: &Knowledge) -> Self {
        Self {
            candidates: Some(Box::new(candidates::all(known.dealt))),
            slices: 0,
            rated: BTreeSet::new(),
            best: None,
            dealt: known.dealt,
            unseen: known.unseen(),
            conditions: known.conditions(known.me.unwrap_or_default()),
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.candidates.is_some()
    }

    /// Does one slice. It gives the best hand once the search is over: any 13 tiles if none of them waits.
    pub(crate) fn advance(&mut self) -> Option<Tiles> {
        if self.slices >= ENOUGH_SLICES && self.best.is_some_and(|(best, _)| best.worth == Worth::Enough) {
            self.candidates = None;
        }
        self.slices += 1;
        let mut work = 0;
        while work < SLICE {
            let Some(candidate) = self.candidates.as_mut().and_then(Iterator::next) else {
                self.candidates = None;
                return Some(self.best.map_or_else(|| self.dealt.iter().take(HAND).collect(), |(_, hand)| hand));
            };
            work += 1;
            if self.is_promising(&candidate) && self.rated.insert(candidate.hand) {
                work += self.rate(candidate.hand);
            }
        }
        None
    }

    /// A hand is only as good as its best wait in its best reading, and that one comes up as a candidate too.
    fn is_promising(&self, &Candidate { hand, wait, reading }: &Candidate) -> bool {
        let Some((best, _)) = self.best else { return true };
        let Some(tiles) = hand.with(wait).filter(|_| self.unseen.kinds().has(wait)) else { return false };
        Worth::of(&Value::of_reading(tiles, wait, reading, self.conditions)) >= best.worth.max(Worth::OneHanShort)
    }

    /// Returns the work that it took.
    fn rate(&mut self, hand: Tiles) -> usize {
        let waits = Wait::all(hand, self.conditions);
        let rating = Rating::of(&waits, self.dealt.minus(hand), self.unseen);
        if self.best.is_none_or(|(best, _)| rating > best) {
            self.best = Some((rating, hand));
        }
        RATING_COST * (waits.len() + 1)
    }
}
