//! Text at any size, from a bounded set of glyph sizes.
//!
//! egui keeps every glyph at every size in one atlas, so text that grows smoothly would add a set of glyphs each frame.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use egui::emath::{Rot2, TSTransform};
use egui::epaint::TextShape;
use egui::text::LayoutJob;
use egui::{Color32, Context, FontId, Galley, Pos2, Rect, Vec2, vec2};
use parlor_client_core::views::Scale;
use parlor_model::limits;
use parlor_model::views::{Align, Font, Text};

/// Up to this size in pixels, glyphs are drawn pixel for pixel. Larger ones are shrunk from the next of a few sizes.
const LARGEST_EXACT: f32 = 72.0;
const SIZES_PER_DOUBLING: f32 = 3.0;
const LARGEST_RASTER: f32 = 363.0;
const SMALLEST_RASTER: f32 = 6.0;
const LARGEST_SIZE: f32 = 4000.0;
/// The sum of the squared sizes of a view's different glyphs. Past it, text is enlarged from smaller glyphs.
const GLYPH_AREA: f32 = 4e6;

/// Sets the text of one frame of one view.
pub(crate) struct Typesetter {
    context: Context,
    scale: Scale,
    /// The characters so far, by font and size.
    char_sets: BTreeMap<(u8, u32), CharSet>,
    glyphs: usize,
    area: f32,
}

/// A set of characters. Every text of every frame is looked up in one, so the usual ones are bits.
#[derive(Default)]
struct CharSet {
    ascii: u128,
    others: BTreeSet<char>,
}

/// Text that is ready to be measured or drawn.
pub(crate) struct ShapedText {
    galley: Arc<Galley>,
    stretch: f32,
}

impl Typesetter {
    pub(crate) fn new(context: &Context, scale: Scale) -> Self {
        Self { context: context.clone(), scale, char_sets: BTreeMap::new(), glyphs: 0, area: 0.0 }
    }

    /// Whether text is being left out.
    pub(crate) fn is_full(&self) -> bool {
        self.glyphs > limits::VIEW_GLYPHS
    }

    /// `wrap` is a width in points.
    pub(crate) fn set(&mut self, text: &Text, wrap: f32) -> ShapedText {
        let wanted = (self.scale.length(text.size) * self.scale.pixels_per_point).min(LARGEST_SIZE);
        let ideal = raster_size(wanted);
        let raster = self.afford(text, ideal);
        let is_exact = raster == ideal && (SMALLEST_RASTER..=LARGEST_EXACT).contains(&wanted);
        let stretch = if is_exact { 1.0 } else { wanted / raster };
        let is_drawn = wanted >= 1.0 && !self.is_full();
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
        ShapedText { galley: self.context.fonts_mut(|fonts| fonts.layout_job(job)), stretch }
    }

    pub(crate) fn line(&mut self, text: &Text) -> ShapedText {
        self.set(text, f32::INFINITY)
    }

    /// For a widget of egui's, which cannot stretch its text.
    pub(crate) fn plain_font(&self, units: f32) -> FontId {
        let pixels = (self.scale.length(units) * self.scale.pixels_per_point).round();
        FontId::proportional(pixels.clamp(SMALLEST_RASTER, 2.0 * LARGEST_EXACT) / self.scale.pixels_per_point)
    }

    /// The size, from `raster` down, at which the text's new glyphs fit what is left.
    fn afford(&mut self, text: &Text, mut raster: f32) -> f32 {
        while !self.is_full() {
            let known = self.char_sets.entry((text.font as u8, raster.to_bits())).or_default();
            let new = known.missing(&text.content);
            let area = new.len() as f32 * raster * raster;
            if area == 0.0 || self.area + area <= GLYPH_AREA || raster <= 2.0 * SMALLEST_RASTER {
                (self.area, self.glyphs) = (self.area + area, self.glyphs + new.len());
                known.ascii |= new.ascii;
                known.others.extend(new.others);
                break;
            }
            raster = raster_size(raster / 2.0);
        }
        raster
    }
}

impl CharSet {
    fn len(&self) -> usize {
        self.ascii.count_ones() as usize + self.others.len()
    }

    fn missing(&self, text: &str) -> Self {
        let mut missing = Self::default();
        for character in text.chars() {
            if character.is_ascii() {
                missing.ascii |= (1 << u32::from(character)) & !self.ascii;
            } else if !self.others.contains(&character) {
                missing.others.insert(character);
            }
        }
        missing
    }
}

fn raster_size(pixels: f32) -> f32 {
    if pixels <= LARGEST_EXACT {
        let step = match pixels {
            ..20.0 => 0.5,
            ..40.0 => 1.0,
            _ => 2.0,
        };
        ((pixels / step).round() * step).max(SMALLEST_RASTER)
    } else {
        let steps = ((pixels / LARGEST_EXACT).log2() * SIZES_PER_DOUBLING).ceil();
        (LARGEST_EXACT * (steps / SIZES_PER_DOUBLING).exp2()).ceil().min(LARGEST_RASTER)
    }
}

impl ShapedText {
    pub(crate) fn size(&self) -> Vec2 {
        self.galley.size() * self.stretch
    }

    pub(crate) fn rows(&self) -> usize {
        self.galley.rows.len()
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
