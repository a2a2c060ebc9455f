//! The picture on the game's card.

use parlor_sdk::view::{Canvas, Rectangle, View, text};

use super::board::Lamps;
use super::palette;
use crate::rules::{ROWS, Span};

const WIDTH: f32 = 320.0;
const HEIGHT: f32 = 180.0;
const COLUMNS: u8 = 16;
/// The cover shows the top of a board, from this row up.
const LOWEST_ROW: u8 = 12;
/// Each row's first column and width, from the bottom up.
const TOWER: [(u8, u8); 6] = [(11, 3), (11, 3), (11, 3), (12, 2), (12, 2), (12, 2)];

pub(crate) fn cover() -> View {
    let lamps = Lamps { pitch: WIDTH / f32::from(COLUMNS), color: palette::NEAR };
    let mut canvas = Canvas::new(WIDTH, HEIGHT);
    canvas.rectangle(Rectangle::new(0.0, 0.0, WIDTH, HEIGHT).fill(palette::GLASS));
    for row in LOWEST_ROW..=ROWS {
        for column in 0..COLUMNS {
            canvas.rectangle(lamps.cell(column.into(), row.into()).fill(palette::UNLIT));
        }
    }
    let mut light = |lamps: Lamps, (column, width), row: f32, flash| {
        let span = Span { column, width };
        canvas.rectangle(lamps.glow(span, row, 0.4));
        span.columns().for_each(|column| canvas.rectangle(lamps.block(column.into(), row, flash)));
    };
    for (span, row) in TOWER.into_iter().zip(LOWEST_ROW..) {
        light(lamps, span, row.into(), 0.0);
    }
    light(lamps, (10, 2), 18.0, 0.5);
    light(Lamps { color: palette::BAD, ..lamps }, (14, 1), 13.6, 0.0);
    light(Lamps { color: palette::FAR, ..lamps }, (2, 3), 14.0, 0.0);
    canvas.text(20.0, 80.0, text("STACKER").size(36.0).bold().color(palette::TEXT));
    View::new(WIDTH, HEIGHT, canvas.node().label("A tower of lit blocks")).background(palette::GLASS)
}
