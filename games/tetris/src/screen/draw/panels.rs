//! What stands on each side of a full-size board: the hold, the next pieces and the figures.

use parlor_sdk::view::Canvas;

use super::theme::{self, GREY};
use super::well::{Well, draw_shape};
use crate::protocol::Record;
use crate::rules::{Mode, Rules, SPRINT_LINES, Shape};

/// The width of a full-size board with its panels.
pub(super) const FULL_WIDTH: f32 = 660.0;
const COLUMN_WIDTH: f32 = 128.0;
const PREVIEW_HEIGHT: f32 = 68.0;
const PREVIEW_CELL: f32 = 24.0;

/// A full-size well, with room for panels from `x` on.
pub(super) fn well(x: f32) -> Well {
    Well { x: x + 186.0, y: 96.0, cell: 30.0 }
}

/// The x of the middle of the column on the left of a well.
pub(super) fn left_column(well: Well) -> f32 {
    well.x - 38.0 - COLUMN_WIDTH / 2.0
}

pub(super) fn right_column(well: Well) -> f32 {
    well.x + well.width() + 20.0 + COLUMN_WIDTH / 2.0
}

pub(super) struct Panels<'a> {
    pub(super) rules: Rules,
    pub(super) mode: Mode,
    pub(super) next: &'a [Shape],
    pub(super) held: Option<Shape>,
    pub(super) hold_used: bool,
    pub(super) record: Record,
}

impl Panels<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas, well: Well) {
        let left = left_column(well);
        if self.rules == Rules::Modern {
            draw_box(canvas, (left, well.y), if self.hold_used { "HOLD: USED" } else { "HOLD" }, 1);
            if let Some(shape) = self.held {
                let color = if self.hold_used { GREY } else { theme::color(shape) };
                draw_shape(canvas, (left, slot_y(well, 0)), shape, PREVIEW_CELL, color);
            }
        }
        let right = right_column(well);
        draw_box(canvas, (right, well.y), "NEXT", self.next.len());
        for (index, &shape) in self.next.iter().enumerate() {
            draw_shape(canvas, (right, slot_y(well, index)), shape, PREVIEW_CELL, theme::color(shape));
        }
        for (index, (name, value)) in self.figures().into_iter().rev().enumerate() {
            let (x, y) = (left + COLUMN_WIDTH / 2.0, well.bottom() - 10.0 - 53.0 * index as f32);
            canvas.text(x, y - 21.0, theme::label(name).size(12.0).right());
            canvas.text(x, y, theme::strong(value, 24.0).right());
        }
    }

    fn figures(&self) -> [(&'static str, String); 6] {
        let Record { tally, millis, finished } = self.record;
        // Rates that changed in every frame would only flicker.
        let millis = if finished { millis } else { millis - millis % 1_000 };
        let is_sprint = self.mode == Mode::Sprint;
        [
            ("SCORE", tally.score.to_string()),
            ("LEVEL", tally.level().to_string()),
            ("LINEZ", if is_sprint { format!("{}/{SPRINT_LINES}", tally.lines) } else { tally.lines.to_string() }),
            ("PIECES/SEC", format!("{:.2}", tally.pieces_per_second(millis))),
            if self.mode.is_race() {
                ("PIECES", tally.pieces.to_string())
            } else {
                ("ATTACK/MIN", format!("{:.1}", tally.attack_per_minute(millis)))
            },
            ("TIME", if is_sprint && finished { theme::stopwatch(millis) } else { theme::clock(millis) }),
        ]
    }
}

fn draw_box(canvas: &mut Canvas, (middle, top): (f32, f32), title: &str, slots: usize) {
    let height = 44.0 + PREVIEW_HEIGHT * slots as f32;
    canvas.rectangle(theme::panel(middle - COLUMN_WIDTH / 2.0, top - 5.0, COLUMN_WIDTH, height));
    canvas.text(middle, top + 15.0, theme::label(title).center());
}

fn slot_y(well: Well, index: usize) -> f32 {
    well.y + 30.0 + PREVIEW_HEIGHT * (index as f32 + 0.5)
}
