//! How well each level of the bot plays.

use parlor_sdk::Seat;

use super::stage::{A, B, assert_penalties_add_up, room, started};

/// In how many of ten matches the first level beats the second, taking each seat in turn.
fn wins(stronger: u8, weaker: u8, rules: &str) -> usize {
    let won = |&seed: &u64| {
        let seat = Seat(seed as u8 % 2);
        let room = room(2).seed(seed).options(format!(r#"{{"rules":"{rules}"}}"#));
        let mut game = started(room.bot(seat, stronger).bot(seat.other(), weaker));
        let outcome = game.run_to_end();
        assert_penalties_add_up(&game);
        assert!([A, B].iter().all(|&seat| game.transcript(seat).refusals.is_empty()));
        outcome.places()[0] == [seat]
    };
    (0..10).filter(won).count()
}

#[test]
fn the_strongest_bot_clears_a_thousand_lines_at_the_first_level() {
    let survives = |&seed: &u64| {
        let mut game = started(room(1).seed(seed).options(r#"{"steady":true}"#).bot(A, 2));
        game.run_until(|game| game.outcome().is_some() || game.referee().board(A).tally().lines >= 1_000);
        game.outcome().is_none()
    };
    let survived = (0..10).filter(survives).count();
    assert!(survived >= 9, "on {survived} of 10 seeds");
}

#[test]
fn the_strongest_bot_beats_the_weakest() {
    for rules in ["classic", "modern"] {
        assert!(wins(2, 0, rules) >= 9);
    }
}

#[test]
fn each_level_beats_the_one_below() {
    assert!(wins(2, 1, "classic") >= 8 && wins(1, 0, "classic") >= 8);
}

#[test]
fn gravity_ends_even_the_strongest_bots_game() {
    let mut game = started(room(1).bot(A, 2));
    assert_eq!(game.run_to_end().places(), [[A]]);
    assert!(game.referee().board(A).tally().lines > 100);
}
