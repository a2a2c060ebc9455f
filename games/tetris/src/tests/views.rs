//! What players and spectators see and hear.

use std::collections::BTreeSet;

use parlor_sdk::view::View;
use parlor_sdk::{Game as _, Seat};

use super::stage::{
    A, B, C, D, GAPPY, Game, LONG_BOI, READY, arrange_seat, drawn_cells, has_heard, quad, room, started, top_out, wells,
};
use crate::Tetris;
use crate::rules::{GO_AT, Move};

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
fn the_compact_layout_keeps_the_neighbours_the_hold_the_next_pieces_and_the_goal() {
    let room = room(4).options(r#"{"rules":"modern","mode":"sprint"}"#).settings(A, r#"{"layout":"compact"}"#);
    let mut game = started(room);
    game.tap(A, "hold");
    let view = game.view(A);
    assert_eq!((wells(&view).len(), view.grids().len()), (3, 3 + 1 + 5));
    assert!(view.shows("40 LEFT") && !view.shows("PIECES/SEC") && game.view(B).shows("PIECES/SEC"));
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
fn the_rules_decide_how_many_next_pieces_show_and_whether_there_is_a_hold() {
    for (rules, previews) in [("classic", 1), ("modern", 5)] {
        let frame = started(room(1).options(format!(r#"{{"rules":"{rules}"}}"#))).frame(A);
        let view = frame.view();
        assert_eq!((view.grids().len() - 1, view.shows("HOLD")), (previews, rules == "modern"));
        assert_eq!(frame == frame.clone().idle_controls(["hold"]), rules == "classic");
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
    assert!(has_heard(&game, A, "feast") && has_heard(&game, A, "pounce") && has_heard(&game, B, "hiss"));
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

/// Whether anything in the view has the colour of a win.
fn has_gold(view: &View) -> bool {
    format!("{view:?}").contains(&0xFFCF_4DFF_u32.to_string())
}

#[test]
fn a_loss_has_none_of_the_words_colours_or_sounds_of_a_win() {
    let mut duel = started(room(2));
    let mut alone = started(room(1));
    for game in [&mut duel, &mut alone] {
        top_out(game, A);
        game.run_to_end();
        game.advance(20);
        assert!(!has_gold(&game.view(A)) && has_heard(game, A, "defeat") && !has_heard(game, A, "victory"));
    }
    assert!(duel.view(A).shows("U LOSED") && duel.view(A).shows("PLACE 2 OF 2") && alone.view(A).shows("GAME OVR"));
    assert!(has_gold(&duel.view(B)) && duel.view(B).shows("U WINZ!") && has_heard(&duel, B, "victory"));
}

#[test]
fn a_spectator_sees_each_players_next_pieces_score_and_speed() {
    for seats in [1, 2, 3, 16] {
        let mut game = started(room(seats).options(r#"{"seed":1,"rules":"modern"}"#));
        let spectator = game.watch();
        quad(&mut game, A);
        game.advance_to(GO_AT + 4_100);
        let view = game.view(spectator);
        assert_eq!(view.grids().len() - wells(&view).len(), 5 * seats);
        // One piece in four seconds.
        let score = game.referee().board(A).tally().score.to_string();
        assert!(view.shows(&score) && view.shows("0.25") && view.shows("LEVEL"), "{:?}", view.texts());
        assert_eq!(game.frame(spectator).redraw_at(), Some(GO_AT + 5_000));
    }
}

#[test]
fn a_spectator_sees_the_hold_and_the_next_pieces_change_before_a_piece_locks() {
    let mut game = started(room(1).options(r#"{"rules":"modern"}"#));
    let spectator = game.watch();
    game.tap(A, "hold");
    game.advance(20);
    let pieces = |view: View| view.grids().into_iter().filter(|it| !wells(&view).contains(it)).collect::<Vec<_>>();
    let (watched, own) = (pieces(game.view(spectator)), pieces(game.view(A)));
    // The held piece comes first, and is grey on the player's own screen.
    assert_eq!((watched.len(), &watched[1..]), (6, &own[1..]));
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

#[test]
fn a_win_is_by_forfeit_if_the_runner_up_gave_up() {
    for (is_last_to_leave, reason) in [(true, "Forfeit"), (false, "Last one standing")] {
        let mut game = started(room(3));
        for (seat, leaves) in [(B, !is_last_to_leave), (C, is_last_to_leave)] {
            if leaves {
                game.leave(seat);
            } else {
                top_out(&mut game, seat);
            }
            game.advance(1_000);
        }
        assert_eq!(game.run_to_end().results().unwrap().reason.as_deref(), Some(reason));
    }
}

#[test]
fn one_piece_is_not_called_pieces() {
    let mut game = started(room(2).options(r#"{"mode":"sprint"}"#).settings(A, r#"{"layout":"compact"}"#));
    game.tap(B, "drop");
    game.leave(B);
    top_out(&mut game, A);
    game.run_to_end();
    game.advance(5_000);
    let view = game.view(A);
    assert!(view.shows(" 1 PIECE "), "{:?}", view.texts());
}
