//! What the platform keeps of a match: places, scores, and the table of high scores that they belong in.

use parlor_sdk::{BestScore, Outcome};

use crate::protocol::{Record, Results};
use crate::rules::{Board, Mode, Rules};

/// Scores share a table only if they were made in the same mode and under the same rules. Practice is kept apart too,
/// since known pieces or a steady speed make any score easier.
pub(crate) fn outcome(results: &Results, boards: &[Board], is_standard: bool) -> Outcome {
    let (mode, rules) = (boards[0].mode(), boards[0].rules());
    let score = |record: &Record| match mode {
        Mode::Sprint => record.finished.then_some(record.millis as i64),
        Mode::Survival | Mode::ScoreAttack => Some(record.tally.score as i64),
    };
    let outcome = Outcome::Ranking(results.ranking.clone()).with_scores(results.cats.iter().map(score));
    // The runners-up are the last who stood in the winner's way.
    let is_forfeit = results.ranking.get(1).is_some_and(|cats| cats.iter().all(|cat| boards[cat.index()].gave_up()));
    let outcome = if is_forfeit { outcome.because("Forfeit") } else { outcome };
    let (mode, best) = match mode {
        // Against others, the score depends on how long they last.
        Mode::Survival if is_forfeit => return outcome,
        Mode::Survival if results.ranking[0].len() > 1 => return outcome.because("Out together"),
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
