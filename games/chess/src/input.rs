//! How a player chooses a move, a promotion or a premove.

use cozy_chess::{self as cozy, BitBoard, Color, Piece, Square};
use parlor_sdk::boards::Picker;
use parlor_sdk::turns::Scene;
use parlor_sdk::view::Input;

use crate::{Chess, pictures};

#[derive(Default)]
pub struct Draft {
    pub(crate) picker: Picker,
    /// A pawn's move that waits for the choice of a piece.
    pub(crate) promotion: Option<String>,
    /// A move for the next turn, and how many had been played when it was chosen.
    pub(crate) premove: Option<(String, usize)>,
    pub(crate) has_copied: bool,
}

impl Draft {
    pub(crate) fn take_input(&mut self, game: &Chess, input: Input, scene: &Scene<Chess>) -> Option<String> {
        self.has_copied = input == Input::Clicked("pgn");
        if let (Some(start), Input::Clicked(id)) = (self.promotion.take(), input) {
            return id.starts_with(&start).then(|| id.into());
        }
        let side = game.color(scene.viewer()?);
        let board = pictures::board(side);
        self.premove.take_if(|_| board.square(input).is_some());
        // A premove lives on the screen, which a player over days leaves.
        let may_pick = scene.my_turn() || scene.days_per_move().is_none();
        let is_own = |square| may_pick && game.board().colors(side).has(Square::index(square));
        let can_go = |from, to| targets(game, Square::index(from), side).has(Square::index(to));
        let (from, to) = self.picker.take(input, &board, is_own, can_go)?;
        let start = format!("{}{}", Square::index(from), Square::index(to));
        match game.legal_from(&start).as_slice() {
            _ if !scene.my_turn() => self.premove = Some((start, game.moves.len())),
            [only] => return Some(only.clone()),
            _ => self.promotion = Some(start),
        }
        None
    }

    /// A takeback voids a premove. The last of a pawn's promotions is to a queen.
    pub(crate) fn take_premove(&mut self, game: &Chess) -> Option<String> {
        let (start, _) = self.premove.take().filter(|(_, played)| played + 1 == game.moves.len())?;
        game.legal_from(&start).pop()
    }
}

/// Where a player's piece can go, or while they wait, where it might be able to.
pub(crate) fn targets(game: &Chess, from: Square, side: Color) -> BitBoard {
    if game.board().side_to_move() == side {
        return game.legal_from(&from.to_string()).iter().flat_map(|uci| uci[2..4].parse::<Square>()).collect();
    }
    let castles = [Square::C1, Square::G1].map(|square| square.relative_to(side)).into_iter().collect();
    match game.board().piece_on(from) {
        Some(Piece::Pawn) => cozy::get_pawn_attacks(from, side) | cozy::get_pawn_quiets(from, side, BitBoard::EMPTY),
        Some(Piece::Knight) => cozy::get_knight_moves(from),
        Some(Piece::Bishop) => cozy::get_bishop_rays(from),
        Some(Piece::Rook) => cozy::get_rook_rays(from),
        Some(Piece::Queen) => cozy::get_bishop_rays(from) | cozy::get_rook_rays(from),
        _ if from == Square::E1.relative_to(side) => cozy::get_king_moves(from) | castles,
        _ => cozy::get_king_moves(from),
    }
}
