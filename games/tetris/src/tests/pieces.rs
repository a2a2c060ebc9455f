//! The order of the pieces, and how they turn.

use std::collections::BTreeSet;

use super::stage::{board, play, stack};
use crate::rules::Shape::{I, J, L, O, S, T, Z};
use crate::rules::{Board, Dealer, GO_AT, IllegalMove, Mode, Move, Piece, Rules, Shape, Spin, Stack};

fn dealt(rules: Rules, seed: u32, count: usize) -> Vec<Shape> {
    let mut dealer = Dealer::new(rules, seed);
    (0..count).map(|_| dealer.deal()).collect()
}

#[test]
fn classic_pieces_follow_the_formula() {
    for (seed, numbers) in
        [(1, [15_731, 17_165, 13_304]), (2, [31_462, 2_327, 26_608]), (32_002, [16_272, 14_838, 18_699])]
    {
        assert_eq!(dealt(Rules::Classic, seed, 3), numbers.map(|number| [I, J, L, O, S, T, Z][number % 7]));
    }
    assert_eq!(dealt(Rules::Classic, 1, 3), [L, J, S]);
}

#[test]
fn a_board_plays_the_pieces_that_it_previewed() {
    for (rules, previews) in [(Rules::Classic, 1), (Rules::Modern, 5)] {
        let mut board = Board::new(rules, Mode::Survival, false, 77);
        let order = dealt(rules, 77, 12);
        for window in order.windows(1 + previews).take(6) {
            assert_eq!(board.piece().unwrap().shape, window[0]);
            assert_eq!(board.previews().collect::<Vec<_>>(), window[1..]);
            board.play(Move::Drop, GO_AT, &mut Vec::new()).unwrap();
        }
    }
}

#[test]
fn every_modern_bag_holds_each_shape_once_in_a_changing_order() {
    let letters: Vec<u8> = dealt(Rules::Modern, 5, 700).into_iter().map(Shape::letter).collect();
    for bag in letters.chunks(7) {
        assert_eq!(BTreeSet::from_iter(bag).len(), 7);
    }
    assert!(BTreeSet::from_iter(letters.chunks(7)).len() > 90);
}

#[test]
fn hold_swaps_once_for_each_piece_and_only_under_modern_rules() {
    let mut modern = board(Rules::Modern, &[], Piece::entering(T));
    let next = modern.previews().next();
    play(&mut modern, &[Move::Hold]);
    assert_eq!((modern.held(), modern.piece().map(|piece| piece.shape)), (Some(T), next));
    assert_eq!(modern.play(Move::Hold, GO_AT, &mut Vec::new()), Err(IllegalMove::HeldAlready));
    play(&mut modern, &[Move::Drop, Move::Hold]);
    assert_eq!(modern.piece().unwrap().shape, T);

    let mut classic = board(Rules::Classic, &[], Piece::entering(T));
    assert_eq!(classic.play(Move::Hold, GO_AT, &mut Vec::new()), Err(IllegalMove::HoldIsModern));
}

#[test]
fn shapes_turn_about_the_centres_of_srs() {
    let table = [
        (I, ["....|####|....|....", "..#.|..#.|..#.|..#.", "....|....|####|....", ".#..|.#..|.#..|.#.."]),
        (J, ["#..|###|...", ".##|.#.|.#.", "...|###|..#", ".#.|.#.|##."]),
        (L, ["..#|###|...", ".#.|.#.|.##", "...|###|#..", "##.|.#.|.#."]),
        (O, ["##|##"; 4]),
        (S, [".##|##.|...", ".#.|.##|..#", "...|.##|##.", "#..|##.|.#."]),
        (T, [".#.|###|...", ".#.|.##|.#.", "...|###|.#.", ".#.|##.|.#."]),
        (Z, ["##.|.##|...", "..#|.##|.#.", "...|##.|.##", ".#.|##.|#.."]),
    ];
    for (shape, pictures) in table {
        for (picture, turn) in pictures.into_iter().zip(0..) {
            let rows = picture.rsplit('|').zip(0..);
            let blocks = rows.flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| (x as i8, y)));
            assert_eq!(
                BTreeSet::from(Piece { shape, turn, x: 0, y: 0 }.blocks()),
                blocks.collect(),
                "{shape:?} {turn}"
            );
        }
    }
}

type KickTable = [(u8, u8, [(i8, i8); 5]); 8];

const KICKS: KickTable = [
    (0, 1, [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]),
    (1, 0, [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)]),
    (1, 2, [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)]),
    (2, 1, [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]),
    (2, 3, [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)]),
    (3, 2, [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)]),
    (3, 0, [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)]),
    (0, 3, [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)]),
];

const I_KICKS: KickTable = [
    (0, 1, [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)]),
    (1, 0, [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)]),
    (1, 2, [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)]),
    (2, 1, [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)]),
    (2, 3, [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)]),
    (3, 2, [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)]),
    (3, 0, [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)]),
    (0, 3, [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)]),
];

/// Solid rock, but for room for these pieces.
fn cave(pieces: &[Piece]) -> Stack {
    let is_free = |x, y| pieces.iter().any(|piece| piece.blocks().contains(&(x, y)));
    let row = |y| (0..10).map(|x| if is_free(x, y) { '.' } else { '#' }).collect::<String>();
    stack(&(0..14).rev().map(row).collect::<Vec<_>>())
}

#[test]
fn every_srs_kick_is_taken_in_its_order() {
    for (shapes, table) in [(&[J, L, S, T, Z][..], KICKS), (&[I], I_KICKS)] {
        for (from, to, kicks) in table {
            let spin = if to == (from + 1) % 4 { Spin::Clockwise } else { Spin::Anticlockwise };
            let mut taken = BTreeSet::new();
            for &shape in shapes {
                let start = Piece { shape, turn: from, x: 3, y: 5 };
                let ends = kicks.map(|(right, up)| Piece { turn: to, ..start }.shifted(right, up));
                assert_eq!(start.spun(spin, &cave(&[start])), None);
                // Each kick alone, and with each later one to tempt it.
                for (wanted, rival) in (0..5).flat_map(|wanted| (wanted..5).map(move |rival| (wanted, rival))) {
                    let cave = cave(&[start, ends[wanted], ends[rival]]);
                    let first = ends.iter().position(|&end| cave.fits(end)).unwrap();
                    assert_eq!(start.spun(spin, &cave), Some(ends[first]), "{shape:?} from {from} to {to}");
                    taken.insert(first);
                }
            }
            assert_eq!(taken.len(), 5, "some kick from {from} to {to} was never needed");
        }
    }
}

#[test]
fn an_o_turns_on_the_spot() {
    let piece = Piece { shape: O, turn: 0, x: 3, y: 5 };
    for spin in [Spin::Clockwise, Spin::Half, Spin::Anticlockwise] {
        let turned = piece.spun(spin, &cave(&[piece])).unwrap();
        assert_eq!((turned.x, turned.y), (3, 5));
    }
}

#[test]
fn a_half_turn_works_in_the_air_on_the_floor_and_at_a_wall() {
    let t = |turn, x, y| Piece { shape: T, turn, x, y };
    for (from, to) in [(t(0, 3, 5), t(2, 3, 5)), (t(0, 3, -1), t(2, 3, 0)), (t(1, -1, 5), t(3, 0, 5))] {
        assert_eq!(from.spun(Spin::Half, &Stack::default()), Some(to));
    }
}
