//! Spades, played through the SDK's harness.

mod bots;
mod rules;
mod secrets;

use parlor_sdk::Seat;
use parlor_sdk::serde_json::{self, Value, json};
use parlor_sdk::testing::Match;
use parlor_sdk::turns::TurnBased;
use spades::{Move, Spades};

/// Changes the referee's state as JSON.
fn edit(game: &mut Match<Spades>, change: impl FnOnce(&mut Value)) {
    let mut snapshot: Value = serde_json::from_slice(&game.snapshot()).expect("JSON");
    change(&mut snapshot["state"]["game"]);
    game.restore(snapshot.to_string().as_bytes()).expect("a state");
    Seat::all(4).for_each(|seat| game.reopen(seat));
}

/// A match whose seats hold these cards, and in which seat 0 bids first.
fn dealt(hands: [&str; 4]) -> Match<Spades> {
    let start = |seed| Match::<Spades>::builder().seed(seed).start().expect("a match");
    let mut game = (0..).map(start).find(|game| game.awaiting() == Some(vec![Seat(0)])).expect("a seed");
    edit(&mut game, |state| {
        for (seat, hand) in hands.into_iter().enumerate() {
            state["hands"][seat]["cards"] = json!(hand.split_whitespace().collect::<Vec<_>>());
        }
    });
    game
}

fn act(game: &mut Match<Spades>, chosen: Move) {
    let seat = game.awaiting().expect("Spades says whose move it is")[0];
    game.send(seat, chosen);
    game.advance(20);
}

fn bid(game: &mut Match<Spades>, bids: [u8; 4]) {
    bids.into_iter().for_each(|tricks| act(game, Move::Bid { tricks }));
}

fn play(game: &mut Match<Spades>, cards: &str) {
    cards.split_whitespace().for_each(|card| act(game, Move::Play { card: card.parse().expect("a card") }));
}

/// Makes the first legal move until the hand is over.
fn play_out(game: &mut Match<Spades>) {
    while let Some(&seat) = game.awaiting().unwrap_or_default().first() {
        act(game, game.referee().state().moves(seat)[0]);
    }
}

#[test]
fn over_days_whoever_comes_back_finds_the_last_trick_on_the_table() {
    for (builder, stays) in [(Match::<Spades>::builder(), false), (Match::builder().days_per_move(1), true)] {
        let mut game = builder.start().expect("a match");
        bid(&mut game, [3; 4]);
        for _ in 0..5 {
            let seat = game.awaiting().expect("a turn")[0];
            let chosen = game.referee().state().moves(seat)[0];
            act(&mut game, chosen);
        }
        game.reopen(Seat(0));
        game.advance(20);
        let view = game.view(Seat(0));
        let trick = &game.referee().state().plays[..4];
        assert!(trick.iter().all(|(_, card)| view.find(&card.name()).is_some()));
        assert_eq!(view.shows("Last trick"), stays);
    }
}

#[test]
fn the_game_without_its_pictures_fits_in_550_lines() {
    let files = std::fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path());
    let sources =
        files.filter(|file| !file.ends_with("pictures.rs")).map(|file| std::fs::read_to_string(file).unwrap());
    assert!(sources.map(|source| source.lines().count()).sum::<usize>() <= 550);
}
