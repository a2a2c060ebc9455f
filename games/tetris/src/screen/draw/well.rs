//! Draws the well that the pieces fall into: its frame, its blocks and the bar beside it.

use parlor_sdk::view::{Canvas, Color, Grid, Look, Rectangle};

use super::theme::{self, DANGER, EDGE, GOLD, WELL};
use crate::rules::{CEILING, HEIGHT, Piece, Row, Shape, WIDTH};

/// From this height, waiting penalties included, a stack is in danger.
pub(super) const DANGER_HEIGHT: usize = 16;

/// Where a board is drawn.
#[derive(Clone, Copy)]
pub(super) struct Well {
    /// The top left corner of the visible rows.
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) cell: f32,
}

impl Well {
    pub(super) fn width(self) -> f32 {
        self.cell * WIDTH as f32
    }

    pub(super) fn height(self) -> f32 {
        self.cell * HEIGHT as f32
    }

    pub(super) fn bottom(self) -> f32 {
        self.y + self.height()
    }

    pub(super) fn center(self) -> (f32, f32) {
        (self.x + self.width() / 2.0, self.y + self.height() / 2.0)
    }

    /// Whether it is too narrow for more than a word.
    pub(super) fn is_tiny(self) -> bool {
        self.cell < 9.0
    }

    /// The top left corner of a cell.
    pub(super) fn corner(self, column: i8, row: i8) -> (f32, f32) {
        (self.x + f32::from(column) * self.cell, self.bottom() - f32::from(row + 1) * self.cell)
    }

    fn around(self, margin: f32) -> Rectangle {
        Rectangle::new(self.x - margin, self.y - margin, self.width() + 2.0 * margin, self.height() + 2.0 * margin)
    }

    pub(super) fn draw_frame(self, canvas: &mut Canvas, in_danger: bool) {
        let margin = 2.0 + self.cell / 10.0;
        if in_danger {
            canvas.rectangle(self.around(margin).radius(margin).fill(DANGER.alpha(0.5)).blur(self.cell));
        }
        canvas.rectangle(
            self.around(margin).radius(margin).fill(WELL).stroke(2.0, if in_danger { DANGER } else { EDGE }),
        );
    }

    pub(super) fn dim(self, canvas: &mut Canvas) {
        canvas.rectangle(self.around(0.0).fill(WELL.alpha(0.6)));
    }

    /// The blocks of a stack, given from the floor up.
    pub(super) fn blocks<'a>(self, rows: impl Iterator<Item = &'a Row>, is_out: bool) -> Blocks {
        let empty = Look::filled(Color::rgb(0x100F1B));
        let mut grid = Grid::new(WIDTH, CEILING, self.cell, empty).gap(1.0);
        for index in 0..(CEILING - HEIGHT) * WIDTH {
            grid.set(index % WIDTH, index / WIDTH, &Look::default());
        }
        let mut blocks = Blocks { well: self, grid };
        for (row, y) in rows.zip(0..) {
            for (&cell, x) in row.0.iter().zip(0..) {
                if let Some(style) = theme::cell_style(cell, self.cell, is_out) {
                    blocks.set(x, y, &style);
                }
            }
        }
        blocks
    }

    /// Draws the empty bar on the left, and returns its x and its width.
    fn draw_bar(self, canvas: &mut Canvas) -> (f32, f32) {
        let x = self.x - self.cell * 0.7 - 4.0;
        let width = self.cell * 0.5;
        canvas.rectangle(Rectangle::new(x, self.y, width, self.height()).radius(width / 3.0).fill(WELL));
        (x, width)
    }

    /// In a race the bar fills as the goal comes nearer.
    pub(super) fn draw_progress(self, canvas: &mut Canvas, progress: f32) {
        let (x, width) = self.draw_bar(canvas);
        let height = self.height() * progress;
        canvas.rectangle(Rectangle::new(x, self.bottom() - height, width, height).radius(width / 3.0).fill(GOLD));
    }

    /// The bar of waiting penalties on the left, from the floor up. Solid rows can land; hollow ones cannot yet.
    pub(super) fn draw_penalties(self, canvas: &mut Canvas, attacks: impl Iterator<Item = (u32, bool)>) {
        let (x, width) = self.draw_bar(canvas);
        let mut total = 0;
        for (rows, is_ripe) in attacks.filter(|&(rows, _)| rows > 0) {
            for row in total..(total + rows).min(HEIGHT as u32) {
                let y = self.corner(0, row as i8).1;
                let mark = Rectangle::new(x, y + 1.0, width, self.cell - 2.0).radius(width / 4.0);
                canvas.rectangle(if is_ripe { mark.fill(DANGER) } else { mark.stroke(2.0, DANGER) });
            }
            total += rows;
        }
        if total > 0 {
            let size = (self.cell * 0.7).max(13.0);
            let y = self.corner(0, total.min(HEIGHT as u32) as i8 - 1).1 - size * 0.7;
            // The bar of a tiny well may stand at the very edge of the view.
            let x = (x + width / 2.0).max(0.8 * size);
            theme::outlined_text(canvas, (x, y), &total.to_string(), size, theme::INK, 1.0);
        }
    }
}

/// The cells of a well, and the rows above it.
pub(super) struct Blocks {
    well: Well,
    grid: Grid,
}

impl Blocks {
    fn set(&mut self, x: i8, y: i8, style: &Look) {
        if let Some(line) = (CEILING - 1).checked_sub(y as usize) {
            self.grid.set(x as usize, line, style);
        }
    }

    pub(super) fn add(&mut self, piece: Piece, style: &Look) {
        for (x, y) in piece.blocks() {
            self.set(x, y, style);
        }
    }

    pub(super) fn draw(self, canvas: &mut Canvas) {
        let (x, y) = self.well.corner(0, CEILING as i8 - 1);
        canvas.grid(x, y, self.grid);
    }
}

/// A piece by itself, about a centre.
pub(super) fn draw_shape(canvas: &mut Canvas, (x, y): (f32, f32), shape: Shape, cell: f32, color: Color) {
    let blocks = Piece::entering(shape).blocks();
    let (columns, rows) = (blocks.map(|(x, _)| x), blocks.map(|(_, y)| y));
    let span = |of: [i8; 4]| of.into_iter().fold((i8::MAX, i8::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let ((left, right), (bottom, top)) = (span(columns), span(rows));
    let (width, height) = (right - left + 1, top - bottom + 1);
    let mut grid = Grid::new(width as usize, height as usize, cell, Look::default()).gap(1.0);
    for (column, row) in blocks {
        grid.set((column - left) as usize, (top - row) as usize, &theme::block(color, cell));
    }
    canvas.grid(x - f32::from(width) * cell / 2.0, y - f32::from(height) * cell / 2.0, grid);
}
