//! The grid of lamps behind a cabinet's glass.

use parlor_sdk::MatchTime;
use parlor_sdk::view::{Canvas, Color, Node, Rectangle, overlay};

use super::{effects, palette};
use crate::rules::{Bar, COLUMNS, ROWS, Span, Tower};

/// The size below which text cannot be read on a phone.
pub(super) const SMALLEST_TEXT: f32 = 12.0;

/// Places lamps on a canvas. Columns and rows are fractions here, so that a block can fall between them.
#[derive(Clone, Copy)]
pub(super) struct Lamps {
    /// From one lamp to the next.
    pub(super) pitch: f32,
    pub(super) color: Color,
}

impl Lamps {
    pub(super) fn width(self) -> f32 {
        f32::from(COLUMNS) * self.pitch
    }

    pub(super) fn height(self) -> f32 {
        f32::from(ROWS) * self.pitch
    }

    /// Whether a few words fit across the board.
    pub(super) fn has_room_for_words(self) -> bool {
        self.width() >= 9.0 * SMALLEST_TEXT
    }

    pub(super) fn canvas(self) -> Canvas {
        Canvas::new(self.width(), self.height())
    }

    /// The y of a row's top edge.
    pub(super) fn top_of(self, row: f32) -> f32 {
        self.height() - row * self.pitch
    }

    /// One lamp's outline, with nothing to show yet.
    pub(super) fn cell(self, column: f32, row: f32) -> Rectangle {
        let margin = self.pitch * 0.07;
        let side = self.pitch * 0.86;
        Rectangle::new(column * self.pitch + margin, self.top_of(row) + margin, side, side).radius(self.pitch * 0.16)
    }

    /// A lit lamp. `flash` runs from 0, for one at rest, to 1 for white.
    pub(super) fn block(self, column: f32, row: f32, flash: f32) -> Rectangle {
        let color = self.color.mix(Color::WHITE, flash);
        self.cell(column, row)
            .gradient(color.mix(Color::WHITE, 0.2), color.mix(Color::BLACK, 0.3))
            .stroke(self.pitch * 0.05, color.mix(Color::WHITE, 0.45))
    }

    /// The light that lit lamps throw around them.
    pub(super) fn glow(self, span: Span, row: f32, strength: f32) -> Rectangle {
        let (x, width) = (f32::from(span.column) * self.pitch, f32::from(span.width) * self.pitch);
        Rectangle::new(x, self.top_of(row), width, self.pitch).fill(self.color.alpha(strength)).blur(self.pitch * 0.8)
    }

    /// A faint band over the whole height of some columns.
    fn beam(self, span: Span) -> Rectangle {
        let (x, width) = (f32::from(span.column) * self.pitch, f32::from(span.width) * self.pitch);
        Rectangle::new(x, 0.0, width, self.height()).fill(self.color.alpha(0.09))
    }
}

/// One tower's board at one moment.
pub(super) struct Board<'a> {
    pub(super) tower: &'a Tower,
    pub(super) bar: Option<Bar>,
    pub(super) lamps: Lamps,
    /// The other player's bar, and their colour.
    pub(super) rival: Option<(Bar, Color)>,
    pub(super) now: MatchTime,
}

impl Board<'_> {
    pub(super) fn node(&self) -> Node {
        overlay([self.backlight(), self.stacked()])
            .children(self.bar.map(|bar| self.moving(bar)))
            .children(self.rival.map(|(bar, color)| self.rival_bar(bar, color)))
            .child(effects::draw(self.tower, self.lamps, self.now))
            .size(self.lamps.width(), self.lamps.height())
    }

    fn backlight(&self) -> Node {
        let mut canvas = self.lamps.canvas();
        for row in 1..=ROWS {
            // The top row is the goal, and is never quite dark.
            let unlit = palette::UNLIT.mix(self.lamps.color, if row == ROWS { 0.22 } else { 0.0 });
            for column in 0..COLUMNS {
                canvas.rectangle(self.lamps.cell(column.into(), row.into()).fill(unlit));
            }
        }
        if let Some((bar, color)) = self.rival {
            canvas.rectangle(Lamps { color, ..self.lamps }.beam(bar.span_at(self.now)));
        }
        for (row, number) in self.tower.rows.iter().zip(1u8..) {
            if let Some(blocks) = row.blocks {
                canvas.rectangle(self.lamps.glow(blocks, number.into(), 0.3));
            }
        }
        if let Some(bar) = self.bar {
            canvas.rectangle(self.lamps.glow(bar.span_at(self.now), bar.row.into(), 0.7));
        }
        canvas.node()
    }

    fn stacked(&self) -> Node {
        let mut canvas = self.lamps.canvas();
        for (row, number) in self.tower.rows.iter().zip(1u8..) {
            for column in row.blocks.into_iter().flat_map(Span::columns) {
                canvas.rectangle(self.lamps.block(column.into(), number.into(), effects::flash(row, self.now)));
            }
        }
        canvas.node().label("Tower")
    }

    fn moving(&self, bar: Bar) -> Node {
        let mut canvas = self.lamps.canvas();
        for column in bar.span_at(self.now).columns() {
            canvas.rectangle(self.lamps.block(column.into(), bar.row.into(), 0.5));
        }
        canvas.node().label("Moving bar")
    }

    /// The rival's bar differs in shape as well as colour, and hides nothing.
    fn rival_bar(&self, bar: Bar, color: Color) -> Node {
        let mut canvas = self.lamps.canvas();
        let pitch = self.lamps.pitch;
        for column in bar.span_at(self.now).columns() {
            canvas.rectangle(self.lamps.cell(column.into(), bar.row.into()).radius(pitch).stroke(pitch * 0.14, color));
        }
        canvas.node().label("Rival's bar")
    }
}
