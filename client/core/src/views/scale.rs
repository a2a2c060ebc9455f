//! Fits a view's units to the room and the pixels that it has.

use emath::{GuiRounding, Pos2, Rect, Vec2, vec2};
use parlor_model::views::{Area, Grid, Node, Point, View};

/// No length or distance is longer, in points, which keeps sums and squares well inside an `f32`.
const FARTHEST: f32 = 1e6;
/// A view gives up at most a pixel in this many to fit its main grid.
const SMALLEST_FITTED_PITCH: f32 = 10.0;

/// From a view's units to points and the screen's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub points_per_unit: f32,
    pub pixels_per_point: f32,
}

impl Scale {
    /// The largest scale at which the view fits and the cells of its main grid are whole pixels. Rounding the cells
    /// alone would pull them away from whatever the game draws on and around them, by up to a pixel a row.
    pub fn fit(view: &View, room: Vec2, pixels_per_point: f32) -> Self {
        let points_per_unit = (room.x / view.width).min(room.y / view.height).clamp(1e-6, FARTHEST);
        let pitch = main_grid(view).map_or(0.0, |grid| grid.pitch * points_per_unit * pixels_per_point);
        let fitted = if pitch >= SMALLEST_FITTED_PITCH { whole(pitch) / pitch } else { 1.0 };
        Self { points_per_unit: points_per_unit * fitted, pixels_per_point }
    }

    /// A negative length is none.
    pub fn length(self, units: f32) -> f32 {
        (units * self.points_per_unit).clamp(0.0, FARTHEST)
    }

    pub fn vector(self, Point { x, y }: Point) -> Vec2 {
        (vec2(x, y) * self.points_per_unit).clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST))
    }

    pub fn area(self, origin: Pos2, Area { x, y, width, height }: Area) -> Rect {
        Rect::from_min_size(origin + self.vector(Point { x, y }), vec2(self.length(width), self.length(height)))
    }

    pub fn radius(self, units: f32) -> u8 {
        self.length(units).round() as u8
    }

    /// A whole number of pixels, and at least one for any length at all.
    pub fn thickness(self, units: f32) -> f32 {
        if units > 0.0 { self.snap(self.length(units)).max(self.pixel()) } else { 0.0 }
    }

    /// From one cell of a grid to the next: whole pixels, unless there is less than one.
    pub fn pitch(self, grid: &Grid) -> f32 {
        let pixels = self.length(grid.pitch) * self.pixels_per_point;
        self.pixel() * if pixels < 1.0 { pixels } else { whole(pixels) }
    }

    pub fn pixel(self) -> f32 {
        1.0 / self.pixels_per_point
    }

    pub fn snap<T: GuiRounding>(self, points: T) -> T {
        points.round_to_pixels(self.pixels_per_point)
    }

    pub fn units(self, points: Vec2) -> Point {
        Point { x: points.x / self.points_per_unit, y: points.y / self.points_per_unit }
    }
}

/// Rounds down, but not for an error in the last digits.
fn whole(pixels: f32) -> f32 {
    (pixels + 0.002).floor()
}

/// Its columns and rows.
pub fn extent(grid: &Grid) -> Vec2 {
    vec2(grid.columns as f32, (grid.cells.len() / grid.columns as usize) as f32)
}

/// The largest grid, if it is a large part of the view.
fn main_grid(view: &View) -> Option<&Grid> {
    let grids = view.nodes.iter().flat_map(Node::grids);
    let share = |grid: &Grid| (extent(grid) * grid.pitch / vec2(view.width, view.height)).max_elem();
    grids.filter(|grid| share(grid) > 0.3).max_by(|one, other| share(one).total_cmp(&share(other)))
}
