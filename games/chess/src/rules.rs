//! A game of chess: its moves, the positions that they led to, and how it ends.

use std::cell::OnceCell;

use cozy_chess::util::{display_san_move, display_uci_move, parse_uci_move};
use cozy_chess::{BitBoard, Board, Color, GameStatus, Move, Piece, Square};
use parlor_sdk::{Outcome, Seat};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Chess {
    pub white: Seat,
    /// In UCI's notation. They are all that is sent or saved.
    pub moves: Vec<String>,
    #[serde(skip)]
    pub(crate) boards: OnceCell<Vec<Board>>,
}

impl Chess {
    pub(crate) fn color(&self, seat: Seat) -> Color {
        if seat == self.white { Color::White } else { Color::Black }
    }

    /// Every position so far.
    pub(crate) fn boards(&self) -> &[Board] {
        let mut moves = self.moves.iter();
        let next = |board: &Board| Some(after(board, parse_uci_move(board, moves.next()?).ok()?));
        self.boards.get_or_init(|| std::iter::successors(Some(Board::default()), next).collect())
    }

    pub(crate) fn board(&self) -> &Board {
        &self.boards()[self.moves.len()]
    }

    /// The legal moves whose notation starts so.
    pub(crate) fn legal_from(&self, start: &str) -> Vec<String> {
        let moves = legal_moves(self.board()).into_iter().map(|it| display_uci_move(self.board(), it).to_string());
        moves.filter(|uci| uci.starts_with(start)).collect()
    }

    /// Makes a move, unless it is illegal.
    pub(crate) fn push(&mut self, uci: &str) -> Option<()> {
        let board = self.board().clone();
        let chosen = parse_uci_move(&board, &uci.trim().to_ascii_lowercase()).ok().filter(|&it| board.is_legal(it))?;
        self.moves.push(display_uci_move(&board, chosen).to_string());
        self.boards.get_mut()?.push(after(&board, chosen));
        Some(())
    }

    pub(crate) fn ending(&self) -> Option<Outcome> {
        let board = self.board();
        let last_mover = if board.side_to_move() == Color::Black { self.white } else { self.white.other() };
        let reason = match board.status() {
            GameStatus::Won => return Some(Outcome::winner(last_mover, 2).because("Checkmate")),
            GameStatus::Drawn if legal_moves(board).is_empty() => "Stalemate",
            GameStatus::Drawn => "Fifty moves",
            _ if self.boards().iter().filter(|earlier| earlier.same_position(board)).count() >= 3 => "Repetition",
            _ if !Color::ALL.into_iter().any(|color| self.can_mate(color)) => "Too few pieces to mate",
            GameStatus::Ongoing => return None,
        };
        Some(Outcome::tie(2).because(reason))
    }

    /// Whether a side has the pieces to mate, with any help from the other.
    pub(crate) fn can_mate(&self, color: Color) -> bool {
        let [pawns, knights, bishops, _, queens, kings] = Piece::ALL.map(|piece| self.board().pieces(piece));
        let [own, other] = [color, !color].map(|side| self.board().colors(side) - kings);
        let on_one_shade = bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_disjoint(BitBoard::DARK_SQUARES);
        let lone_knight = own.len() == 1 && own.is_subset(knights) && other.is_subset(queens);
        let harmless_bishops = own.is_subset(bishops) && on_one_shade && (pawns | knights).is_empty();
        !(own.is_empty() || lone_knight || harmless_bishops)
    }

    /// What has become of the piece that began on a square, and whether it was taken.
    pub(crate) fn follow(&self, mut square: Square) -> Option<(Color, Piece, Square, bool)> {
        let (color, mut piece) = (self.boards()[0].color_on(square)?, self.boards()[0].piece_on(square)?);
        for [before, after] in self.boards().array_windows() {
            let arrived = after.colors(color) - before.colors(color);
            match (arrived & after.pieces(piece)).next_square().or(arrived.next_square()) {
                _ if after.colors(color).has(square) => {}
                Some(next) => (square, piece) = (next, after.piece_on(next)?),
                None => return Some((color, piece, square, true)),
            }
        }
        Some((color, piece, square, false))
    }

    /// The moves in standard notation, with a line for each pair.
    pub(crate) fn score_sheet(&self) -> Vec<String> {
        let named =
            |(board, uci): (_, &String)| Some(display_san_move(board, parse_uci_move(board, uci).ok()?).to_string());
        let names: Vec<String> = self.boards().iter().zip(&self.moves).filter_map(named).collect();
        let line = |(pair, number): (&[String], u32)| format!("{number:>3}. {:<8}{}", pair[0], pair[1..].concat());
        names.chunks(2).zip(1..).map(line).collect()
    }
}

pub(crate) fn after(board: &Board, chosen: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(chosen);
    next
}

pub(crate) fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|of_piece| {
        moves.extend(of_piece);
        false
    });
    moves
}
