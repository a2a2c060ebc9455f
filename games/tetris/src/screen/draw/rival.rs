//! Someone else's board, from its ASCII art.

use parlor_sdk::Seat;
use parlor_sdk::view::Canvas;

use super::animations;
use super::theme::{self, GOLD, INK};
use super::well::{DANGER_HEIGHT, Well};
use crate::rules::Row;
use crate::screen::{Context, TetrisScreen};

/// The room that the name and the figures take below the well.
pub(super) const FOOTER: f32 = 54.0;

pub(super) fn draw(canvas: &mut Canvas, well: Well, cat: Seat, screen: &TetrisScreen, context: &Context) {
    let Some(board) = screen.boards.get(&cat) else { return };
    let (is_out, (middle, center)) = (!screen.ring.is_in(cat), well.center());
    let height = board.rows.iter().skip_while(|&&row| row == Row::default()).count();
    well.draw_frame(canvas, !is_out && height + board.waiting as usize >= DANGER_HEIGHT);
    let mut blocks = well.blocks(board.rows.iter().rev(), is_out);
    if let Some(piece) = board.piece {
        blocks.add(piece, &theme::block(theme::color(piece.shape), well.cell));
    }
    blocks.draw(canvas);

    if is_out {
        well.dim(canvas);
        theme::outlined_text(canvas, (middle, center), "OUT", well.cell * 2.4, INK, 1.0);
    } else {
        well.draw_penalties(canvas, [(board.waiting, true)].into_iter());
        let spot = (middle, well.y + 5.0 * well.cell);
        animations::draw_clear(canvas, spot, (well.cell * 1.4).min(27.0), cat, &screen.effects, context.now());
        if theme::is_away(cat, context) {
            theme::outlined_text(canvas, (middle, center), "AWAY", well.cell * 1.8, GOLD, 1.0);
        }
    }

    let size = well.cell.clamp(15.0, 20.0);
    canvas.text(middle, well.bottom() + 21.0, theme::nick(cat, well.width() + well.cell, size, context).center());
    let figures = match screen.ring.seats().count() {
        1 => format!("LINEZ {}   SCORE {}", board.lines, board.score),
        _ => format!("LINEZ {}", board.lines),
    };
    canvas.text(middle, well.bottom() + 42.0, theme::label(figures).center());
}
