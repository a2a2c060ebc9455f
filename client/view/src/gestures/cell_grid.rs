//! Turns positions into cells, and cells into positions.

use egui::{Id, Key, Pos2, Rect, Vec2, vec2};
use parlor_model::views::Cell;

/// The steps in which the keyboard moves a pointer along the longer side of a node.
const POINTER_STEPS: f32 = 33.0;

/// Squares in rows: the cells of a grid, or the places where the keyboard can point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellGrid {
    pub origin: Pos2,
    pub pitch: f32,
    pub columns: u32,
    pub rows: u32,
}

pub(crate) fn cell_id(grid: Id, cell: Cell) -> Id {
    grid.with((cell.column, cell.row))
}

impl CellGrid {
    pub(crate) fn over(rect: Rect) -> Self {
        let pitch = rect.size().max_elem() / POINTER_STEPS;
        let extent = (rect.size() / pitch).round().max(Vec2::splat(1.0));
        Self { origin: rect.center() - extent * pitch / 2.0, pitch, columns: extent.x as u32, rows: extent.y as u32 }
    }

    /// Row by row from the top.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Cell { column, row }))
    }

    pub(crate) fn rect(self, cell: Cell) -> Rect {
        let corner = self.origin + vec2(cell.column as f32, cell.row as f32) * self.pitch;
        Rect::from_min_size(corner, Vec2::splat(self.pitch))
    }

    pub(crate) fn cell_at(self, at: Pos2) -> Option<Cell> {
        let Vec2 { x, y } = (at - self.origin) / self.pitch;
        let is_inside = (0.0..self.columns as f32).contains(&x) && (0.0..self.rows as f32).contains(&y);
        is_inside.then_some(Cell { column: x as u32, row: y as u32 })
    }

    pub(super) fn middle(self) -> Cell {
        Cell { column: (self.columns - 1) / 2, row: (self.rows - 1) / 2 }
    }

    pub(super) fn nearest(self, cell: Cell) -> Cell {
        Cell { column: cell.column.min(self.columns - 1), row: cell.row.min(self.rows - 1) }
    }

    /// Where a key leads, if that is still inside.
    pub(super) fn step(self, Cell { column, row }: Cell, key: Key) -> Option<Cell> {
        let (column, row) = match key {
            Key::ArrowLeft => (column.checked_sub(1)?, row),
            Key::ArrowRight => (column + 1, row),
            Key::ArrowUp => (column, row.checked_sub(1)?),
            Key::ArrowDown => (column, row + 1),
            Key::Home => (0, row),
            Key::End => (self.columns - 1, row),
            Key::PageUp => (column, 0),
            Key::PageDown => (column, self.rows - 1),
            _ => return None,
        };
        (column < self.columns && row < self.rows).then_some(Cell { column, row })
    }
}
