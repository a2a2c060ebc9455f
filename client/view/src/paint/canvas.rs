//! Paints the shapes of a canvas.

use std::f32::consts::TAU;

use egui::epaint::{CircleShape, EllipseShape, PathShape, PathStroke, RectShape};
use egui::{Color32, CornerRadius, Mesh, Pos2, Rect, StrokeKind, Vec2};
use parlor_client_core::views::{CellGrid, extent};
use parlor_model::views::{Ellipse, Path, Rectangle, Shape};

use super::budget::ellipse_points;
use super::{Brush, grid, polygon};

/// egui would give the largest ellipse a hundred times as many.
const MOST_ELLIPSE_POINTS: usize = 1024;

/// Paints the shapes, and calls `wrote` with each piece of text and its place.
pub(super) fn paint(brush: &mut Brush, shapes: &[Shape], rect: Rect, mut wrote: impl FnMut(&str, Rect)) {
    let scale = brush.scale;
    let origin = rect.min;
    let outer_clip = brush.painter.clip_rect();
    brush.shrink_clip(rect);
    for shape in shapes {
        match shape {
            Shape::Rectangle(it) => rectangle(brush, it, origin),
            Shape::Ellipse(it) => ellipse(brush, it, origin),
            Shape::Path(it) => path(brush, it, origin),
            Shape::Image(it) => brush.image(&it.image, scale.area(origin, it.area), CornerRadius::ZERO, it.angle),
            Shape::Text(it) => {
                let lettering = brush.typesetter.line(&it.text);
                let at = origin + scale.vector(it.at);
                brush.write(&lettering, at, it.angle, brush.solid(it.text.color));
                wrote(&it.text.content, lettering.bounds(at));
            }
            Shape::Grid(it) => {
                let size = extent(&it.grid) * scale.length(it.grid.pitch);
                let room = Rect::from_min_size(origin + scale.vector(it.at), size);
                grid::paint(brush, &it.grid, CellGrid::place(&it.grid, room, scale), None);
            }
        }
    }
    brush.painter.set_clip_rect(outer_clip);
}

fn rectangle(brush: &mut Brush, rectangle: &Rectangle, origin: Pos2) {
    let rect = brush.scale.area(origin, rectangle.area);
    let radius = brush.radius(rectangle.radius);
    let top = brush.fill(rectangle.fill);
    let filled = RectShape::filled(rect, radius, top).with_blur_width(brush.scale.length(rectangle.blur));
    match rectangle.fade_to {
        Some(bottom) if rect.is_positive() => {
            let bottom = brush.fill(Some(bottom));
            let mut mesh = Mesh::default();
            brush.tessellate(&RectShape { fill: Color32::WHITE, ..filled }, &mut mesh);
            for vertex in &mut mesh.vertices {
                let down = ((vertex.pos.y - rect.top()) / rect.height()).clamp(0.0, 1.0);
                vertex.color = top.lerp_to_gamma(bottom, down).gamma_multiply_u8(vertex.color.a());
            }
            brush.add(mesh);
        }
        _ => brush.rect(filled),
    }
    if rectangle.stroke.is_some() {
        brush.rect(RectShape::stroke(rect, radius, brush.border(rectangle.stroke), StrokeKind::Inside));
    }
}

fn ellipse(brush: &mut Brush, ellipse: &Ellipse, origin: Pos2) {
    let rect = brush.scale.area(origin, ellipse.area);
    let center = rect.center();
    let radius = rect.size() / 2.0;
    let fill = brush.fill(ellipse.fill);
    let stroke = brush.line(ellipse.stroke);
    if radius.x == radius.y {
        // egui draws a circle more smoothly than an ellipse.
        brush.add(CircleShape { center, radius: radius.x, fill, stroke });
    } else if ellipse_points(radius.max_elem() * brush.scale.pixels_per_point) > MOST_ELLIPSE_POINTS {
        let angles = (0..MOST_ELLIPSE_POINTS).map(|index| TAU * index as f32 / MOST_ELLIPSE_POINTS as f32);
        if brush.can_show(rect.expand(stroke.width)) {
            let points = angles.map(|angle| center + radius * Vec2::angled(angle)).collect();
            brush.add(PathShape::convex_polygon(points, fill, PathStroke::from(stroke).outside()));
        }
    } else {
        brush.add(EllipseShape { center, radius, fill, stroke, angle: 0.0 });
    }
}

fn path(brush: &mut Brush, path: &Path, origin: Pos2) {
    let mut points: Vec<_> = path.points.iter().map(|&point| origin + brush.scale.vector(point)).collect();
    // egui takes the direction of a line from its neighbouring points.
    points.dedup();
    if path.closed && points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    let stroke = brush.line(path.stroke);
    if path.fill.is_some() && points.len() > 2 {
        polygon::fill(brush, &points, brush.fill(path.fill));
    }
    if !stroke.is_empty() && points.len() > 1 {
        let is_closed = path.closed && points.len() > 2;
        brush.add(PathShape { closed: is_closed, ..PathShape::line(points, stroke) });
    }
}
