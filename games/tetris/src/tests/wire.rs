//! The messages as a plain client reads them.

use std::collections::BTreeMap;

use parlor_sdk::Seat;
use parlor_sdk::testing::Viewer;
use serde_json::{Value, json};

use super::stage::{A, B, Game, room, started};
use crate::manifest::Options;
use crate::rules::Mode;

fn heard(game: &Game, viewer: impl Into<Viewer>) -> Vec<Value> {
    game.transcript(viewer).json.iter().map(|json| serde_json::from_str(json).expect("a message is JSON")).collect()
}

fn bots(seats: usize) -> Game {
    let room = Seat::all(seats).fold(room(seats), |room, seat| room.bot(seat, 2 - seat.0 % 3));
    room.frame_interval(1_000).start().expect("the room is valid")
}

#[test]
fn a_client_with_no_screen_and_no_stamps_can_play() {
    let mut game = room(2).start().unwrap();
    game.stall(A, u64::MAX / 2);
    game.run_until(|game| game.transcript(A).json.iter().any(|json| json == r#"{"type":"GO GO GO"}"#));
    let please = |game: &mut Game, step| game.send_json(A, None, &json!({"type": "PLZ", "do": step}).to_string());
    for step in
        ["left", "right", "down", "spin", "unspin", "flip", "flip", "nap", "zoom_right", "zoom_left", "zoom_down"]
    {
        please(&mut game, step);
    }
    let piece = json!({"shape": "L", "turn": 0, "x": 0, "y": -1});
    let moved = json!({"type": "I DID", "cat": 0, "do": "zoom_down", "at": 3_000, "piece": piece});
    assert_eq!(heard(&game, A).pop(), Some(moved));

    please(&mut game, "drop");
    let board = [&[".........."; 18][..], &["..L.......", "LLL......."]].concat();
    let piece = json!({"shape": "J", "turn": 0, "x": 3, "y": 18});
    let shown = json!({
        "type": "I HAS", "cat": 0, "board": board, "piece": piece, "next": ["S"], "waiting": 0, "lines": 0, "score": 0,
        "pieces": 1, "attack": 0
    });
    assert_eq!([heard(&game, A).pop(), heard(&game, B).pop()], [Some(shown.clone()), Some(shown)]);
    assert_eq!(game.transcript(A).refusals, [""; 0]);

    while !game.referee().board(A).is_out() {
        please(&mut game, "drop");
    }
    game.run_until(|game| game.outcome().is_some());
    assert_eq!(game.outcome().unwrap().places(), [[B], [A]]);
}

#[test]
fn a_match_runs_from_hai_to_kthxbai_with_art_only_when_it_changed() {
    let mut game = bots(5);
    let spectator = game.watch();
    game.run_to_end();
    for viewer in Seat::all(5).map(Viewer::from).chain([spectator]) {
        let messages = heard(&game, viewer);
        assert_eq!([&messages[0]["type"], &messages[messages.len() - 1]["type"]], ["HAI", "KTHXBAI"]);
        let mut last_art = BTreeMap::new();
        for message in messages.iter().filter(|message| message["type"] == "I HAS") {
            let art: [String; 20] = serde_json::from_value(message["board"].clone()).unwrap();
            assert!(art.iter().all(|row| row.len() == 10));
            assert_ne!(last_art.insert(message["cat"].to_string(), art.clone()), Some(art));
        }
    }
}

#[test]
fn messages_are_small() {
    let mut game = bots(2);
    game.advance(60_000);
    let longest = |kind| game.transcript(A).json.iter().filter(|json| json.contains(kind)).map(String::len).max();
    assert!(longest("I DID").unwrap() <= 100 && longest("I HAS").unwrap() <= 420);
}

#[test]
fn the_catch_up_and_the_snapshot_do_not_grow_with_the_match() {
    let mut game = started(room(1).options(r#"{"steady":true}"#).bot(A, 2));
    for millis in [10_000, 600_000] {
        game.advance(millis);
        let before = game.transcript(A).json.len();
        game.reopen(A);
        let catch_up = &game.transcript(A).json[before..];
        assert!(catch_up.concat().len() < 1_400 && game.snapshot().len() < 1_100 && game.outcome().is_none());
    }
}

#[test]
fn a_referee_restored_at_every_event_says_the_same() {
    let play = |room: parlor_sdk::testing::MatchBuilder<_>| {
        let mut game: Game = room.options(r#"{"rules":"modern"}"#).bot(A, 2).bot(B, 0).start().unwrap();
        game.run_to_end();
        game.transcript(A).json.clone()
    };
    assert_eq!(play(room(2).restore_at_every_event()), play(room(2)));
}

#[test]
fn a_match_of_the_first_version_goes_on_as_survival() {
    let mut game = bots(2);
    game.advance(20_000);
    let present = game.snapshot();
    let first = String::from_utf8(present.clone()).unwrap().replace(r#""mode":"survival","#, "");
    let first = first.replace(r#""version":2"#, r#""version":1"#);
    assert!(!first.contains("mode") && first.contains(r#""version":1"#));
    game.restore(first.as_bytes()).unwrap();
    assert_eq!(game.snapshot(), present);
    let options: Options = serde_json::from_str(r#"{"rules":"classic","steady":false}"#).unwrap();
    assert_eq!(options.mode, Mode::Survival);
}
