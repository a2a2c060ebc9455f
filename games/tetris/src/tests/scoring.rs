//! The points and penalties of each kind of clear.

use super::stage::{GAPPY, LONG_BOI, READY, arrange, board, play, stack, wait};
use crate::rules::{Attack, Board, GO_AT, Lock, Move, Piece, Rules, Shape};

fn fresh(rules: Rules) -> Board {
    board(rules, &[], LONG_BOI)
}

/// Drops a piece that clears this many lines, and leaves something behind.
fn clear(board: &mut Board, lines: usize) -> Lock {
    arrange(board, &[&[GAPPY][..], &vec![READY; lines]].concat(), LONG_BOI);
    play(board, &[Move::Drop]).expect("the piece locks")
}

fn attack(rows: u32, hole: u8) -> Attack {
    Attack { rows, hole, ripe_at: GO_AT }
}

#[test]
fn penalties_go_by_lines_and_combo() {
    // A row for each n from 1 to 4, and a column for each combo from 1 to 8.
    let table =
        [[0, 1, 1, 2, 2, 3, 3, 4], [1, 2, 2, 3, 3, 4, 4, 5], [2, 3, 3, 4, 4, 5, 5, 6], [3, 4, 4, 5, 5, 6, 6, 7]];
    for (by_combo, lines) in table.into_iter().zip(1..) {
        let mut board = fresh(Rules::Classic);
        assert_eq!(by_combo.map(|_| clear(&mut board, lines).sent), by_combo, "for {lines} lines");
    }
}

#[test]
fn a_piece_that_clears_nothing_ends_the_combo() {
    let mut board = fresh(Rules::Classic);
    assert_eq!([1, 1, 0, 1, 1].map(|lines| clear(&mut board, lines).sent), [0, 1, 0, 0, 1]);
}

#[test]
fn t_spins_send_two_four_and_six_under_modern_rules() {
    let t = |turn, x, y| Piece { shape: Shape::T, turn, x, y };
    let table: [(&[&str], Piece, Move, [u32; 2]); 3] = [
        (&["####......", "###...###.", "####.#####"], t(1, 3, 0), Move::Spin, [0, 2]),
        (&["####......", "###...####", "####.#####"], t(1, 3, 0), Move::Spin, [1, 4]),
        (&["##........", "#.........", "#.########", "#..#######", "#.########"], t(0, 1, 2), Move::Spin, [2, 6]),
    ];
    for (art, piece, turn, sent) in table {
        let spin = |rules| play(&mut board(rules, art, piece), &[turn, Move::Drop]).unwrap().sent;
        assert_eq!([Rules::Classic, Rules::Modern].map(spin), sent);
    }
}

#[test]
fn a_t_that_falls_into_its_slot_has_not_spun() {
    let piece = Piece { shape: Shape::T, turn: 0, x: 0, y: 9 };
    let mut board = board(Rules::Modern, &["#.........", "#..#######", "#.########"], piece);
    let lock = play(&mut board, &[Move::Spin, Move::Drop]).unwrap();
    assert_eq!((lock.rows.len(), lock.sent), (2, 1));
}

#[test]
fn back_to_back_adds_one_until_an_easy_clear_breaks_it() {
    let lines = [4, 0, 4, 0, 1, 0, 4];
    for (rules, sent) in [(Rules::Modern, [3, 0, 4, 0, 0, 0, 3]), (Rules::Classic, [3, 0, 3, 0, 0, 0, 3])] {
        let mut board = fresh(rules);
        assert_eq!(lines.map(|lines| clear(&mut board, lines).sent), sent);
    }
}

#[test]
fn an_all_clear_adds_ten_under_modern_rules() {
    let all_clear = |rules| play(&mut board(rules, &[READY; 4], LONG_BOI), &[Move::Drop]).unwrap().sent;
    assert_eq!([Rules::Classic, Rules::Modern].map(all_clear), [3, 13]);
}

#[test]
fn penalties_cancel_the_oldest_waiting_ones_and_the_rest_are_sent() {
    let mut board = fresh(Rules::Classic);
    board.receive(attack(2, 0));
    board.receive(attack(3, 5));
    assert_eq!(clear(&mut board, 4).sent, 0);
    assert_eq!(board.penalties().attacks().collect::<Vec<_>>(), [attack(2, 5)]);
    assert_eq!((clear(&mut board, 4).sent, board.penalties().rows()), (2, 0));
}

#[test]
fn penalties_land_only_under_a_piece_that_clears_nothing_and_share_their_hole() {
    let mut board = fresh(Rules::Classic);
    board.receive(attack(2, 0));
    board.receive(attack(1, 5));
    assert_eq!(clear(&mut board, 1).landed, 0);
    arrange(&mut board, &[], Piece::entering(Shape::I));
    assert_eq!(play(&mut board, &[Move::Drop]).unwrap().landed, 3);
    assert_eq!(*board.stack(), stack(&["...IIII...", ".#########", ".#########", "#####.####"]));
}

#[test]
fn penalties_do_not_land_before_they_are_ripe() {
    let mut board = fresh(Rules::Classic);
    board.receive(Attack { ripe_at: GO_AT + 600, ..attack(2, 0) });
    wait(&mut board, 599);
    assert_eq!(clear(&mut board, 0).landed, 0);
    wait(&mut board, 1);
    assert_eq!(clear(&mut board, 0).landed, 2);
}

#[test]
fn penalties_can_push_a_player_out() {
    let mut board = fresh(Rules::Classic);
    board.receive(attack(20, 0));
    play(&mut board, &[Move::Drop]);
    assert!(board.is_out());
}

#[test]
fn the_score_counts_lines_combos_levels_and_hard_drops() {
    let mut board = fresh(Rules::Classic);
    let scores = [4, 4, 2, 1].map(|lines| {
        let before = board.tally().score;
        clear(&mut board, lines);
        board.tally().score - before - 2 * 16
    });
    assert_eq!(scores, [800, 850, 400, 2 * 250]);
}
