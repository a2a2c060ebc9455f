//! The board, and what stands beside it.

use cozy_chess::{Color as Side, Piece, Square};
use parlor_sdk::turns::Scene;
use parlor_sdk::view::{Color, Node, View, button, column, dialog, row, scroll, text};

use crate::Chess;
use crate::input::{Draft, targets};
use crate::pictures::{self, BOARD, CHECK, CHOSEN, LAST_MOVE, PREMOVE, SQUARE};

pub(crate) fn view(game: &Chess, draft: &Draft, scene: &Scene<Chess>) -> View {
    let near = scene.viewer().unwrap_or(game.white);
    let bar = |seat| scene.player_bar(seat, pictures::tile(game.color(seat), Piece::King, 28.0));
    let board = board(game, draft, game.color(near), scene);
    let sheet = game.score_sheet();
    let copy = button("pgn", if draft.has_copied { "Copied" } else { "Copy PGN" }).copies(pgn(game, &sheet, scene));
    let list = scroll(sheet.into_iter().map(|line| text(line).size(14.0).monospace().node())).follow_end();
    let list = list.label("Moves").height(0.0).grow(1.0).padding(6.0).fill(Color::SURFACE).radius(6.0);
    let status = row([text(scene.status()).bold().node().width(0.0).grow(1.0), copy]).gap(6.0).centered();
    let panel = [status.padding_xy(6.0, 0.0), list, scene.requests()];
    if scene.aspect() < 1.0 {
        let page = column([bar(near.other()), board, bar(near)]).children(panel).gap(6.0).padding_xy(0.0, 4.0);
        return View::new(BOARD, (BOARD / scene.aspect()).clamp(700.0, 860.0), page);
    }
    let side = column([bar(near.other())]).children(panel).child(bar(near)).gap(8.0).width(260.0);
    View::new(BOARD + 288.0, BOARD + 16.0, row([board, side]).gap(12.0).padding(8.0))
}

fn board(game: &Chess, draft: &Draft, side: Side, scene: &Scene<Chess>) -> Node {
    let position = game.board();
    let is_playing = scene.viewer().is_some() && scene.outcome().is_none();
    let mut board = pictures::board(side);
    let premove = draft.premove.as_ref().filter(|_| is_playing).map(|(uci, _)| (uci, PREMOVE));
    for (uci, color) in game.moves.last().map(|uci| (uci, LAST_MOVE)).into_iter().chain(premove) {
        [&uci[..2], &uci[2..4]]
            .into_iter()
            .flat_map(str::parse)
            .for_each(|end: Square| board.mark(end as usize, color));
    }
    if !position.checkers().is_empty() {
        board.mark(position.king(position.side_to_move()) as usize, CHECK);
    }
    if let Some(from) =
        draft.picker.chosen().map(Square::index).filter(|&it| is_playing && position.colors(side).has(it))
    {
        let color = if scene.my_turn() { CHOSEN } else { PREMOVE };
        board.mark(from as usize, color);
        targets(game, from, side).iter().for_each(|to| board.hint(to as usize, position.occupied().has(to), color));
    }
    for home in game.boards()[0].occupied() {
        let Some((color, piece, square, is_taken)) = game.follow(home) else { continue };
        let label = format!("{} on {square}", pictures::name(color, piece));
        let node = pictures::piece(color, piece, SQUARE).label(label).key(home.to_string()).opacity((!is_taken).into());
        board.put(square as usize, node, is_playing && color == side && !is_taken);
    }
    let promotion = draft.promotion.as_ref().filter(|_| scene.my_turn()).map(|start| {
        let choice = |it| pictures::tile(side, it, 72.0).clickable(format!("{start}{it}"), pictures::name(side, it));
        dialog([row([Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop].map(choice)), button("cancel", "Cancel")])
    });
    board.node(pictures::squares(side), is_playing).children(promotion).label("The position")
}

fn pgn(game: &Chess, sheet: &[String], scene: &Scene<Chess>) -> String {
    let result = match scene.outcome().map(|outcome| outcome.places()) {
        Some([_]) => "1/2-1/2",
        Some([winners, _]) => ["0-1", "1-0"][usize::from(winners.contains(&game.white))],
        _ => "*",
    };
    let quoted = |seat| scene.nick(seat).replace('\\', r"\\").replace('"', r#"\""#);
    let players = format!("[White \"{}\"]\n[Black \"{}\"]", quoted(game.white), quoted(game.white.other()));
    let event = "[Event \"Parlor\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"-\"]";
    let moves: String = sheet.iter().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect();
    format!("{event}\n{players}\n[Result \"{result}\"]\n\n{moves}{result}\n")
}
