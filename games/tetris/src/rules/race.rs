//! The places in a sprint or a score attack.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlor_sdk::{MatchTime, Seat};

use super::{Board, Mode};

/// What a player achieved. Greater is better, so a later case beats an earlier one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Achievement {
    /// Leaving early loses, whatever the lead.
    GaveUp,
    /// The lines of a sprint that was not finished.
    Lines(u32),
    FinishedAt(Reverse<MatchTime>),
    Score(u64),
}

impl Achievement {
    fn of(board: &Board) -> Self {
        match board.mode() {
            _ if board.gave_up() => Self::GaveUp,
            Mode::Sprint if board.has_finished() => Self::FinishedAt(Reverse(board.time())),
            Mode::Sprint => Self::Lines(board.tally().lines),
            Mode::ScoreAttack | Mode::Survival => Self::Score(board.tally().score),
        }
    }
}

/// The places from first to last, for boards in the order of their seats.
pub(crate) fn race_ranking(boards: &[Board]) -> Vec<Vec<Seat>> {
    let mut places = BTreeMap::<Achievement, Vec<Seat>>::new();
    for (seat, board) in Seat::all(boards.len()).zip(boards) {
        places.entry(Achievement::of(board)).or_default().push(seat);
    }
    places.into_values().rev().collect()
}
