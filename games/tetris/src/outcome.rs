//! What the platform keeps of a match: places, scores, and the table of high scores that they belong in.

use parlor_sdk::{BestScore, Outcome};

use crate::protocol::{Record, Results};
use crate::rules::{Mode, Rules};

/// Scores share a table only if they were made in the same mode and under the same rules. Practice is kept apart too,
/// since known pieces or a steady speed make any score easier.
pub(crate) fn outcome(results: &Results, mode: Mode, rules: Rules, is_standard: bool) -> Outcome {
    let score = |record: &Record| match mode {
        Mode::Sprint => record.finished.then_some(record.millis as i64),
        Mode::Survival | Mode::ScoreAttack => Some(record.tally.score as i64),
    };
    let outcome = Outcome::Ranking(results.ranking.clone()).with_scores(results.cats.iter().map(score));
    let (mode, best) = match mode {
        // Against others, the score depends on how long they last.
        Mode::Survival if results.cats.len() > 1 => return outcome.because("Last one standing"),
        Mode::Survival => ("Survival", BestScore::MostPoints),
        Mode::Sprint => ("Sprint", BestScore::ShortestTime),
        Mode::ScoreAttack => ("Score attack", BestScore::MostPoints),
    };
    let rules = match rules {
        Rules::Classic => "classic",
        Rules::Modern => "modern",
    };
    let practice = if is_standard { "" } else { ", practice" };
    outcome.high_scores(format!("{mode}, {rules}{practice}"), best)
}
