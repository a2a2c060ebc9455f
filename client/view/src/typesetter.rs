//! Text at any size, from a bounded set of glyph sizes.
//!
//! egui keeps every glyph at every size in one atlas, so text that grows smoothly would add a set of glyphs each frame.

use std::collections::HashSet;
use std::sync::Arc;

use egui::emath::{Rot2, TSTransform};
use egui::epaint::TextShape;
use egui::text::LayoutJob;
use egui::{Color32, Context, FontId, Galley, Pos2, Rect, Vec2, vec2};
use parlor_sandbox::views::{Align, Font, Text};

use crate::scale::Scale;

/// Up to this size in pixels, glyphs are drawn pixel for pixel. Larger ones are shrunk from the next of a few sizes.
const LARGEST_EXACT: f32 = 40.0;
const SIZES_PER_DOUBLING: f32 = 3.0;
const LARGEST_RASTER: f32 = 404.0;
const SMALLEST_RASTER: f32 = 6.0;
const LARGEST_SIZE: f32 = 4000.0;
/// What the different glyphs of one view may take: the sum of their sizes squared, and their number. Past the first,
/// text is enlarged from smaller glyphs; past the second it is left out.
const GLYPH_AREA: f32 = 4e6;
const GLYPHS: usize = 8000;

/// Sets the text of one frame of one view.
pub(crate) struct Typesetter {
    context: Context,
    scale: Scale,
    glyphs: HashSet<(u8, u32, char)>,
    area: f32,
}

/// Text that is ready to be measured or drawn.
pub(crate) struct Lettering {
    galley: Arc<Galley>,
    stretch: f32,
}

impl Typesetter {
    pub(crate) fn new(context: &Context, scale: Scale) -> Self {
        Self { context: context.clone(), scale, glyphs: HashSet::new(), area: 0.0 }
    }

    /// `wrap` is a width in points.
    pub(crate) fn set(&mut self, text: &Text, wrap: f32) -> Lettering {
        let wanted = (self.scale.length(text.size) * self.scale.pixels_per_point).min(LARGEST_SIZE);
        let ideal = raster_size(wanted);
        let raster = self.afford(text, ideal);
        let is_exact = raster == ideal && (SMALLEST_RASTER..=LARGEST_EXACT).contains(&wanted);
        let stretch = if is_exact { 1.0 } else { wanted / raster };
        let is_drawn = wanted >= 1.0 && self.glyphs.len() <= GLYPHS;
        let size = raster / self.scale.pixels_per_point;
        let font = match text.font {
            Font::Regular => FontId::proportional(size),
            Font::Bold => crate::bold(size),
            Font::Monospace => FontId::monospace(size),
        };
        // egui rounds the width, and text must fit the room that it was measured to need.
        let (content, wrap) =
            if is_drawn { (text.content.clone(), wrap / stretch + 1.0) } else { (String::new(), 1.0) };
        let mut job = LayoutJob::simple(content, font, Color32::PLACEHOLDER, wrap);
        job.halign = match text.align {
            Align::Start | Align::Stretch => egui::Align::Min,
            Align::Center => egui::Align::Center,
            Align::End => egui::Align::Max,
        };
        Lettering { galley: self.context.fonts_mut(|fonts| fonts.layout_job(job)), stretch }
    }

    pub(crate) fn line(&mut self, text: &Text) -> Lettering {
        self.set(text, f32::INFINITY)
    }

    /// For a widget of egui's, which cannot stretch its text.
    pub(crate) fn plain_font(&self, units: f32) -> FontId {
        let pixels = (self.scale.length(units) * self.scale.pixels_per_point).round();
        FontId::proportional(pixels.clamp(SMALLEST_RASTER, 3.0 * LARGEST_EXACT) / self.scale.pixels_per_point)
    }

    /// The size, from `raster` down, at which the text's new glyphs fit what is left.
    fn afford(&mut self, text: &Text, mut raster: f32) -> f32 {
        while self.glyphs.len() <= GLYPHS {
            let glyphs = text.content.chars().map(|character| (text.font as u8, raster.to_bits(), character));
            let new: HashSet<_> = glyphs.filter(|glyph| !self.glyphs.contains(glyph)).collect();
            let area = new.len() as f32 * raster * raster;
            if new.is_empty() || self.area + area <= GLYPH_AREA || raster <= 2.0 * SMALLEST_RASTER {
                self.area += area;
                self.glyphs.extend(new);
                break;
            }
            raster = raster_size(raster / 2.0);
        }
        raster
    }
}

fn raster_size(pixels: f32) -> f32 {
    if pixels <= LARGEST_EXACT / 2.0 {
        ((2.0 * pixels).round() / 2.0).max(SMALLEST_RASTER)
    } else if pixels <= LARGEST_EXACT {
        pixels.round()
    } else {
        let steps = ((pixels / LARGEST_EXACT).log2() * SIZES_PER_DOUBLING).ceil();
        (LARGEST_EXACT * (steps / SIZES_PER_DOUBLING).exp2()).ceil().min(LARGEST_RASTER)
    }
}

impl Lettering {
    pub(crate) fn size(&self) -> Vec2 {
        self.galley.size() * self.stretch
    }

    pub(crate) fn rows(&self) -> usize {
        self.galley.rows.len()
    }

    pub(crate) fn vertices(&self) -> usize {
        self.galley.num_vertices
    }

    /// Where its [`shape`](Self::shape) lies when it is not turned.
    pub(crate) fn bounds(&self, at: Pos2) -> Rect {
        (self.galley.rect * self.stretch).translate(at.to_vec2() - vec2(0.0, self.size().y / 2.0))
    }

    /// Centred vertically on `at`, aligned about it horizontally, and turned about it.
    pub(crate) fn shape(&self, at: Pos2, angle: f32, color: Color32) -> TextShape {
        let mut shape = TextShape::new(Pos2::ZERO, self.galley.clone(), color).with_angle(angle);
        if self.stretch != 1.0 {
            shape.transform(TSTransform::from_scaling(self.stretch));
        }
        shape.pos = at + Rot2::from_angle(angle) * vec2(0.0, -self.size().y / 2.0);
        shape
    }
}
