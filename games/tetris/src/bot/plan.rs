//! Finds the places that a piece can reach by turning, shifting and dropping, and picks one.

use std::iter::{repeat_n, successors};

use parlor_sdk::Random;

use super::judge::{Bitboard, Style};
use crate::rules::{Board, Move, Piece, Stack};

struct Route {
    turn: Option<Move>,
    shift: Move,
    cells: usize,
    landing: Piece,
}

/// The moves for the piece in play, up to its drop. A lone hold means that the other piece is better.
pub(crate) fn plan(board: &Board, style: Style, random: &mut Random) -> Vec<Move> {
    let Some(piece) = board.piece() else { return Vec::new() };
    let stack = board.stack();
    let bitboard = Bitboard::of(board);
    let mut best = |piece| {
        let judged = routes(piece, stack)
            .map(|route| (bitboard.worth(route.landing, style) + style.sloppiness * random.fraction() as f32, route));
        judged.max_by(|(one, _), (other, _)| one.total_cmp(other)).expect("a piece can always drop where it is")
    };
    let (worth, route) = best(piece);
    let spare = board.held().or_else(|| board.previews().next()).map(Piece::entering);
    if spare.is_some_and(|spare| board.may_hold() && stack.fits(spare) && best(spare).0 > worth) {
        return vec![Move::Hold];
    }
    route.turn.into_iter().chain(repeat_n(route.shift, route.cells)).chain([Move::Drop]).collect()
}

/// Of routes to the same place the last one wins, so the shortest turns come last.
fn routes(piece: Piece, stack: &Stack) -> impl Iterator<Item = Route> {
    let turns = [Some(Move::Flip), Some(Move::Unspin), Some(Move::Spin), None].into_iter();
    let turned = turns.filter_map(move |turn| Some((turn, turn.map_or(Some(piece), |it| it.apply(piece, stack))?)));
    turned.flat_map(move |(turn, start)| {
        [(Move::Left, 0), (Move::Right, 1)].into_iter().flat_map(move |(shift, fewest)| {
            let places = successors(Some(start), move |&piece| shift.apply(piece, stack)).enumerate().skip(fewest);
            places.map(move |(cells, piece)| Route { turn, shift, cells, landing: stack.landing(piece) })
        })
    })
}
