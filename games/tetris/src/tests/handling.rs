//! How keys become moves, at any frame rate.

use parlor_sdk::MatchTime;
use parlor_sdk::view::Input::{Edited, Pressed, Released, Submitted};

use super::stage::{A, Game, moves, room, shown, shown_piece, stack, started};
use crate::rules::{GO_AT, Move};

fn with_settings(json: &str) -> Game {
    started(room(1).settings(A, json))
}

/// The moves so far, with their milliseconds from the end of the countdown.
fn timed(game: &Game) -> Vec<(Move, u64)> {
    moves(game, A).into_iter().map(|(step, at)| (step, at.since(GO_AT))).collect()
}

fn steps(game: &Game) -> Vec<Move> {
    moves(game, A).into_iter().map(|(step, _)| step).collect()
}

#[test]
fn a_held_key_repeats_after_167_ms_and_then_every_33_at_any_frame_rate() {
    for frame_interval in [4, 16, 100] {
        let mut game = started(room(1).frame_interval(frame_interval));
        game.input(A, [Pressed("right")]);
        game.advance(900);
        assert_eq!(timed(&game), [0, 167, 200, 233].map(|at| (Move::Right, at)));
    }
}

#[test]
fn a_repeat_of_zero_goes_straight_to_the_wall() {
    let mut game = with_settings(r#"{"shift_delay":80,"shift_repeat":0}"#);
    game.input(A, [Pressed("left")]);
    game.advance(200);
    assert_eq!(timed(&game), [(Move::Left, 0), (Move::ZoomLeft, 80)]);
    assert_eq!(shown_piece(&game, A).x, 0);
}

#[test]
fn soft_drop_goes_at_the_chosen_speed_and_does_not_lock() {
    let mut game = with_settings(r#"{"soft_drop":50}"#);
    game.input(A, [Pressed("down")]);
    game.advance(140);
    assert_eq!(timed(&game), [0, 50, 100].map(|at| (Move::Down, at)));

    let mut game = with_settings(r#"{"soft_drop":0}"#);
    game.input(A, [Pressed("down")]);
    assert_eq!((shown_piece(&game, A).y, shown(&game, A).tally().pieces), (-1, 0));
}

#[test]
fn tapping_the_opposite_direction_keeps_the_held_auto_shift() {
    let mut game = started(room(1));
    game.input(A, [Pressed("left")]);
    game.advance(400);
    game.input(A, [Pressed("right")]);
    game.advance(60);
    assert_eq!(shown_piece(&game, A).x, 1, "the later key rules while it is down");
    game.input(A, [Released("right")]);
    assert_eq!(shown_piece(&game, A).x, 0, "the held key needs no new delay");
}

#[test]
fn inputs_of_one_frame_apply_in_the_order_pressed() {
    let landed = |keys: [&str; 3]| {
        let mut game = started(room(1));
        game.input(A, keys.into_iter().flat_map(|key| [Pressed(key), Released(key)]));
        assert_eq!(shown(&game, A).stack(), game.referee().board(A).stack());
        shown(&game, A).stack().clone()
    };
    assert_eq!(landed(["left", "spin", "drop"]), stack(&["...L......", "...L......", "...LL....."]));
    assert_eq!(landed(["left", "drop", "spin"]), stack(&["....L.....", "..LLL....."]));
    assert_eq!(landed(["drop", "left", "spin"]), stack(&[".....L....", "...LLL...."]));
}

#[test]
fn four_taps_between_two_frames_move_four_cells() {
    let mut game = started(room(1).frame_interval(500));
    game.input(A, [[Pressed("right"), Released("right")]; 4].concat());
    assert_eq!((steps(&game), shown_piece(&game, A).x), (vec![Move::Right; 4], 7));
}

#[test]
fn a_charged_key_moves_a_new_piece_before_the_next_input_of_the_frame() {
    let mut game = with_settings(r#"{"shift_repeat":0}"#);
    game.input(A, [Pressed("left")]);
    game.advance(200);
    game.input(A, [Pressed("drop"), Released("drop"), Pressed("drop"), Released("drop")]);
    assert_eq!(steps(&game)[2..], [Move::Drop, Move::ZoomLeft, Move::Drop, Move::ZoomLeft]);
}

#[test]
fn a_late_frame_does_not_turn_a_tap_into_a_slide() {
    for settings in ["{}", r#"{"shift_delay":60,"shift_repeat":0}"#] {
        // The frame is late after the press, with another key before the release.
        let mut game = with_settings(settings);
        game.input(A, [Pressed("left")]);
        game.stall(A, 500);
        game.advance(400);
        game.input(A, [Pressed("spin"), Released("left")]);
        game.advance(300);
        assert_eq!(steps(&game), [Move::Left, Move::Spin]);

        // The frame is late before the press.
        let mut game = with_settings(settings);
        game.stall(A, 500);
        game.advance(400);
        game.input(A, [Pressed("left")]);
        game.advance(50);
        game.input(A, [Released("left")]);
        game.advance(300);
        assert_eq!(steps(&game), [Move::Left]);
    }
}

#[test]
fn a_drop_in_a_late_frame_goes_to_the_piece_that_was_shown() {
    let mut game = with_settings(r#"{"soft_drop":0}"#);
    game.tap(A, "down");
    game.advance(450);
    game.stall(A, 200);
    game.advance(100);
    game.tap(A, "drop");
    assert_eq!(game.referee().board(A).tally().pieces, 1);
}

/// The client passes no key repeat on, so a key that stays down is one press.
#[test]
fn a_held_key_never_turns_or_drops_twice() {
    let mut game = started(room(1));
    game.input(A, ["spin", "unspin", "flip", "drop"].map(Pressed));
    game.advance(3_000);
    assert_eq!(steps(&game), [Move::Spin, Move::Unspin, Move::Flip, Move::Drop]);
}

#[test]
fn a_key_held_through_the_countdown_is_charged_at_the_start() {
    let mut game = room(1).start().unwrap();
    game.advance_to(MatchTime(1_000));
    game.input(A, [Pressed("left"), Pressed("drop")]);
    game.advance_to(GO_AT + 500);
    assert_eq!(timed(&game), [0, 33, 66].map(|at| (Move::Left, at)));
    assert_eq!(game.transcript(A).refusals, [""; 0]);
}

/// On losing the focus, or when the chat takes the keyboard, the client releases every key.
#[test]
fn nothing_moves_once_every_key_is_released() {
    let mut game = started(room(1));
    game.input(A, ["left", "right", "down"].map(Pressed));
    game.advance(100);
    let before = steps(&game);
    game.input(A, ["right", "down", "left", "spin"].map(Released));
    game.input(A, [Edited("left", "zx c"), Submitted("drop", "zx c")]);
    game.advance(800);
    assert_eq!(steps(&game), before);
}

#[test]
fn the_referee_hears_at_once_of_a_piece_that_locked_by_itself() {
    let mut game = with_settings(r#"{"soft_drop":0}"#);
    game.tap(A, "down");
    game.advance(520);
    assert_eq!(game.referee().board(A).tally().pieces, 1);
}

#[test]
fn a_screen_reports_a_lock_by_gravity_only_once_its_player_has_moved() {
    for has_moved in [false, true] {
        let mut game = started(room(1));
        if has_moved {
            game.tap(A, "left");
        }
        while shown(&game, A).tally().pieces == 0 {
            game.advance(20);
        }
        game.advance(40);
        assert_eq!(game.referee().board(A).tally().pieces, u32::from(has_moved));
    }
}
