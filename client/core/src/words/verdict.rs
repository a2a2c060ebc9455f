//! How a match ended, in words.

use parlor_model::{BestScore, MatchRecord, Nick, Outcome, Placing, Scorecard, Seat};
use parlor_protocol::{MatchInfo, PlayerInfo};
use parlor_words::say;

use super::days::{DAY_MILLIS, span};
use super::{clock, joined, name_list};

/// The scores of so many players or teams are named, and then only one's own.
const NAMED_SCORES: usize = 4;

/// A finished match, as one viewer is told of it.
pub struct Verdict<'a> {
    outcome: &'a Outcome,
    scorecard: &'a Scorecard,
    /// By seat.
    players: Vec<&'a Nick>,
    own: Option<Seat>,
    duration: Option<u64>,
}

impl<'a> Verdict<'a> {
    /// As a spectator has it.
    pub fn new(outcome: &'a Outcome, scorecard: &'a Scorecard, players: &'a [PlayerInfo]) -> Self {
        let players = players.iter().map(|player| &player.nick).collect();
        Self { outcome, scorecard, players, own: None, duration: None }
    }

    /// None until the match is over.
    pub fn of_match(current: &'a MatchInfo) -> Option<Self> {
        let verdict = Self::new(current.outcome.as_ref()?, &current.scorecard, &current.players);
        Some(Self { own: current.seat, duration: current.duration, ..verdict })
    }

    pub fn of_record(record: &'a MatchRecord, own: Option<Seat>) -> Self {
        let players = record.players.iter().map(|player| &player.nick).collect();
        Self { outcome: &record.outcome, scorecard: &record.scorecard, players, own, duration: Some(record.duration) }
    }

    /// Who won.
    pub fn headline(&self) -> String {
        let places = match self.outcome {
            Outcome::Void(reason) => return say!("result-void", reason),
            Outcome::Ranking(places) => places,
        };
        let winners = self.scorecard.winners(places);
        let is_shared = self.scorecard.is_shared();
        let (seats, has_won) = match (winners.is_empty(), is_shared) {
            (true, false) => {
                return if self.players.len() == 1 { say!("result-game-over") } else { say!("result-draw") }.into();
            }
            (true, true) => (places.concat(), false),
            (false, _) => (winners, true),
        };
        // Whoever left is ranked apart, and the others have still won together.
        let is_together = is_shared && seats.len() > 1 && seats.len() >= places.first().map_or(0, Vec::len);
        let has_own = self.own.is_some_and(|own| seats.contains(&own));
        let mut names = Vec::from_iter(has_own.then_some(say!("you")));
        names.extend(seats.iter().filter(|&&seat| Some(seat) != self.own).map(|&seat| self.nick(seat)));
        let (count, names) = (names.len(), name_list(names));
        // A shared loss is everyone's, so one that is not made together is one player's.
        match (has_won, has_own, is_together) {
            (true, true, true) => say!("result-you-won-together").into(),
            (true, true, false) if count == 1 => say!("result-you-won").into(),
            (true, true, false) => say!("result-won-with-you", names),
            (true, false, true) => say!("result-won-together", names),
            (true, false, false) => say!("result-won", count, names),
            (false, true, true) => say!("result-you-lost-together").into(),
            (false, true, false) => say!("result-you-lost").into(),
            (false, false, true) => say!("result-lost-together", names),
            (false, false, false) => say!("result-lost", names),
        }
    }

    /// The reason and the scores. It is empty if the game gives neither.
    pub fn details(&self) -> String {
        joined(&[self.scorecard.reason.as_deref().unwrap_or_default(), &self.scores()])
    }

    /// It is empty where the scores are times, which a game may count from another moment than the match's start.
    pub fn length(&self) -> String {
        let is_timed = self.best() == BestScore::ShortestTime && !self.sides().is_empty();
        let in_words = |millis| if millis < DAY_MILLIS { clock(millis) } else { span(millis) };
        self.duration.filter(|_| !is_timed).map(in_words).unwrap_or_default()
    }

    /// Who played, unless the details name them.
    pub(super) fn players(&self) -> String {
        let are_named = self.names_scores() && self.sides().iter().map(Vec::len).sum::<usize>() == self.players.len();
        if are_named { String::new() } else { super::names(self.players.iter().copied()) }
    }

    /// `Sprint: Ann 1:01.25 · Bo 1:12.00`, or `Score: 18` where all have made one score.
    fn scores(&self) -> String {
        let table = self.scorecard.table.as_ref().map(|table| table.name.as_str());
        let names_scores = self.names_scores();
        let mut text = String::new();
        for (index, side) in self.sides().iter().enumerate() {
            let points = score(side[0].score.unwrap_or_default(), self.best());
            if !names_scores {
                return format!("{}: {points}", table.unwrap_or(say!("result-score")));
            }
            if index < NAMED_SCORES || side.iter().any(|placing| Some(placing.seat) == self.own) {
                let names = name_list(side.iter().map(|placing| self.nick(placing.seat)).collect());
                text = joined(&[&text, &super::tally(&names, &points)]);
            }
        }
        match table {
            // It says what was played, even if nobody has a score.
            Some(table) if text.is_empty() => table.into(),
            Some(table) => format!("{table}: {text}"),
            None => text,
        }
    }

    fn names_scores(&self) -> bool {
        self.sides().first().is_some_and(|side| side.len() < self.players.len())
    }

    /// Those who have a score, from the first place on. Partners who have the same are one side.
    fn sides(&self) -> Vec<Vec<&Placing>> {
        let Outcome::Ranking(places) = self.outcome else { return Vec::new() };
        let placings = places.iter().flatten().filter_map(|seat| self.scorecard.results.get(seat.index()));
        let mut sides: Vec<Vec<&Placing>> = Vec::new();
        for placing in placings.filter(|placing| placing.score.is_some()) {
            let is_partner = |other: &Placing| match placing.team {
                Some(_) => other.team == placing.team,
                None => placing.won.is_some() && other.won == placing.won,
            };
            match sides.iter_mut().find(|side| side[0].score == placing.score && is_partner(side[0])) {
                Some(side) => side.push(placing),
                None => sides.push(vec![placing]),
            }
        }
        sides
    }

    fn best(&self) -> BestScore {
        self.scorecard.table.as_ref().map_or(BestScore::MostPoints, |table| table.best)
    }

    fn nick(&self, seat: Seat) -> &str {
        self.players.get(seat.index()).map_or(say!("result-someone"), |nick| nick.as_str())
    }
}

/// `12,500`, or a time as `1:01.25`.
pub fn score(score: i64, best: BestScore) -> String {
    let size = score.unsigned_abs();
    let text = match best {
        BestScore::ShortestTime => {
            say!("number-decimal", whole = clock(size), fraction = format_args!("{:02}", size % 1000 / 10))
        }
        _ => in_thousands(size),
    };
    if score < 0 { format!("−{text}") } else { text }
}

fn in_thousands(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    say!("number-thousands", thousands = in_thousands(number / 1000), rest = format_args!("{:03}", number % 1000))
}
