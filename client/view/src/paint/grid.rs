//! Paints the cells of a grid.

use egui::epaint::{RectShape, Vertex};
use egui::{Color32, CornerRadius, Mesh, Pos2, Rect, StrokeKind, Vec2};
use parlor_model::views::{Align, CellLook, Grid, Text};

use super::Brush;
use crate::gestures::CellGrid;
use crate::scale::{Scale, extent};

/// The width of a bevel, as a share of the cell's.
const BEVEL_SHARE: f32 = 0.13;

/// The grid's cells on whole pixels, in the middle of `room`.
pub(super) fn place(grid: &Grid, room: Rect, scale: Scale) -> CellGrid {
    let pitch = scale.pitch(grid);
    let extent = extent(grid);
    let origin = scale.snap(room.center() - extent * pitch / 2.0);
    CellGrid { origin, pitch, columns: grid.columns, rows: extent.y as u32 }
}

/// Each look is made into triangles once and copied to its cells, so all are alike to the pixel.
pub(super) fn paint(brush: &mut Brush, grid: &Grid, cell_grid: CellGrid) {
    let scale = brush.scale;
    let gap = scale.thickness(grid.gap).min(cell_grid.pitch - scale.pixel()).max(0.0);
    let inset = (gap * scale.pixels_per_point / 2.0 + 0.01).floor() * scale.pixel();
    let face = Rect::from_min_size(Pos2::new(inset, inset), Vec2::splat(cell_grid.pitch - gap));
    let clip = brush.painter.clip_rect();

    let mut stamps: Vec<Option<Mesh>> = vec![None; grid.looks.len().min(usize::from(u8::MAX) + 1)];
    let mut mesh = Mesh::default();
    let mut decorated = Vec::new();
    for (cell, index) in cell_grid.cells().zip(grid.cells.iter().map(|&index| usize::from(index))) {
        let look = &grid.looks[index];
        let corner = cell_grid.rect(cell).min.to_vec2();
        let seen = face.translate(corner).intersect(clip);
        if !seen.is_positive() {
            continue;
        }
        let stamp = stamps[index].get_or_insert_with(|| stamp(brush, look, face));
        if !stamp.is_empty() && brush.budget.spend(stamp.vertices.len(), seen.area()) {
            let first = mesh.vertices.len() as u32;
            mesh.indices.extend(stamp.indices.iter().map(|index| first + index));
            mesh.vertices.extend(stamp.vertices.iter().map(|&vertex| Vertex { pos: vertex.pos + corner, ..vertex }));
        }
        if look.image.is_some() || look.text.is_some() {
            decorated.push((index, face.translate(corner)));
        }
    }
    brush.painter.add(mesh);

    // By look, so that each text is set once and each texture is drawn in one run.
    decorated.sort_by_key(|&(index, _)| index);
    for alike in decorated.chunk_by(|one, other| one.0 == other.0) {
        decorate(brush, &grid.looks[alike[0].0], alike.iter().map(|&(_, face)| face));
    }
}

fn decorate(brush: &mut Brush, look: &CellLook, faces: impl Iterator<Item = Rect> + Clone) {
    if let Some(image) = &look.image {
        faces.clone().for_each(|face| brush.image(image, face, brush.scale.radius(look.radius), 0.0));
    }
    if let Some(text) = &look.text {
        let lettering = brush.typesetter.line(&Text { align: Align::Center, ..text.clone() });
        faces.for_each(|face| brush.write(&lettering, face.center(), 0.0, brush.solid(text.color)));
    }
}

fn stamp(brush: &Brush, look: &CellLook, face: Rect) -> Mesh {
    let mut mesh = Mesh::default();
    let radius = brush.scale.radius(look.radius);
    if look.fill.is_some() {
        if radius == CornerRadius::ZERO {
            mesh.add_colored_rect(face, brush.fill(look.fill));
        } else {
            brush.tessellate(&RectShape::filled(face, radius, brush.fill(look.fill)), &mut mesh);
        }
        if look.bevel > 0.0 {
            bevel(brush, look, face, &mut mesh);
        }
    }
    if look.border.is_some() {
        brush.tessellate(&RectShape::stroke(face, radius, brush.border(look.border), StrokeKind::Inside), &mut mesh);
    }
    mesh
}

/// Lights the top and left edges, and shades the others.
fn bevel(brush: &Brush, look: &CellLook, face: Rect, mesh: &mut Mesh) {
    let scale = brush.scale;
    let strength = look.bevel.min(1.0) * f32::from(brush.fill(look.fill).a()) / 255.0;
    let width = scale.snap(face.width() * BEVEL_SHARE).max(scale.pixel()).min(face.width() / 2.0);
    // A rounded corner is cut off, so that no light falls outside the cell.
    let cut = (0.6 * f32::from(scale.radius(look.radius).nw)).min(face.width() / 2.0);
    let corners = |rect: Rect| [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    let (outer, inner) = (corners(face), corners(face.shrink(width)));
    let shades = [(Color32::WHITE, 0.5), (Color32::BLACK, 0.25), (Color32::BLACK, 0.45), (Color32::WHITE, 0.22)];
    for (side, (shade, share)) in shades.into_iter().enumerate() {
        let next = (side + 1) % 4;
        let first = mesh.vertices.len() as u32;
        let along = (outer[next] - outer[side]).normalized() * cut;
        for point in [outer[side] + along, outer[next] - along, inner[next], inner[side]] {
            mesh.colored_vertex(point, shade.gamma_multiply(share * strength));
        }
        mesh.add_triangle(first, first + 1, first + 2);
        mesh.add_triangle(first, first + 2, first + 3);
    }
}
