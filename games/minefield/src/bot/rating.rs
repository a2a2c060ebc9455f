//! How good a hand is to wait with.

use crate::rules::{KEPT, Kinds, TURNS, Tile, Tiles, Wait, Worth};

/// Roughly the chance that the other player discards one given unseen tile before the match is over.
const DISCARD_CHANCE: f32 = 0.12;
/// Terminals and honours look safe, so they are discarded sooner.
const ORPHAN_APPEAL: f32 = 1.25;
/// The share of the other's discards that give ippatsu or houtei.
const LUCKY_SHARE: f32 = 1.5 / TURNS as f32;

/// A hand that can win on any discard goes before one that cannot; then the higher score.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Rating {
    /// Of the best wait that the other player could hold.
    pub(super) worth: Worth,
    score: f32,
}

impl Rating {
    pub(super) fn of(waits: &[Wait], spare: Tiles, unseen: Tiles) -> Self {
        let mut all = 0.0;
        let mut winning = 0.0;
        let mut worth = Worth::TooCheap;
        for wait in waits.iter().filter(|wait| unseen.kinds().has(wait.tile)) {
            let copies = unseen.count(wait.tile) as f32 * discard_likelihood(wait.tile);
            all += copies;
            winning += copies * payoff(wait);
            worth = worth.max(wait.worth());
        }
        // The first wait to be discarded settles it: that one wins, or leaves the hand in furiten.
        let expected = all * DISCARD_CHANCE;
        let score = if all > 0.0 { expected / (1.0 + expected / 2.0) * winning / all } else { 0.0 };
        let held = spare.count_of(waits.iter().map(|wait| wait.tile).collect());
        Self { worth, score: score * furiten_factor(held) }
    }
}

fn discard_likelihood(tile: Tile) -> f32 {
    if Kinds::ORPHANS.has(tile) { ORPHAN_APPEAL } else { 1.0 }
}

/// Any win takes the match, so points only tip the balance.
fn payoff(wait: &Wait) -> f32 {
    match wait.worth() {
        Worth::Enough => 1.0 + wait.value.points as f32 / 100_000.0,
        Worth::OneHanShort => LUCKY_SHARE,
        Worth::TooCheap => 0.0,
    }
}

/// Each spare tile that is a wait takes the place of a dangerous one among those kept. More than that force furiten.
fn furiten_factor(held_waits: usize) -> f32 {
    0.96f32.powi(held_waits as i32) * 0.85f32.powi(held_waits.saturating_sub(KEPT) as i32)
}
