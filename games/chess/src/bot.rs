//! An alpha-beta search that deepens one root move at a time.

use cozy_chess::util::display_uci_move;
use cozy_chess::{Board, Move, Piece, Square};
use parlor_sdk::Random;
use parlor_sdk::turns::Search;

use crate::Chess;
use crate::rules::{after, legal_moves};

/// For each level: how many plies it looks ahead, and by how many centipawns it may misjudge a move.
const LEVELS: [(usize, u64); 3] = [(1, 400), (2, 60), (4, 8)];
const VALUES: [i32; 6] = [100, 320, 330, 500, 900, 0];
const MATE: i32 = 100_000;
/// A step must fit the fuel of one call.
const STEP_NODES: u32 = 12_000;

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
        let (blur, mut nodes) = (random.range(0..most_blur) as i32, 0);
        let score = if repeats { 0 } else { -negamax(&next, depth as i32, -2 * MATE, blur - best, &mut nodes)? };
        self.moves[index].1 = score + blur;
        self.steps += 1;
        Some(nodes)
    }

    fn best(&self) -> Option<crate::Move> {
        let judged = self.steps.saturating_sub(1) % self.moves.len();
        let &(chosen, _) = self.moves[..=judged].iter().min_by_key(|&&(_, score)| -score)?;
        Some(crate::Move::Move { uci: display_uci_move(self.game.board(), chosen).to_string() })
    }
}

/// A position's worth to its mover. Past its depth it follows only captures. There is none once the nodes run out.
fn negamax(board: &Board, depth: i32, mut alpha: i32, beta: i32, nodes: &mut u32) -> Option<i32> {
    *nodes += 1;
    if *nodes > STEP_NODES {
        return None;
    }
    let mut moves = legal_moves(board);
    if moves.is_empty() {
        return Some(if board.checkers().is_empty() { 0 } else { -MATE - depth });
    }
    let value = |square| board.piece_on(square).map_or(0, |piece| VALUES[piece as usize]);
    if depth <= 0 {
        alpha = alpha.max(board.occupied().iter().filter_map(|square| worth(board, square)).sum());
        moves.retain(|chosen| board.colors(!board.side_to_move()).has(chosen.to) || chosen.promotion.is_some());
    }
    moves.sort_by_cached_key(|chosen| value(chosen.from) / 10 - value(chosen.to));
    while alpha < beta && !moves.is_empty() {
        alpha = alpha.max(-negamax(&after(board, moves.remove(0)), depth - 1, -beta, -alpha, nodes)?);
    }
    Some(alpha)
}

/// What a piece adds for the mover: its value, and more for a central or an advanced place.
fn worth(board: &Board, square: Square) -> Option<i32> {
    let (piece, color) = (board.piece_on(square)?, board.color_on(square)?);
    let [file, rank] = [square.file() as i32, square.rank().relative_to(color) as i32];
    let central = file.min(7 - file) + rank.min(7 - rank);
    let place = match piece {
        Piece::Pawn => rank * rank * 2 + rank.min(3) * file.min(7 - file) * 3,
        Piece::King if board.occupied().len() > 12 => -12 * central - 20 * rank,
        Piece::Rook | Piece::Queen => 2 * central,
        _ => 10 * central,
    };
    Some((VALUES[piece as usize] + place) * if color == board.side_to_move() { 1 } else { -1 })
}
