//! The three bots.

use parlor_sdk::turns::TurnBased;
use parlor_sdk::{Outcome, Random};

use crate::*;

fn choice(moves: &str, level: usize) -> String {
    let game = after(moves);
    let mut search = game.referee().state().search(game.awaiting().expect("a mover")[0], level).expect("a search");
    let mut random = Random::from_number(1);
    while search.step(&mut random).is_some() {}
    let Move::Move { uci } = search.best().expect("a move");
    uci
}

#[test]
fn every_level_mates_in_one() {
    for level in 0..3 {
        assert_eq!(choice("f2f3 e7e5 g2g4", level), "d8h4");
    }
}

#[test]
fn the_strongest_sees_a_mate_in_two() {
    assert_eq!(choice("e2e4 e7e5 g1f3 d7d6 f1c4 c8g4 b1c3 g7g6 f3e5 g4d1", 2), "c4f7");
}

#[test]
fn each_level_beats_the_one_below() {
    for level in 1..3 {
        let mut game = builder().bot(WHITE, level - 1).bot(BLACK, level).start().unwrap();
        assert_eq!(game.run_to_end(), Outcome::winner(BLACK, 2).because("Checkmate"), "{}", played(&game));
        assert!(game.transcript(BLACK).refusals.is_empty());
    }
}

#[test]
fn a_bot_allows_a_takeback_and_plays_on() {
    let mut game = builder().bot(BLACK, 0).start().unwrap();
    send(&mut game, "e2e4");
    game.advance(2_000);
    game.choose(WHITE, "Takeback");
    game.advance(100);
    assert_eq!(played(&game), "");
    send(&mut game, "d2d4");
    game.choose(WHITE, "Draw");
    game.advance(2_000);
    assert_eq!((game.referee().state().moves.len(), game.outcome()), (2, None));
}
