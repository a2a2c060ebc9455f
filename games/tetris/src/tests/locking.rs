//! Gravity, the lock delay and topping out.

use parlor_sdk::{MatchTime, Random};

use super::stage::{GAPPY, LONG_BOI, READY, arrange, board, play, wait};
use crate::rules::{Board, GO_AT, IllegalMove, Mode, Move, Piece, Rules, Shape, Tally};

fn resting() -> Board {
    let mut board = board(Rules::Classic, &[], Piece::entering(Shape::T));
    play(&mut board, &[Move::ZoomDown]);
    board
}

#[test]
fn every_ten_lines_cut_the_interval_to_nine_tenths() {
    let table = [
        (0, 1_000),
        (9, 1_000),
        (10, 900),
        (19, 900),
        (20, 810),
        (30, 729),
        (40, 656),
        (100, 349),
        (300, 42),
        (9_999, 1),
    ];
    for (lines, interval) in table {
        assert_eq!(Tally { lines, ..Tally::default() }.fall_interval(), interval, "at {lines} lines");
    }
}

#[test]
fn a_piece_falls_faster_after_ten_lines_unless_the_speed_is_steady() {
    for (steady, quads, interval) in [(false, 2, 1_000), (false, 3, 900), (false, 5, 810), (true, 5, 1_000)] {
        let mut board = Board::new(Rules::Classic, Mode::Survival, steady, 1);
        wait(&mut board, GO_AT.0);
        for _ in 0..quads {
            arrange(&mut board, &[READY; 4], LONG_BOI);
            play(&mut board, &[Move::Drop]);
        }
        let start = board.piece().unwrap();
        wait(&mut board, interval - 1);
        assert_eq!(board.piece(), Some(start));
        wait(&mut board, 1);
        assert_eq!(board.piece(), Some(start.shifted(0, -1)));
    }
}

#[test]
fn a_piece_locks_after_resting_for_500_ms() {
    let mut board = resting();
    assert_eq!(wait(&mut board, 499), None);
    assert!(wait(&mut board, 1).is_some());
}

#[test]
fn fifteen_moves_reset_the_lock_delay_and_the_sixteenth_does_not() {
    let mut board = resting();
    for step in [Move::Left, Move::Right].into_iter().cycle().take(16) {
        assert_eq!(wait(&mut board, 499), None);
        play(&mut board, &[step]);
    }
    assert!(wait(&mut board, 1).is_some());
}

#[test]
fn a_lower_row_gives_the_resets_back() {
    let mut board = board(Rules::Classic, &["...####..."], Piece::entering(Shape::O));
    play(&mut board, &[Move::ZoomDown]);
    play(&mut board, &[Move::Left, Move::Right].repeat(8));
    play(&mut board, &[Move::ZoomLeft, Move::Down]);
    for step in [Move::Right, Move::Left].into_iter().cycle().take(15) {
        assert_eq!(wait(&mut board, 499), None);
        play(&mut board, &[step]);
    }
}

#[test]
fn no_amount_of_turning_keeps_a_piece_from_locking() {
    for (shape, seed) in Shape::ALL.into_iter().zip(0..) {
        let mut board = board(Rules::Classic, &["#..#...#.#", "##.#..##.#", GAPPY], Piece::entering(shape));
        let mut random = Random::from_number(seed);
        let mut locks = Vec::new();
        play(&mut board, &[Move::ZoomDown]);
        while locks.is_empty() {
            let step = *random.pick(&[Move::Spin, Move::Unspin, Move::Flip, Move::Left, Move::Right]).unwrap();
            board.play(step, board.time() + 5, &mut locks).ok();
            assert!(board.time() < GO_AT + 10_000);
        }
    }
}

#[test]
fn how_time_is_sliced_changes_nothing() {
    let mut whole = Board::new(Rules::Modern, Mode::Survival, false, 9);
    let mut sliced = whole.clone();
    whole.advance(MatchTime(70_000), &mut Vec::new());
    (0..10_000).for_each(|_| drop(wait(&mut sliced, 7)));
    assert_eq!(whole, sliced);
    assert_eq!(whole.tally().pieces, 3);
}

#[test]
fn a_player_is_out_when_the_next_piece_has_no_room_or_one_locks_above_the_board() {
    let mut blocked = board(Rules::Classic, &["....#....."; 21], LONG_BOI);
    play(&mut blocked, &[Move::Drop]);
    let mut above = board(Rules::Classic, &["#........."; 20], Piece { shape: Shape::O, turn: 0, x: 0, y: 20 });
    play(&mut above, &[Move::Drop]);
    for mut board in [blocked, above] {
        assert_eq!(board.play(Move::Left, GO_AT + 900, &mut Vec::new()), Err(IllegalMove::Out));
        assert_eq!(board.time(), GO_AT);
    }
}
