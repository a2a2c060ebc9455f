//! Turns positions into cells, and cells into positions.

use emath::{Pos2, Rect, Vec2, vec2};
use parlor_model::PhysicalKey;
use parlor_model::views::{Cell, CellLook, Gestures, Grid, Node, Widget};
use parlor_words::say;

use super::{Scale, extent};

/// The steps in which the keyboard moves a pointer along the longer side of a node.
const POINTER_STEPS: f32 = 33.0;
/// The width of a bevel, as a share of the cell's.
const BEVEL_SHARE: f32 = 0.13;

/// Squares in rows: the cells of a grid, or the places where the keyboard can point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellGrid {
    pub origin: Pos2,
    pub pitch: f32,
    pub columns: u32,
    pub rows: u32,
}

impl CellGrid {
    /// Assistive technology is told only of the cursor's cell in a grid with more cells than this.
    pub const LISTED_CELLS: usize = 1024;

    /// The grid's cells on whole pixels, in the middle of `room`.
    pub fn place(grid: &Grid, room: Rect, scale: Scale) -> Self {
        let pitch = scale.pitch(grid);
        let extent = extent(grid);
        let origin = scale.snap(room.center() - extent * pitch / 2.0);
        Self { origin, pitch, columns: grid.columns, rows: extent.y as u32 }
    }

    /// Where the keyboard's cursor can be within a node. `content` is what lies inside the padding of its `rect`.
    pub fn of_control(node: &Node, rect: Rect, content: Rect, scale: Scale) -> Option<Self> {
        let gestures = node.control.as_ref()?.gestures;
        let cell_grid = match &node.widget {
            Widget::Grid(cells)
                if gestures.intersects(Gestures::CLICK | Gestures::POINTER) || node.note().traits.cells =>
            {
                Self::place(cells, content, scale)
            }
            _ if gestures.contains(Gestures::POINTER) => Self::over(rect),
            _ => return None,
        };
        (cell_grid.columns > 0 && cell_grid.rows > 0 && cell_grid.pitch > 0.0).then_some(cell_grid)
    }

    /// What assistive technology calls a cell, counting from 1: `Board, column 2, row 3`.
    pub fn cell_name(label: &str, cell: Cell) -> String {
        say!("view-cell", label = format_args!("{label:.80}"), column = cell.column + 1, row = cell.row + 1)
    }

    /// What assistive technology is told that a cell holds.
    pub fn cell_content(look: &CellLook) -> Option<&str> {
        let text = look.text.as_ref().map(|text| &text.content);
        text.or(look.image.as_ref().map(|image| &image.asset)).map(String::as_str)
    }

    /// The part of a cell that is painted, from the cell's corner. The rest is the grid's gap.
    pub fn face(self, grid: &Grid, scale: Scale) -> Rect {
        let gap = scale.thickness(grid.gap).min(self.pitch - scale.pixel()).max(0.0);
        let inset = (gap * scale.pixels_per_point / 2.0 + 0.01).floor() * scale.pixel();
        Rect::from_min_size(Pos2::new(inset, inset), Vec2::splat(self.pitch - gap))
    }

    fn over(rect: Rect) -> Self {
        let pitch = rect.size().max_elem() / POINTER_STEPS;
        let extent = (rect.size() / pitch).round().max(Vec2::splat(1.0));
        Self { origin: rect.center() - extent * pitch / 2.0, pitch, columns: extent.x as u32, rows: extent.y as u32 }
    }

    /// Row by row from the top.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Cell { column, row }))
    }

    pub fn rect(self, cell: Cell) -> Rect {
        let corner = self.origin + vec2(cell.column as f32, cell.row as f32) * self.pitch;
        Rect::from_min_size(corner, Vec2::splat(self.pitch))
    }

    pub fn cell_at(self, at: Pos2) -> Option<Cell> {
        let Vec2 { x, y } = (at - self.origin) / self.pitch;
        let is_inside = (0.0..self.columns as f32).contains(&x) && (0.0..self.rows as f32).contains(&y);
        is_inside.then_some(Cell { column: x as u32, row: y as u32 })
    }

    pub fn middle(self) -> Cell {
        Cell { column: (self.columns - 1) / 2, row: (self.rows - 1) / 2 }
    }

    pub fn nearest(self, cell: Cell) -> Cell {
        Cell { column: cell.column.min(self.columns - 1), row: cell.row.min(self.rows - 1) }
    }

    /// Where a key leads, if that is still inside.
    pub fn step(self, Cell { column, row }: Cell, key: PhysicalKey) -> Option<Cell> {
        let (column, row) = match key.code() {
            "ArrowLeft" => (column.checked_sub(1)?, row),
            "ArrowRight" => (column + 1, row),
            "ArrowUp" => (column, row.checked_sub(1)?),
            "ArrowDown" => (column, row + 1),
            "Home" => (0, row),
            "End" => (self.columns - 1, row),
            "PageUp" => (column, 0),
            "PageDown" => (column, self.rows - 1),
            _ => return None,
        };
        (column < self.columns && row < self.rows).then_some(Cell { column, row })
    }
}

/// The four strips that light a cell's top and left edges, and shade the others. Each has its corners, its grey level,
/// and its opacity on an opaque fill.
pub fn bevel(look: &CellLook, face: Rect, scale: Scale) -> [([Pos2; 4], u8, f32); 4] {
    let width = scale.snap(face.width() * BEVEL_SHARE).max(scale.pixel()).min(face.width() / 2.0);
    // A rounded corner is cut off, so that no light falls outside the cell.
    let cut = (0.6 * f32::from(scale.radius(look.radius))).min(face.width() / 2.0);
    let corners = |rect: Rect| [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    let (outer, inner) = (corners(face), corners(face.shrink(width)));
    [(0, 255, 0.5), (1, 0, 0.25), (2, 0, 0.45), (3, 255, 0.22)].map(|(side, grey, share): (usize, u8, f32)| {
        let next = (side + 1) % 4;
        let along = (outer[next] - outer[side]).normalized() * cut;
        ([outer[side] + along, outer[next] - along, inner[next], inner[side]], grey, share * look.bevel.min(1.0))
    })
}
