//! How a finished match went for one player. The end screen and its sound both follow from this.

use parlor_sdk::Seat;

use crate::protocol::Results;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Won,
    Tied,
    Lost,
    /// Alone, the player reached the goal of a race.
    Finished,
    /// Alone, the player's stack reached the top.
    GameOver,
}

impl Verdict {
    /// A spectator gets the verdict of whoever came first.
    pub(super) fn of(results: &Results, viewer: Option<Seat>) -> Self {
        let winners = &results.ranking[0];
        match results.cats[..] {
            [alone] if alone.finished => Self::Finished,
            [_] => Self::GameOver,
            _ if viewer.is_some_and(|viewer| !winners.contains(&viewer)) => Self::Lost,
            _ if winners.len() > 1 => Self::Tied,
            _ => Self::Won,
        }
    }
}
