use egui::epaint::RectShape;
use egui::{Color32, CornerRadius, Mesh, Pos2, Rect, StrokeKind, Vec2};
use parlor_sandbox::views::{Align, CellLook, Grid, Text};

use super::Brush;
use crate::gestures::Lattice;
use crate::scale::{Scale, extent};

/// The width of a bevel, as a share of the cell's.
const BEVEL_SHARE: f32 = 0.13;

/// The grid's cells on whole pixels, in the middle of `room`.
pub(super) fn place(grid: &Grid, room: Rect, scale: Scale) -> Lattice {
    let (pitch, extent) = (scale.pitch(grid), extent(grid));
    let origin = scale.snap(room.center() - extent * pitch / 2.0);
    Lattice { origin, pitch, columns: grid.columns, rows: extent.y as u32 }
}

/// Each look is made into triangles once and copied to its cells, so all are alike to the pixel.
pub(super) fn paint(brush: &mut Brush, grid: &Grid, lattice: Lattice) {
    let scale = brush.scale;
    let gap = scale.thickness(grid.gap).min(lattice.pitch - scale.pixel()).max(0.0);
    let inset = (gap * scale.pixels_per_point / 2.0 + 0.01).floor() * scale.pixel();
    let face = Rect::from_min_size(Pos2::new(inset, inset), Vec2::splat(lattice.pitch - gap));
    let clip = brush.painter.clip_rect();
    let seen = || {
        let corners = lattice.cells().map(|cell| lattice.rect(cell));
        corners.zip(&grid.cells).filter(|(rect, _)| rect.intersects(clip)).map(|(rect, &look)| (rect.min, look.into()))
    };

    let mut stamps: [Option<Mesh>; 256] = std::array::from_fn(|_| None);
    let mut mesh = Mesh::default();
    for (corner, look) in seen() {
        let look: usize = look;
        let stamp = stamps[look].get_or_insert_with(|| stamp(brush, &grid.looks[look], face));
        if !stamp.is_empty() && brush.affords(face.translate(corner.to_vec2()), stamp.vertices.len(), 1.0) {
            let first = mesh.vertices.len();
            mesh.append_ref(stamp);
            mesh.vertices[first..].iter_mut().for_each(|vertex| vertex.pos += corner.to_vec2());
        }
    }
    brush.painter.add(mesh);

    for (index, look) in grid.looks.iter().enumerate().take(stamps.len()) {
        if stamps[index].is_none() || look.image.is_none() && look.text.is_none() {
            continue;
        }
        let text = look.text.as_ref().map(|text| Text { align: Align::Center, ..text.clone() });
        let text = text.map(|text| (brush.typesetter.line(&text), brush.solid(text.color)));
        for (corner, _) in seen().filter(|(_, used)| *used == index) {
            let face = face.translate(corner.to_vec2());
            if let Some(image) = &look.image {
                brush.image(image, face, scale.radius(look.radius), 0.0);
            }
            if let Some((lettering, color)) = &text {
                brush.write(lettering, face.center(), 0.0, *color);
            }
        }
    }
}

fn stamp(brush: &Brush, look: &CellLook, face: Rect) -> Mesh {
    let (mut mesh, radius) = (Mesh::default(), brush.scale.radius(look.radius));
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
        let (next, first) = ((side + 1) % 4, mesh.vertices.len() as u32);
        let along = (outer[next] - outer[side]).normalized() * cut;
        for point in [outer[side] + along, outer[next] - along, inner[next], inner[side]] {
            mesh.colored_vertex(point, shade.gamma_multiply(share * strength));
        }
        mesh.add_triangle(first, first + 1, first + 2);
        mesh.add_triangle(first, first + 2, first + 3);
    }
}
