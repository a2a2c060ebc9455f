//! Someone else's board, from its ASCII art, with their nick under it.

use parlor_sdk::Seat;
use parlor_sdk::view::Canvas;

use super::animations;
use super::theme::{self, DANGER, GOLD, INK, SMALLEST_TEXT};
use super::well::{DANGER_HEIGHT, Well};
use crate::protocol::{PublicBoard, Record};
use crate::rules::{Mode, Row};
use crate::screen::{Context, TetrisScreen};

pub(super) fn draw(canvas: &mut Canvas, well: Well, cat: Seat, screen: &TetrisScreen, context: &Context) {
    let Some(board) = screen.boards.get(&cat) else { return };
    let Record { millis, finished, .. } = screen.record(board, context.now());
    let is_out = !screen.ring.is_in(cat);
    let (middle, center) = well.center();
    let height = board.rows.iter().skip_while(|&&row| row == Row::default()).count();
    well.draw_frame(canvas, !is_out && height + board.waiting as usize >= DANGER_HEIGHT);
    let mut blocks = well.blocks(board.rows.iter().rev(), is_out && !finished);
    if let Some(piece) = board.piece {
        blocks.add(piece, &theme::block(theme::color(piece.shape), well.cell));
    }
    blocks.draw(canvas);

    if is_out {
        well.dim(canvas);
        let (word, color) = if finished { ("DUN", INK) } else { ("OUT", DANGER) };
        theme::outlined_text(canvas, (middle, center), word, well.cell * 2.4, color, 1.0);
        if finished && screen.mode == Mode::Sprint {
            let below = (middle, center + well.cell * 2.4);
            theme::outlined_text(canvas, below, &theme::stopwatch(millis), well.cell * 1.4, INK, 1.0);
        }
    } else {
        match screen.mode.progress(board.lines, millis) {
            Some(progress) => well.draw_progress(canvas, progress),
            None => well.draw_penalties(canvas, [(board.waiting, true)].into_iter()),
        }
        let place = (middle, well.y + 5.0 * well.cell);
        if !well.is_tiny() {
            animations::draw_clear(canvas, place, (well.cell * 1.4).min(27.0), cat, screen, context.now());
        }
        if theme::is_away(cat, context) {
            theme::outlined_text(canvas, (middle, center), "AWAY", well.cell * 1.8, GOLD, 1.0);
        }
    }

    let (size, below) = if well.is_tiny() { (SMALLEST_TEXT, 12.0) } else { (well.cell.clamp(15.0, 20.0), 21.0) };
    canvas.text(middle, well.bottom() + below, theme::nick(cat, well.width() + well.cell, size, context).center());
}

/// Under the nick, the one figure that says most about a board.
pub(super) fn draw_figure(canvas: &mut Canvas, well: Well, board: &PublicBoard, mode: Mode) {
    let figure = match mode {
        Mode::ScoreAttack if well.is_tiny() => board.score.to_string(),
        Mode::ScoreAttack => format!("SCORE {}", board.score),
        Mode::Survival | Mode::Sprint => format!("LINEZ {}", board.lines),
    };
    let (size, below) = if well.is_tiny() { (SMALLEST_TEXT, 26.0) } else { (14.0, 42.0) };
    canvas.text(well.center().0, well.bottom() + below, theme::label(figure).size(size).center());
}
