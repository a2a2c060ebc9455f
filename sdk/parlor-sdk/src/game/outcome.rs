//! How a match ends.

use serde::{Deserialize, Serialize};

use crate::Seat;
use crate::contract::bindings::exports::parlor::game1_0_0::referee;
use crate::contract::bindings::exports::parlor::game1_1_0::standing;

/// How a match ended.
///
/// ```
/// # use parlor_sdk::{BestScore, Outcome, Seat};
/// let mate = Outcome::winner(Seat(1), 2).because("Checkmate");
/// let partners = Outcome::by_team_score(&[510, 320], [0, 1, 0, 1]);
/// let burnt = Outcome::shared(false, 3).because("The fire reached the village");
/// let sprint = Outcome::tie(1).with_scores([61_250]).high_scores("Sprint", BestScore::ShortestTime);
/// assert_eq!(partners.places(), [[Seat(0), Seat(2)], [Seat(1), Seat(3)]]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// Places from first to last, each with the seats that share it. Every seat appears once.
    Ranking(Vec<Vec<Seat>>),
    /// No result, for this reason.
    Void(String),
    /// A ranking, and more about it.
    Results(Results),
}

/// A ranking with scores, teams or a reason. The methods of [`Outcome`] make one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Results {
    /// As in [`Outcome::Ranking`].
    pub places: Vec<Vec<Seat>>,
    /// By seat, or empty.
    pub scores: Vec<Option<i64>>,
    /// The number of each seat's team, or empty.
    pub teams: Vec<u8>,
    /// Whether everyone won or lost together.
    pub shared_win: Option<bool>,
    /// Why it ended so.
    pub reason: Option<String>,
    /// The table of high scores that the scores are entered in.
    pub table: Option<(String, BestScore)>,
}

/// Which score leads a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BestScore {
    /// The highest.
    MostPoints,
    /// The lowest.
    FewestPoints,
    /// The lowest, in milliseconds.
    ShortestTime,
}

impl Outcome {
    /// Ranks the seats by their scores, given in seat order. The highest wins, and equal ones tie. To show the scores
    /// too, add [`with_scores`](Self::with_scores).
    ///
    /// ```
    /// # use parlor_sdk::{Outcome, Seat};
    /// let ranking = vec![vec![Seat(1)], vec![Seat(0), Seat(2)]];
    /// assert_eq!(Outcome::by_score([10, 30, 10]), Outcome::Ranking(ranking));
    /// ```
    pub fn by_score<T: Ord>(scores: impl IntoIterator<Item = T>) -> Self {
        let mut places = std::collections::BTreeMap::<T, Vec<Seat>>::new();
        for (score, seat) in scores.into_iter().zip(Seat::all(64)) {
            places.entry(score).or_default().push(seat);
        }
        Self::Ranking(places.into_values().rev().collect())
    }

    /// One of `seats` seats wins, and the others share second place.
    pub fn winner(winner: Seat, seats: usize) -> Self {
        Self::by_score(Seat::all(seats).map(|seat| seat == winner))
    }

    /// All of `seats` seats share first place.
    pub fn tie(seats: usize) -> Self {
        Self::Ranking(vec![Seat::all(seats).collect()])
    }

    /// All of `seats` seats win or lose together. Such a match changes no rating.
    pub fn shared(won: bool, seats: usize) -> Self {
        Self::tie(seats).with(|results| results.shared_win = Some(won))
    }

    /// Ranks teams by their scores, the highest first. `teams` gives each seat's, as an index into `scores`.
    pub fn by_team_score(scores: &[i64], teams: impl IntoIterator<Item = usize>) -> Self {
        let teams: Vec<usize> = teams.into_iter().collect();
        let scores = teams.iter().map(|&team| scores[team]);
        let outcome = Self::by_score(scores.clone()).with_scores(scores);
        outcome.with(|results| results.teams = teams.iter().map(|&team| team as u8).collect())
    }

    /// Shows each seat's score with the result and in the history. It does not change the ranking. A seat may have
    /// `None`, as one that did not finish has no time.
    pub fn with_scores(self, scores: impl IntoIterator<Item = impl Into<Option<i64>>>) -> Self {
        self.with(|results| results.scores = scores.into_iter().map(Into::into).collect())
    }

    /// Says in a few words why it ended so.
    pub fn because(self, reason: impl Into<String>) -> Self {
        self.with(|results| results.reason = Some(reason.into()))
    }

    pub(crate) fn because_by_default(self, reason: &str) -> Self {
        self.with(|results| _ = results.reason.get_or_insert_with(|| reason.into()))
    }

    /// Enters the scores in a table of high scores, which the leaderboard shows under this name.
    pub fn high_scores(self, table: impl Into<String>, best: BestScore) -> Self {
        self.with(|results| results.table = Some((table.into(), best)))
    }

    /// The places from first to last. A void match has none.
    pub fn places(&self) -> &[Vec<Seat>] {
        match self {
            Self::Ranking(places) | Self::Results(Results { places, .. }) => places,
            Self::Void(_) => &[],
        }
    }

    /// What it says beside the places.
    pub fn results(&self) -> Option<&Results> {
        if let Self::Results(results) = self { Some(results) } else { None }
    }

    fn with(self, change: impl FnOnce(&mut Results)) -> Self {
        let mut results = match self {
            Self::Ranking(places) => Results { places, ..Results::default() },
            Self::Results(results) => results,
            Self::Void(_) => return self,
        };
        change(&mut results);
        Self::Results(results)
    }

    /// The same with these seats in a last place of their own.
    pub(crate) fn with_last(mut self, last: Vec<Seat>) -> Self {
        if let Self::Ranking(places) | Self::Results(Results { places, .. }) = &mut self {
            places.iter_mut().for_each(|place| place.retain(|seat| !last.contains(seat)));
            // An empty place that the game made is its mistake, and must still be reported.
            if !last.is_empty() {
                places.retain(|place| !place.is_empty());
                places.push(last);
            }
        }
        self
    }

    pub(crate) fn to_wit(&self) -> referee::Outcome {
        if let Self::Void(reason) = self {
            return referee::Outcome::Void(reason.clone());
        }
        referee::Outcome::Ranking(self.places().iter().map(|place| place.iter().map(|seat| seat.0).collect()).collect())
    }
}

impl Results {
    pub(crate) fn into_wit(self) -> standing::Results {
        let shared = self.shared_win.map_or(0, |_| self.places.iter().map(Vec::len).sum());
        let seats = (0..shared.max(self.scores.len()).max(self.teams.len())).map(|seat| standing::SeatResult {
            score: self.scores.get(seat).copied().flatten(),
            team: self.teams.get(seat).copied(),
            won: self.shared_win,
        });
        let table = self.table.map(|(name, best)| standing::ScoreTable {
            name,
            best: match best {
                BestScore::MostPoints => standing::BestScore::MostPoints,
                BestScore::FewestPoints => standing::BestScore::FewestPoints,
                BestScore::ShortestTime => standing::BestScore::ShortestTime,
            },
        });
        standing::Results { seats: seats.collect(), reason: self.reason, table }
    }
}
