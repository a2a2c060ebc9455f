//! The board and what stands beside it, and how a player chooses a move.

use cozy_chess::util::display_uci_move;
use cozy_chess::{self as cozy, BitBoard, Color as Side, Piece, Square};
use parlor_sdk::turns::Scene;
use parlor_sdk::view::*;

use crate::Chess;
use crate::pictures::{self, SQUARE};
use crate::rules::legal_moves;

const LAST_MOVE: Color = Color::rgba(0xD8D03070);
const CHOSEN: Color = Color::rgba(0x1F6B3570);
const PREMOVE: Color = Color::rgba(0x2848A870);
const CHECK: Color = Color::rgba(0xE82020A0);

#[derive(Default)]
pub struct Draft {
    chosen: Option<Square>,
    /// A pawn's move that waits for the choice of a piece.
    promotion: Option<String>,
    /// A move for the next turn, and how many had been played when it was chosen.
    premove: Option<(String, usize)>,
    has_copied: bool,
}

impl Draft {
    pub(crate) fn take_input(&mut self, game: &Chess, input: Input, scene: &Scene<Chess>) -> Option<String> {
        self.has_copied = input == Input::Clicked("pgn");
        let side = game.color(scene.viewer().filter(|_| scene.outcome().is_none())?);
        let to = match (input, self.promotion.take()) {
            (Input::Clicked(id), Some(start)) => return id.starts_with(&start).then(|| id.into()),
            (Input::CellClicked(_, x, y) | Input::CellDropped(.., Some((x, y))), _) => turned(y * 8 + x, side),
            (Input::Clicked(id) | Input::PickedUp(id, _), _) => id.parse::<Square>().ok()? as usize,
            _ => return None,
        };
        let to = Square::try_index(to)?;
        let from = std::mem::replace(self, Self::default()).chosen;
        let is_own = game.board().colors(side).has(to);
        let is_drop = matches!(input, Input::CellDropped(..));
        let Some(from) = from.filter(|&from| (is_drop || !is_own) && targets(game, from, side).has(to)) else {
            // A second click on a piece lets it go.
            self.chosen = Some(to).filter(|_| is_own && (from != Some(to) || !matches!(input, Input::Clicked(_))));
            return None;
        };
        match legal(game, &format!("{from}{to}")).as_slice() {
            _ if !scene.my_turn() => self.premove = Some((format!("{from}{to}"), game.moves.len())),
            [only] => return Some(only.clone()),
            _ => self.promotion = Some(format!("{from}{to}")),
        }
        None
    }

    /// The queen comes last among promotions. A takeback voids a premove.
    pub(crate) fn take_premove(&mut self, game: &Chess) -> Option<String> {
        self.premove
            .take()
            .filter(|(_, at)| at + 1 == game.moves.len())
            .and_then(|(start, _)| legal(game, &start).pop())
    }
}

/// The legal moves whose notation starts so.
fn legal(game: &Chess, start: &str) -> Vec<String> {
    let moves = legal_moves(game.board()).into_iter().map(|it| display_uci_move(game.board(), it).to_string());
    moves.filter(|uci| uci.starts_with(start)).collect()
}

/// Where a player's piece can go, or while they wait, where it might be able to.
fn targets(game: &Chess, from: Square, side: Side) -> BitBoard {
    let castles = [2, -2].into_iter().filter_map(|files| from.try_offset(files, 0)).collect::<BitBoard>();
    match game.board().piece_on(from).filter(|_| game.board().colors(side).has(from)) {
        None => BitBoard::EMPTY,
        _ if game.board().side_to_move() == side => {
            legal(game, &from.to_string()).iter().flat_map(|it| ends(it).last()).collect()
        }
        Some(Piece::Pawn) => cozy::get_pawn_attacks(from, side) | cozy::get_pawn_quiets(from, side, BitBoard::EMPTY),
        Some(Piece::Knight) => cozy::get_knight_moves(from),
        Some(Piece::Bishop) => cozy::get_bishop_rays(from),
        Some(Piece::Rook) => cozy::get_rook_rays(from),
        Some(Piece::Queen) => cozy::get_bishop_rays(from) | cozy::get_rook_rays(from),
        Some(Piece::King) if from == Square::E1.relative_to(side) => cozy::get_king_moves(from) | castles,
        Some(Piece::King) => cozy::get_king_moves(from),
    }
}

fn ends(uci: &str) -> impl Iterator<Item = Square> {
    [&uci[..2], &uci[2..4]].into_iter().flat_map(str::parse)
}

/// Turns the index of a square into that of its cell as this side sees it, and back.
fn turned(index: usize, side: Side) -> usize {
    index ^ if side == Side::White { 56 } else { 7 }
}

pub(crate) fn view(game: &Chess, draft: &Draft, scene: &Scene<Chess>) -> View {
    let near = scene.viewer().unwrap_or(game.white);
    let king = |seat| image(pictures::name(game.color(seat), Piece::King), 28.0, 28.0);
    let [top, bottom] = [near.other(), near].map(|seat| scene.player_bar(seat, king(seat)));
    let sheet = game.score_sheet();
    let copy = button("pgn", if draft.has_copied { "Copied" } else { "Copy PGN" }).copies(pgn(game, &sheet, scene));
    let list = scroll(sheet.into_iter().map(|line| text(line).size(14.0).monospace().node())).follow_end();
    let list = list.label("Moves").height(0.0).grow(1.0).padding(6.0).fill(Color::SURFACE).radius(6.0);
    let panel = [text(scene.status()).bold().center().node(), list, scene.requests().child(copy)];
    let board = board(game, draft, game.color(near), scene);
    if scene.aspect() < 1.0 {
        let height = (8.0 * SQUARE / scene.aspect()).clamp(700.0, 860.0);
        return View::new(
            8.0 * SQUARE,
            height,
            column([top, board, bottom]).children(panel).gap(6.0).padding_xy(0.0, 4.0),
        );
    }
    let side = column([top]).children(panel).child(bottom).gap(8.0).width(260.0);
    View::new(8.0 * SQUARE + 288.0, 8.0 * SQUARE + 16.0, row([board, side]).gap(12.0).padding(8.0))
}

fn board(game: &Chess, draft: &Draft, side: Side, scene: &Scene<Chess>) -> Node {
    let corner = |square: Square| [1, 8].map(|step| (turned(square as usize, side) / step % 8) as f32 * SQUARE);
    let is_playing = scene.viewer().is_some() && scene.outcome().is_none();
    let chosen = draft.chosen.filter(|&square| is_playing && game.board().colors(side).has(square));
    let in_check = Some(game.board().king(game.board().side_to_move())).filter(|_| !game.board().checkers().is_empty());
    let mut marks: Vec<_> = game.moves.last().into_iter().flat_map(|uci| ends(uci)).map(|it| (it, LAST_MOVE)).collect();
    marks.extend(draft.premove.iter().filter(|_| is_playing).flat_map(|(uci, _)| ends(uci)).map(|it| (it, PREMOVE)));
    marks.extend(chosen.map(|it| (it, CHOSEN)).into_iter().chain(in_check.map(|it| (it, CHECK))));
    let mut canvas = pictures::board(side);
    for ([x, y], color) in marks.into_iter().map(|(square, color)| (corner(square), color)) {
        canvas.rectangle(Rectangle::new(x, y, SQUARE, SQUARE).fill(color));
    }
    for square in chosen.into_iter().flat_map(|from| targets(game, from, side)) {
        let ([x, y], color) = (corner(square), if scene.my_turn() { CHOSEN } else { PREMOVE });
        let circle = |radius| Ellipse::circle(x + SQUARE / 2.0, y + SQUARE / 2.0, radius);
        canvas.ellipse(if game.board().occupied().has(square) {
            circle(25.0).stroke(5.0, color)
        } else {
            circle(8.0).fill(color)
        });
    }
    let cells =
        Grid::new(8, 8, SQUARE, Look::default()).node().clickable("board", "Board").drop_target("board", "Board");
    let pieces = cozy::Board::default().occupied().iter().filter_map(|home| {
        let (color, piece, square, is_taken) = follow(game, home)?;
        let ([x, y], name) = (corner(square), pictures::name(color, piece));
        let label = format!("{name} on {square}");
        let node =
            image(name, SQUARE, SQUARE).offset(x, y).key(home.to_string()).opacity((!is_taken).into()).label(&label);
        let is_mine = is_playing && color == side && !is_taken;
        Some(if is_mine { node.clickable(square.to_string(), label).with_drag() } else { node })
    });
    let promotion = draft.promotion.as_ref().filter(|_| scene.my_turn()).map(|start| {
        let choice = |piece| {
            image(pictures::name(side, piece), 72.0, 72.0)
                .clickable(format!("{start}{piece}"), pictures::name(side, piece))
        };
        dialog([row([Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop].map(choice)), button("cancel", "Cancel")])
    });
    let layers = overlay([canvas.node(), cells.by_cell().enabled(is_playing)]).children(pieces).children(promotion);
    layers.size(8.0 * SQUARE, 8.0 * SQUARE).label("The position")
}

/// What has become of the piece that began on a square, and whether it was taken. That lets it glide as one node.
fn follow(game: &Chess, mut square: Square) -> Option<(Side, Piece, Square, bool)> {
    let (color, mut piece) = (game.boards()[0].color_on(square)?, game.boards()[0].piece_on(square)?);
    for [before, after] in game.boards().array_windows() {
        if !after.colors(color).has(square) {
            let arrived = after.colors(color) - before.colors(color);
            let Some(next) = (arrived & after.pieces(piece)).next_square().or(arrived.next_square()) else {
                return Some((color, piece, square, true));
            };
            (square, piece) = (next, after.piece_on(next)?);
        }
    }
    Some((color, piece, square, false))
}

fn pgn(game: &Chess, sheet: &[String], scene: &Scene<Chess>) -> String {
    let result = match scene.outcome().map(|outcome| outcome.places()) {
        Some([_]) => "1/2-1/2",
        Some([winners, _]) => ["0-1", "1-0"][usize::from(winners.contains(&game.white))],
        _ => "*",
    };
    let [white, black] =
        [game.white, game.white.other()].map(|it| scene.nick(it).replace('\\', r"\\").replace('"', "\\\""));
    let tags = "[Event \"Parlor\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"-\"]";
    let moves: String = sheet.iter().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect();
    format!("{tags}\n[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n{moves}{result}\n")
}
