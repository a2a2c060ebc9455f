//! What players and spectators see and hear.

use std::collections::BTreeSet;

use parlor_sdk::{Game as _, Seat};

use super::stage::{A, B, C, D, GAPPY, Game, LONG_BOI, READY, arrange_seat, drawn_cells, room, started, wells};
use crate::Tetris;
use crate::rules::{GO_AT, Move};

fn quad(game: &mut Game, seat: Seat) {
    arrange_seat(game, seat, &[GAPPY, READY, READY, READY, READY], LONG_BOI);
    game.tap(seat, "drop");
    game.advance(20);
}

fn top_out(game: &mut Game, seat: Seat) {
    while !game.referee().board(seat).is_out() {
        game.tap(seat, "drop");
        game.advance(100);
    }
}

#[test]
fn a_player_sees_both_neighbours_and_a_spectator_sees_all() {
    for (seats, boards) in [(1, 1), (2, 2), (4, 3), (16, 3)] {
        let mut game = started(room(seats));
        let spectator = game.watch();
        assert_eq!((wells(&game.view(A)).len(), wells(&game.view(spectator)).len()), (boards, seats));
    }
    let view = started(room(4)).view(A);
    assert!(view.shows("Player 4") && view.shows("Player 2") && !view.shows("Player 3"));
}

#[test]
fn a_neighbour_sees_the_falling_piece_move() {
    let mut game = started(room(2));
    let before = wells(&game.view(B)).remove(0);
    game.tap(A, "left");
    game.advance(20);
    assert_ne!(wells(&game.view(B))[0], before);
}

#[test]
fn the_rules_decide_how_many_next_pieces_show() {
    for (rules, previews) in [("classic", 1), ("modern", 5)] {
        let view = started(room(1).options(format!(r#"{{"rules":"{rules}"}}"#))).view(A);
        assert_eq!((view.grids().len() - 1, view.shows("HOLD")), (previews, rules == "modern"));
    }
}

#[test]
fn the_ghost_shows_where_the_piece_will_land_unless_it_is_turned_off() {
    let (piece, ghost) = ([(3, 19), (4, 19), (5, 19), (5, 20)], [(3, 0), (4, 0), (5, 0), (5, 1)]);
    for (settings, cells) in [("{}", [piece, ghost].concat()), (r#"{"ghost":false}"#, piece.to_vec())] {
        let mut game = started(room(1).settings(A, settings));
        game.advance(20);
        assert_eq!(drawn_cells(&game.view(A)), BTreeSet::from_iter(cells));
    }
}

#[test]
fn combos_and_attacks_get_captions_and_sounds_and_waiting_penalties_a_number() {
    let mut game = started(room(2));
    quad(&mut game, A);
    assert!(game.view(A).shows("BEHOLD MAH LONG BOI") && game.view(B).shows("HOO THREW DAT?"));
    quad(&mut game, A);
    assert!(game.view(A).shows("COMBO 2") && game.view(B).shows("COMBO 2"));
    let played = |seat, sound: &str| game.transcript(seat).sounds.iter().any(|name| name == sound);
    assert!(played(A, "feast") && played(A, "pounce") && played(B, "hiss"));
    game.advance(2_500);
    assert!(game.view(B).texts().contains(&"7") && !game.view(A).shows("COMBO"));
}

#[test]
fn a_player_who_is_out_goes_on_to_watch_everyone() {
    let mut game = started(room(5));
    top_out(&mut game, A);
    assert!(game.view(A).shows("OH NOES"));
    game.advance(2_600);
    assert_eq!(wells(&game.view(A)).len(), 5);
}

#[test]
fn the_end_screen_has_lines_pieces_per_second_and_attack_per_minute() {
    let mut game = started(room(2));
    quad(&mut game, A);
    game.advance_to(GO_AT + 3_949);
    game.leave(B);
    game.run_to_end();
    game.advance(20);
    let view = game.view(A);
    assert!(view.shows("U WINZ!") && view.shows("PIECES/SEC") && view.shows("ATTACK/MIN"));
    // One piece, four lines and three penalties in four seconds.
    assert!(view.texts().windows(4).any(|row| row == ["Player 1", "4", "0.25", "45.0"]), "{:?}", view.texts());
    assert_eq!(game.frame(A).redraw_at(), None);
}

#[test]
fn a_quiet_board_is_not_redrawn_until_its_piece_falls() {
    let mut game = started(room(2));
    game.advance(1_100);
    assert_eq!(game.frame(A).redraw_at(), Some(GO_AT + 2_000));
}

#[test]
fn the_catch_up_gives_the_same_view_as_having_been_there() {
    let mut game = started(room(5).options(r#"{"rules":"modern"}"#));
    let spectator = game.watch();
    let compare = |game: &mut Game| {
        game.advance(2_600);
        for viewer in [A.into(), B.into(), C.into(), spectator] {
            game.input(viewer, []);
            let watched = game.view(viewer);
            game.reopen(viewer);
            assert!(game.view(viewer) == watched, "for {viewer:?}");
        }
    };
    // As in a replay, A's screen only hears of its moves.
    for step in [Move::Hold, Move::Left, Move::Drop, Move::Spin] {
        game.send(A, step.into());
    }
    compare(&mut game);
    quad(&mut game, A);
    top_out(&mut game, C);
    compare(&mut game);
    top_out(&mut game, B);
    game.leave(D);
    game.leave(Seat(4));
    game.run_to_end();
    compare(&mut game);
}

#[test]
fn every_sound_played_is_an_asset() {
    let mut game = started(room(2).options(r#"{"rules":"modern"}"#));
    for key in ["left", "spin", "hold"] {
        game.tap(A, key);
    }
    for _ in 0..10 {
        arrange_seat(&mut game, A, &[GAPPY, READY], LONG_BOI);
        game.tap(A, "drop");
    }
    game.advance(700);
    top_out(&mut game, B);
    game.run_to_end();
    game.advance(20);
    let played: BTreeSet<&str> =
        [A, B].iter().flat_map(|&it| &game.transcript(it).sounds).map(String::as_str).collect();
    let assets = Tetris::assets();
    assert!(played.len() >= 20 && played.is_subset(&assets.iter().map(|asset| asset.name()).collect()), "{played:?}");
}

#[test]
fn the_cover_names_the_game() {
    assert!(Tetris::cover().unwrap().shows("TETRIS"));
}
