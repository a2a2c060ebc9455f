//! Turns and stretches egui's shapes.

use std::sync::Arc;

use egui::epaint::{TessellationOptions, Tessellator, TextShape};
use egui::{Mesh, Pos2, Shape, Vec2, vec2};

use crate::affine::Affine;

pub(super) fn transformed(mut shape: Shape, transform: Affine, pixels_per_point: f32) -> Shape {
    if transform == Affine::IDENTITY {
        return shape;
    }
    match shape {
        Shape::Text(text) => Shape::Text(transformed_text(text, transform)),
        _ if transform.only_shifts() => {
            shape.translate(transform.shift);
            shape
        }
        _ => {
            let mut mesh = Mesh::with_texture(shape.texture_id());
            Tessellator::new(pixels_per_point, TessellationOptions::default(), [1, 1], Vec::new())
                .tessellate_shape(shape, &mut mesh);
            mesh.vertices.iter_mut().for_each(|vertex| vertex.pos = transform * vertex.pos);
            mesh.into()
        }
    }
}

/// It stays text, since the atlas of glyphs may yet grow in this frame. So it is stretched and turned, but not slanted.
fn transformed_text(mut text: TextShape, transform: Affine) -> TextShape {
    text.pos = transform * text.pos;
    if transform.only_shifts() {
        return text;
    }
    let along = transform.vector(Vec2::angled(text.angle));
    text.angle = along.angle();
    let stretch = vec2(along.length(), transform.area() / along.length());
    if (stretch - Vec2::ONE).length() > 1e-4 {
        let stretch = Affine::about(Pos2::ZERO, 0.0, stretch);
        let galley = Arc::make_mut(&mut text.galley);
        galley.mesh_bounds = stretch.bounds(galley.mesh_bounds);
        for placed in &mut galley.rows {
            placed.pos = stretch * placed.pos;
            let visuals = &mut Arc::make_mut(&mut placed.row).visuals;
            visuals.mesh_bounds = stretch.bounds(visuals.mesh_bounds);
            visuals.mesh.vertices.iter_mut().for_each(|vertex| vertex.pos = stretch * vertex.pos);
        }
    }
    text
}
