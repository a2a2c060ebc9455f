//! The picture on the game's card.

use parlor_sdk::view::{Canvas, Color, Grid, Look, Rectangle, View};

use super::{cat, theme, well};
use crate::rules::Shape;
use crate::screen::effects::Mood;

const CELL: f32 = 20.0;
const HEAP: [&str; 4] = ["I...............", "I..............J", "IOO.SS..ZZ..T..J", "IOOSS....ZZTTTJJ"];

pub(crate) fn cover() -> View {
    let mut canvas = Canvas::new(320.0, 180.0);
    canvas.rectangle(Rectangle::new(0.0, 0.0, 320.0, 180.0).gradient(Color::rgb(0x3B2A70), theme::BACKGROUND));
    cat::draw(&mut canvas, (160.0, 108.0), 46.0, Mood::Calm);
    let mut heap = Grid::new(HEAP[0].len(), HEAP.len(), CELL, Look::default()).gap(1.0);
    for (row, line) in HEAP.iter().enumerate() {
        for (column, letter) in line.bytes().enumerate() {
            if let Some(shape) = Shape::ALL.into_iter().find(|shape| shape.letter() == letter) {
                heap.set(column, row, &theme::block(theme::color(shape), CELL));
            }
        }
    }
    canvas.grid(0.0, 180.0 - CELL * HEAP.len() as f32, heap);
    for (shape, center) in [(Shape::T, (50.0, 72.0)), (Shape::L, (270.0, 76.0))] {
        well::draw_shape(&mut canvas, center, shape, CELL, theme::color(shape));
    }
    theme::outlined_text(&mut canvas, (160.0, 26.0), "I CAN HAS TETRIS?", 26.0, theme::INK, 1.0);
    View::new(320.0, 180.0, canvas.node().label("A cat behind a heap of blocks")).background(theme::BACKGROUND)
}
