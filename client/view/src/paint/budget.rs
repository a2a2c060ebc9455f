//! What one view may ask of the graphics card. The sandbox bounds the number of shapes, but not their size.

use egui::epaint::{PathShape, TextShape};
use egui::{Color32, Rect, Shape};
use parlor_model::limits;

use crate::Overrun;

/// What egui makes at most for each point of an outline, with its soft edges.
const FILL_VERTICES: usize = 2;
const STROKE_VERTICES: usize = 4;

pub(crate) struct Budget {
    most_vertices: usize,
    vertices: usize,
    /// What is left to paint, in square points.
    area: f32,
    pixels_per_point: f32,
}

impl Budget {
    pub(crate) fn new(room: Rect, most_vertices: usize, pixels_per_point: f32) -> Self {
        Self { most_vertices, vertices: 0, area: limits::VIEW_OVERDRAW as f32 * room.area(), pixels_per_point }
    }

    /// Whether these vertices and this area, in square points, are within the limits.
    pub(super) fn spend(&mut self, vertices: usize, area: f32) -> bool {
        if self.overrun().is_none() {
            self.vertices += vertices;
            self.area -= area;
        }
        self.overrun().is_none()
    }

    pub(super) fn overrun(&self) -> Option<Overrun> {
        if self.area < 0.0 {
            Some(Overrun::Overdraw)
        } else {
            (self.vertices > self.most_vertices).then_some(Overrun::Vertices(self.most_vertices))
        }
    }

    /// Whether the shape can be seen within `clip`, and afforded once its area is multiplied by `growth`.
    pub(super) fn admits(&mut self, shape: &Shape, clip: Rect, growth: f32) -> bool {
        let bounds = shape.visual_bounding_rect();
        let seen = bounds.intersect(clip);
        if !seen.is_positive() {
            return false;
        }
        let most = seen.area();
        let figure = |points: usize, fill: Color32, stroke: f32| {
            let outline = 2.0 * (bounds.width() + bounds.height()) * stroke;
            (points * point_vertices(fill, stroke), if fill == Color32::TRANSPARENT { outline.min(most) } else { most })
        };
        let (vertices, area) = match shape {
            Shape::Rect(it) => {
                // A blur rounds the corners too.
                let radius = f32::from(it.corner_radius.nw) + it.blur_width / 2.0;
                let radius = radius.min(it.rect.size().min_elem() / 2.0);
                figure(4 + if radius > 0.0 { circle_points(radius + 0.4) } else { 0 }, it.fill, it.stroke.width)
            }
            Shape::Circle(it) => figure(circle_points(it.radius), it.fill, it.stroke.width),
            Shape::Ellipse(it) => {
                figure(ellipse_points(it.radius.max_elem() * self.pixels_per_point), it.fill, it.stroke.width)
            }
            Shape::Path(it) => (it.points.len() * point_vertices(it.fill, it.stroke.width), path_area(it, most)),
            Shape::Text(it) => (it.galley.num_vertices, text_area(it, most)),
            Shape::Mesh(it) => (it.vertices.len(), most),
            _ => (0, most),
        };
        self.spend(vertices, area * growth)
    }
}

fn point_vertices(fill: Color32, stroke: f32) -> usize {
    usize::from(fill != Color32::TRANSPARENT) * FILL_VERTICES + usize::from(stroke > 0.0) * STROKE_VERTICES
}

/// The points that egui gives a circle of this radius, in points.
fn circle_points(radius: f32) -> usize {
    match radius {
        ..=2.0 => 8,
        ..=5.0 => 16,
        ..18.0 => 32,
        ..50.0 => 64,
        _ => 128,
    }
}

/// The points that egui gives an ellipse whose longer radius has this many pixels.
pub(super) fn ellipse_points(radius: f32) -> usize {
    4 * (radius as usize / 16).max(8)
}

/// A path can cross the same place any number of times, so its pieces are added up.
fn path_area(path: &PathShape, most: f32) -> f32 {
    let pieces = path.points.windows(2).map(|ends| {
        let one = ends[0] - path.points[0];
        let other = ends[1] - path.points[0];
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
