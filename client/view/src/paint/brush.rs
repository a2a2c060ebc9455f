//! Turns a view's colours and units into egui's.

use egui::emath::Rot2;
use egui::epaint::{RectShape, TessellationOptions, Tessellator};
use egui::{Color32, CornerRadius, Mesh, Painter, Pos2, Rect, Shape, StrokeKind, pos2};
use parlor_client_core::views::{Colors, Scale};
use parlor_model::views::{Color, Image, Stroke, View};

use super::budget::Budget;
use super::transform::transformed;
use crate::affine::Affine;
use crate::texture::Textures;
use crate::typesetter::{ShapedText, Typesetter};
use crate::{Overrun, Palette};

/// Paints in a view's colours and units.
pub(crate) struct Brush<'a> {
    pub painter: Painter,
    pub opacity: f32,
    /// From where the layout has put a node to where it is shown.
    pub(super) transform: Affine,
    pub scale: Scale,
    pub palette: &'static Palette,
    pub typesetter: Typesetter,
    textures: &'a mut Textures,
    pub(super) budget: Budget,
}

/// On a background of its own, a view gets the theme whose text can be read there.
pub(crate) fn palette_for(view: &View, players: &'static Palette) -> &'static Palette {
    if *players.colors().for_view(view) == Colors::DARK { &Palette::DARK } else { &Palette::LIGHT }
}

impl<'a> Brush<'a> {
    pub(crate) fn new(
        painter: Painter,
        scale: Scale,
        palette: &'static Palette,
        typesetter: Typesetter,
        textures: &'a mut Textures,
        budget: Budget,
    ) -> Self {
        Self { painter, opacity: 1.0, transform: Affine::IDENTITY, scale, palette, typesetter, textures, budget }
    }

    /// The colour before the brush's opacity.
    pub(crate) fn solid(&self, color: Color) -> Color32 {
        let [red, green, blue, alpha] = self.palette.colors().resolve(color).to_be_bytes();
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    }

    pub(crate) fn radius(&self, units: f32) -> CornerRadius {
        self.scale.radius(units).into()
    }

    pub(crate) fn fade(&self, color: Color32) -> Color32 {
        if self.opacity < 1.0 { color.gamma_multiply(self.opacity) } else { color }
    }

    pub(crate) fn fill(&self, color: Option<Color>) -> Color32 {
        color.map_or(Color32::TRANSPARENT, |color| self.fade(self.solid(color)))
    }

    /// For the edge of a rectangle, where whole pixels look crisp.
    pub(crate) fn border(&self, stroke: Option<Stroke>) -> egui::Stroke {
        stroke.map_or(egui::Stroke::NONE, |it| (self.scale.thickness(it.width), self.fill(Some(it.color))).into())
    }

    pub(crate) fn line(&self, stroke: Option<Stroke>) -> egui::Stroke {
        stroke.map_or(egui::Stroke::NONE, |it| (self.scale.length(it.width), self.fill(Some(it.color))).into())
    }

    /// The limit that has made it leave something out.
    pub(super) fn overrun(&self) -> Option<Overrun> {
        self.budget.overrun().or(self.typesetter.is_full().then_some(Overrun::Glyphs))
    }

    /// What can be seen, before the transform.
    pub(super) fn clip(&self) -> Rect {
        if self.transform == Affine::IDENTITY {
            return self.painter.clip_rect();
        }
        self.transform.inverse().map_or(Rect::NOTHING, |inverse| inverse.bounds(self.painter.clip_rect()))
    }

    /// A graphics card clips only to upright rectangles, so a turned one is clipped to its bounds.
    pub(super) fn shrink_clip(&mut self, rect: Rect) {
        let is_sound = self.transform.inverse().is_some();
        self.painter.shrink_clip_rect(if is_sound { self.transform.bounds(rect) } else { Rect::NOTHING });
    }

    /// Whether a shape within these bounds is worth making.
    pub(super) fn can_show(&self, bounds: Rect) -> bool {
        self.budget.overrun().is_none() && self.opacity > 0.0 && bounds.intersects(self.clip())
    }

    /// Leaves out what cannot be seen, and all that comes after the view's budget is spent.
    pub(crate) fn add(&mut self, shape: impl Into<Shape>) {
        let shape = shape.into();
        if self.opacity > 0.0 && self.budget.admits(&shape, self.clip(), self.transform.area()) {
            self.add_paid(shape);
        }
    }

    /// Adds a shape that the budget has already been charged for.
    pub(super) fn add_paid(&mut self, shape: Shape) {
        self.painter.add(transformed(shape, self.transform, self.scale.pixels_per_point));
    }

    pub(crate) fn rect(&mut self, shape: RectShape) {
        if shape.rect.is_positive() {
            self.add(shape);
        }
    }

    /// `color` is not yet faded.
    pub(crate) fn slab(&mut self, rect: Rect, radius: impl Into<CornerRadius>, color: Color32) {
        self.rect(RectShape::filled(rect, radius, self.fade(color)));
    }

    /// A line inside the edge. `width` is in units, and `color` is not yet faded.
    pub(crate) fn ring(&mut self, rect: Rect, radius: impl Into<CornerRadius>, width: f32, color: Color32) {
        let stroke = (self.scale.thickness(width), self.fade(color));
        self.rect(RectShape::stroke(rect, radius, stroke, StrokeKind::Inside));
    }

    /// `color` is not yet faded.
    pub(crate) fn write(&mut self, shaped: &ShapedText, at: Pos2, angle: f32, color: Color32) {
        self.add(shaped.shape(at, angle, self.fade(color)));
    }

    pub(crate) fn image(&mut self, image: &Image, rect: Rect, radius: CornerRadius, angle: f32) {
        if let Some(texture) = self.textures.get(self.painter.ctx(), &image.asset) {
            let tint = self.fade(image.tint.map_or(Color32::WHITE, |tint| self.solid(tint)));
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            if angle == 0.0 {
                self.rect(
                    RectShape::filled(rect, radius, tint).with_texture(texture, whole).with_round_to_pixels(true),
                );
            } else {
                // egui would turn a rectangle and leave its texture upright.
                let mut mesh = Mesh::with_texture(texture);
                mesh.add_rect_with_uv(rect, whole, tint);
                mesh.rotate(Rot2::from_angle(angle), rect.center());
                self.add(mesh);
            }
        }
    }

    /// Adds a rectangle's triangles to an untextured mesh.
    pub(crate) fn tessellate(&self, shape: &RectShape, mesh: &mut Mesh) {
        let options = TessellationOptions::default();
        Tessellator::new(self.scale.pixels_per_point, options, [1, 1], Vec::new()).tessellate_rect(shape, mesh);
    }
}
