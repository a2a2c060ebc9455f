//! An alpha-beta search that deepens one root move at a time.

use cozy_chess::util::display_uci_move;
use cozy_chess::{Board, Color, Move, Piece, Square};
use parlor_sdk::Random;
use parlor_sdk::turns::Search;

use crate::Chess;
use crate::rules::{after, legal_moves};

/// For each level: how many plies it looks ahead, and by how many centipawns it may misjudge a move.
const LEVELS: [(usize, u64); 3] = [(1, 400), (2, 60), (4, 8)];
const VALUES: [i32; 6] = [100, 320, 330, 500, 900, 0];
const MATE: i32 = 100_000;
/// A step must fit the fuel of one call.
const STEP_WORK: u32 = 200_000;

pub(crate) struct Lookahead {
    game: Chess,
    level: usize,
    /// The legal moves with their last scores, the best of the last depth first.
    moves: Vec<(Move, i32)>,
    steps: usize,
}

impl Lookahead {
    pub(crate) fn new(game: &Chess, level: usize) -> Self {
        let moves = legal_moves(game.board()).into_iter().map(|chosen| (chosen, -2 * MATE)).collect();
        Self { game: game.clone(), level, moves, steps: 0 }
    }
}

impl Search<crate::Move> for Lookahead {
    fn step(&mut self, random: &mut Random) -> Option<u32> {
        let (plies, most_blur) = LEVELS[self.level];
        let (depth, index) = (self.steps / self.moves.len(), self.steps % self.moves.len());
        if depth == plies {
            return None;
        }
        if index == 0 {
            self.moves.sort_by_key(|&(_, score)| -score);
        }
        let best = self.moves[..index].iter().map(|&(_, score)| score).max().unwrap_or(-2 * MATE);
        let next = after(self.game.board(), self.moves[index].0);
        let repeats = self.game.boards().iter().any(|earlier| earlier.hash() == next.hash());
        let (blur, mut work) = (random.range(0..most_blur) as i32, 0);
        let score = if repeats { 0 } else { -negamax(&next, depth as i32, -2 * MATE, blur - best, &mut work)? };
        self.moves[index].1 = score + blur;
        self.steps += 1;
        Some(work)
    }

    fn best(&self) -> Option<crate::Move> {
        let judged = self.steps.saturating_sub(1) % self.moves.len();
        let &(chosen, _) = self.moves[..=judged].iter().min_by_key(|&&(_, score)| -score)?;
        Some(crate::Move::Move { uci: display_uci_move(self.game.board(), chosen).to_string() })
    }
}

/// A position's worth to its mover. Past its depth it follows only captures. There is none once the work runs out.
fn negamax(board: &Board, depth: i32, mut alpha: i32, beta: i32, work: &mut u32) -> Option<i32> {
    let (mover, is_quiet) = (board.side_to_move(), depth <= 0 && board.checkers().is_empty());
    if is_quiet {
        alpha = alpha.max(strength(board, mover) - strength(board, !mover));
    }
    let mut moves = if alpha < beta { legal_moves(board) } else { Vec::new() };
    *work += 12 + moves.len() as u32;
    if moves.is_empty() && alpha < beta {
        return Some(if board.checkers().is_empty() { 0 } else { -MATE - depth });
    }
    let value = |square| board.piece_on(square).map_or(0, |piece| VALUES[piece as usize]);
    moves.retain(|chosen| !is_quiet || board.colors(!mover).has(chosen.to) || chosen.promotion.is_some());
    moves.sort_by_cached_key(|chosen| value(chosen.to) - value(chosen.from) / 10);
    while let Some(chosen) = moves.pop().filter(|_| alpha < beta && *work < STEP_WORK) {
        alpha = alpha.max(-negamax(&after(board, chosen), depth - 1, -beta, -alpha, work)?);
    }
    (*work < STEP_WORK).then_some(alpha)
}

/// The value of a side's pieces, with more for a central or an advanced place.
fn strength(board: &Board, color: Color) -> i32 {
    let add = |piece, square: Square| {
        let [file, rank] = [square.file() as i32, square.rank().relative_to(color) as i32];
        let central = file.min(7 - file) + rank.min(7 - rank);
        match piece {
            Piece::Pawn => rank * rank * 2 + rank.min(3) * file.min(7 - file) * 3,
            Piece::King if board.occupied().len() > 12 => -12 * central - 20 * rank,
            Piece::Rook | Piece::Queen => 2 * central,
            _ => 10 * central,
        }
    };
    let all = |piece| board.colored_pieces(color, piece).iter().map(move |it| VALUES[piece as usize] + add(piece, it));
    Piece::ALL.into_iter().flat_map(all).sum()
}
