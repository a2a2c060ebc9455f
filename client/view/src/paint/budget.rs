//! What one view may ask of the graphics card. The sandbox bounds the number of shapes, but not their size.

use egui::epaint::{PathShape, TextShape};
use egui::{Color32, CornerRadius, Rect, Shape};

const VERTICES: usize = 1_000_000;
/// How many times over a view may paint its area.
const COATS: f32 = 200.0;
/// About what egui makes for each point of an outline, with its fill and its soft edges.
const POINT_VERTICES: usize = 6;

pub(super) struct Budget {
    vertices: usize,
    area: f32,
    pixels_per_point: f32,
}

impl Budget {
    pub(super) fn new(room: Rect, pixels_per_point: f32) -> Self {
        Self { vertices: VERTICES, area: COATS * room.area(), pixels_per_point }
    }

    /// Whether there is still something left after these vertices and this area, in square points.
    pub(super) fn spend(&mut self, vertices: usize, area: f32) -> bool {
        self.vertices = self.vertices.saturating_sub(vertices);
        self.area -= area;
        self.vertices > 0 && self.area > 0.0
    }

    /// Whether the shape can be seen within `clip`, and afforded.
    pub(super) fn admits(&mut self, shape: &Shape, clip: Rect) -> bool {
        let bounds = shape.visual_bounding_rect();
        let seen = bounds.intersect(clip);
        if !seen.is_positive() {
            return false;
        }
        let most = seen.area();
        let figure = |points: usize, fill: Color32, stroke: f32| {
            let outline = 2.0 * (bounds.width() + bounds.height()) * stroke;
            (points * POINT_VERTICES, if fill == Color32::TRANSPARENT { outline.min(most) } else { most })
        };
        let (vertices, area) = match shape {
            Shape::Rect(it) => {
                figure(if it.corner_radius == CornerRadius::ZERO { 4 } else { 20 }, it.fill, it.stroke.width)
            }
            Shape::Circle(it) => figure(32, it.fill, it.stroke.width),
            Shape::Ellipse(it) => {
                figure(32 + (it.radius.max_elem() * self.pixels_per_point / 4.0) as usize, it.fill, it.stroke.width)
            }
            Shape::Path(it) => (it.points.len() * POINT_VERTICES, path_area(it, most)),
            Shape::Text(it) => (it.galley.num_vertices, text_area(it, most)),
            Shape::Mesh(it) => (it.vertices.len(), most),
            _ => (0, most),
        };
        self.spend(vertices, area)
    }
}

/// A path can cross the same place any number of times, so its pieces are added up.
fn path_area(path: &PathShape, most: f32) -> f32 {
    let pieces = path.points.windows(2).map(|ends| {
        let (one, other) = (ends[0] - path.points[0], ends[1] - path.points[0]);
        let fan = if path.fill == Color32::TRANSPARENT { 0.0 } else { (one.x * other.y - one.y * other.x).abs() / 2.0 };
        (fan + ((other - one).length() + path.stroke.width) * path.stroke.width).min(most)
    });
    pieces.sum()
}

/// So can glyphs, as accents do.
fn text_area(text: &TextShape, most: f32) -> f32 {
    let glyphs = text.galley.rows.iter().flat_map(|row| row.visuals.mesh.vertices.chunks_exact(4));
    glyphs.map(|corners| Rect::from_two_pos(corners[0].pos, corners[3].pos).area().min(most)).sum()
}
