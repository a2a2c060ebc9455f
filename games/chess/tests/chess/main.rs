//! Chess, played through the SDK's harness.

mod bots;
mod clocks;
mod endings;
mod screen;

use chess::{Chess, Move};
use parlor_sdk::Seat;
use parlor_sdk::testing::{Match, MatchBuilder};

const WHITE: Seat = Seat(0);
const BLACK: Seat = Seat(1);

fn builder() -> MatchBuilder<Chess> {
    Match::builder().options(r#"{"white":"first"}"#)
}

fn send(game: &mut Match<Chess>, uci: &str) {
    let seat = game.awaiting().expect("chess says whose move it is")[0];
    game.send(seat, Move::Move { uci: uci.into() });
    game.advance(20);
}

/// A match in which these moves have been made.
fn after(moves: &str) -> Match<Chess> {
    let mut game = builder().start().expect("a match");
    game.advance(20);
    moves.split_whitespace().for_each(|uci| send(&mut game, uci));
    assert_eq!(played(&game), moves.split_whitespace().collect::<Vec<_>>().join(" "));
    game
}

fn played(game: &Match<Chess>) -> String {
    game.referee().state().moves.join(" ")
}

#[test]
fn the_game_without_its_pictures_fits_in_450_lines() {
    let files = std::fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path());
    let sources =
        files.filter(|file| !file.ends_with("pictures.rs")).map(|file| std::fs::read_to_string(file).unwrap());
    assert!(sources.map(|source| source.lines().count()).sum::<usize>() <= 450);
}
