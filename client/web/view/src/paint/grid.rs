//! Paints the cells of a grid.

use emath::{Pos2, Rect, Vec2};
use parlor_client_core::views::bevel;
use parlor_model::views::{Align, CellLook, PlacedGrid};

use super::brush::Brush;
use super::damage::{overhang, place};
use crate::canvas::Canvas;
use crate::look::Look;

/// A look is painted once and copied if it has this many cells, unless they are larger than this many pixels.
const FEWEST_STAMPED: usize = 3;
const LARGEST_STAMP: f32 = 256.0;

impl Brush<'_> {
    pub(super) fn grid(&mut self, placed: &PlacedGrid) {
        let (grid, scale) = (&placed.grid, self.look.scale);
        let cell_grid = place(placed, scale);
        let face = cell_grid.face(grid, scale);
        let reach = self.region.expand(overhang(grid, scale));
        let mut faces = vec![Vec::new(); grid.looks.len().min(usize::from(u8::MAX) + 1)];
        for (cell, &look) in cell_grid.cells().zip(&grid.cells) {
            let face = face.translate(cell_grid.rect(cell).min.to_vec2());
            if face.intersect(reach).is_positive() {
                faces[usize::from(look)].push(face);
            }
        }
        let used = || grid.looks.iter().zip(&faces).filter(|(_, faces)| !faces.is_empty());
        used().for_each(|(look, faces)| self.cells(look, faces));
        for (look, faces) in used().filter(|(look, _)| look.image.is_some() || look.text.is_some()) {
            for &face in faces {
                look.image.iter().for_each(|image| self.image(image, face, scale.radius(look.radius).into(), 0.0));
                look.text.iter().for_each(|text| self.text(text, Align::Center, face.center(), 0.0));
            }
        }
    }

    fn cells(&mut self, cell: &CellLook, faces: &[Rect]) {
        let is_blank = cell.fill.is_none() && cell.border.is_none();
        if is_blank || !self.budget.spend(faces.iter().map(|face| face.intersect(self.region).area()).sum()) {
            return;
        }
        let (look, size) = (self.look, faces[0].size().round());
        let is_plain = cell.border.is_none() && cell.bevel <= 0.0 && look.scale.radius(cell.radius) == 0;
        if let (Some(fill), true) = (cell.fill, is_plain) {
            self.canvas.set_fill(look.colors.resolve(fill));
            faces.iter().for_each(|&face| self.canvas.fill_rect(face, 0.0));
            return;
        }
        let bare = CellLook { text: None, image: None, ..*cell };
        let is_worth_a_stamp = faces.len() >= FEWEST_STAMPED && size.x <= LARGEST_STAMP && self.budget.stamps > 0;
        let size = size.max(Vec2::splat(1.0));
        let mut paint = |stamp: &Canvas| {
            self.budget.stamps -= 1;
            paint_cell(stamp, cell, Rect::from_min_size(Pos2::ZERO, size), look);
        };
        match self.painter.sprites.stamp(bare, look, size, is_worth_a_stamp.then_some(&mut paint)) {
            Some(stamp) => faces.iter().for_each(|&face| self.canvas.copy(stamp, face)),
            None => faces.iter().for_each(|&face| paint_cell(self.canvas, cell, face, look)),
        }
    }
}

fn paint_cell(canvas: &Canvas, cell: &CellLook, face: Rect, Look { scale, colors }: Look) {
    let radius = f32::from(scale.radius(cell.radius));
    if let Some(fill) = cell.fill.map(|fill| colors.resolve(fill)) {
        canvas.set_fill(fill);
        canvas.fill_rect(face, radius);
        for (corners, grey, opacity) in bevel(cell, face, scale).into_iter().filter(|_| cell.bevel > 0.0) {
            canvas.set_fill(u32::from_be_bytes([grey, grey, grey, (opacity * (fill & 0xFF) as f32).round() as u8]));
            canvas.trace_points(&corners);
            canvas.context.fill();
        }
    }
    if let Some(border) = cell.border {
        canvas.ring(face, radius, scale.thickness(border.width), colors.resolve(border.color));
    }
}
