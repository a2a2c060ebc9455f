//! Paints the cells of a grid.

use egui::epaint::{RectShape, Vertex};
use egui::{Color32, CornerRadius, Mesh, Rect, StrokeKind};
use parlor_client_core::views::{CellGrid, bevel};
use parlor_model::views::{Align, Cell, CellLook, Grid, Text};

use super::Brush;

/// Each look is made into triangles once and copied to its cells, so all are alike to the pixel. The image and the
/// text of the cell that is `lifted` are left out.
pub(super) fn paint(brush: &mut Brush, grid: &Grid, cell_grid: CellGrid, lifted: Option<Cell>) {
    let face = cell_grid.face(grid, brush.scale);
    let (clip, growth) = (brush.clip(), brush.transform.area());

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
        if !stamp.is_empty() && brush.budget.spend(stamp.vertices.len(), seen.area() * growth) {
            let first = mesh.vertices.len() as u32;
            mesh.indices.extend(stamp.indices.iter().map(|index| first + index));
            mesh.vertices.extend(stamp.vertices.iter().map(|&vertex| Vertex { pos: vertex.pos + corner, ..vertex }));
        }
        if (look.image.is_some() || look.text.is_some()) && lifted != Some(cell) {
            decorated.push((index, face.translate(corner)));
        }
    }
    if !mesh.is_empty() {
        brush.add_paid(mesh.into());
    }

    // By look, so that each text is set once and each texture is drawn in one run.
    decorated.sort_by_key(|&(index, _)| index);
    for alike in decorated.chunk_by(|one, other| one.0 == other.0) {
        decorate(brush, &grid.looks[alike[0].0], alike.iter().map(|&(_, face)| face));
    }
}

/// Paints only the image and the text of a cell.
pub(super) fn paint_lifted(brush: &mut Brush, grid: &Grid, cell_grid: CellGrid, cell: Cell) {
    let face = cell_grid.face(grid, brush.scale).translate(cell_grid.rect(cell).min.to_vec2());
    if let Some(&look) = grid.cells.get((cell.row * grid.columns + cell.column) as usize) {
        decorate(brush, &grid.looks[usize::from(look)], [face].into_iter());
    }
}

fn decorate(brush: &mut Brush, look: &CellLook, faces: impl Iterator<Item = Rect> + Clone) {
    if let Some(image) = &look.image {
        faces.clone().for_each(|face| brush.image(image, face, brush.radius(look.radius), 0.0));
    }
    if let Some(text) = &look.text {
        let lettering = brush.typesetter.line(&Text { align: Align::Center, ..text.clone() });
        faces.for_each(|face| brush.write(&lettering, face.center(), 0.0, brush.solid(text.color)));
    }
}

fn stamp(brush: &Brush, look: &CellLook, face: Rect) -> Mesh {
    let mut mesh = Mesh::default();
    let radius = brush.radius(look.radius);
    if look.fill.is_some() {
        if radius == CornerRadius::ZERO {
            mesh.add_colored_rect(face, brush.fill(look.fill));
        } else {
            brush.tessellate(&RectShape::filled(face, radius, brush.fill(look.fill)), &mut mesh);
        }
        if look.bevel > 0.0 {
            add_bevel(brush, look, face, &mut mesh);
        }
    }
    if look.border.is_some() {
        brush.tessellate(&RectShape::stroke(face, radius, brush.border(look.border), StrokeKind::Inside), &mut mesh);
    }
    mesh
}

fn add_bevel(brush: &Brush, look: &CellLook, face: Rect, mesh: &mut Mesh) {
    let fill_opacity = f32::from(brush.fill(look.fill).a()) / 255.0;
    for (corners, grey, opacity) in bevel(look, face, brush.scale) {
        let first = mesh.vertices.len() as u32;
        for corner in corners {
            mesh.colored_vertex(corner, Color32::from_gray(grey).gamma_multiply(opacity * fill_opacity));
        }
        mesh.add_triangle(first, first + 1, first + 2);
        mesh.add_triangle(first, first + 2, first + 3);
    }
}
