//! Paints shapes within one region of a canvas.

use std::f64::consts::TAU;

use emath::{Pos2, Rect, Vec2};
use parlor_model::views::{Align, Ellipse, Font, Image, Path, Rectangle, Shape, Text};

use super::damage::MITER_LIMIT;
use super::glow::Glow;
use super::{Budget, Painter};
use crate::canvas::{Canvas, numbers};
use crate::look::{Look, without_emoji_suits};

/// From the middle of a line of text down to its baseline, as a share of its size.
const BASELINE: f32 = 0.364;

pub(super) struct Brush<'a> {
    pub canvas: &'a Canvas,
    pub region: Rect,
    pub look: Look,
    pub painter: &'a mut Painter,
    pub budget: &'a mut Budget,
    /// The font and the size that the context has. Parsing one is slow.
    font: Option<(Font, f32)>,
}

impl<'a> Brush<'a> {
    /// Clears the region, and keeps all painting inside it until [`end`](Self::end).
    pub(super) fn begin(
        canvas: &'a Canvas,
        region: Rect,
        look: Look,
        painter: &'a mut Painter,
        budget: &'a mut Budget,
    ) -> Self {
        let (context, [x, y, width, height]) = (&canvas.context, numbers(region));
        context.save();
        context.begin_path();
        context.rect(x, y, width, height);
        context.clip();
        context.clear_rect(x, y, width, height);
        Self { canvas, region, look, painter, budget, font: None }
    }

    pub(super) fn end(self) {
        self.canvas.context.restore();
    }

    /// Leaves out what cannot be seen, and all that comes after the view's budget is spent.
    pub(super) fn shape(&mut self, shape: &Shape, bounds: Rect) {
        let seen = bounds.intersect(self.region);
        if !seen.is_positive() || self.budget.is_spent() {
            return;
        }
        let scale = self.look.scale;
        match shape {
            Shape::Rectangle(it) => self.rectangle(it, seen.area()),
            Shape::Ellipse(it) => self.ellipse(it, seen.area()),
            Shape::Path(it) => self.path(it, seen.area()),
            Shape::Text(it) => self.text(&it.text, it.text.align, scale.vector(it.at).to_pos2(), it.angle),
            Shape::Image(it) => self.image(&it.image, scale.area(Pos2::ZERO, it.area), 0.0, it.angle),
            Shape::Grid(it) => self.grid(it),
        }
    }

    /// Whether a figure of this size can be afforded. One without a fill costs only its outline.
    fn affords(&mut self, is_filled: bool, size: Vec2, stroke: f32, seen: f32) -> bool {
        self.budget.spend(if is_filled { seen } else { seen.min(2.0 * (size.x + size.y) * stroke) })
    }

    fn rectangle(&mut self, rectangle: &Rectangle, seen: f32) {
        let Look { scale, colors } = self.look;
        let rect = scale.snap(scale.area(Pos2::ZERO, rectangle.area));
        let radius = f32::from(scale.radius(rectangle.radius));
        let stroke = rectangle.stroke.map_or(0.0, |stroke| scale.thickness(stroke.width));
        let top = rectangle.fill.map(|fill| colors.resolve(fill));
        let bottom = rectangle.fade_to.map(|fill| colors.resolve(fill));
        if !rect.is_positive() || !self.affords(top.or(bottom).is_some(), rect.size(), stroke, seen) {
            return;
        }
        if top.or(bottom).is_some() {
            let blur = scale.length(rectangle.blur).min(rect.size().min_elem());
            if blur > 1.0 {
                self.glow(rect, Glow { size: rect.size(), radius, blur, top: top.unwrap_or(0), bottom });
            } else {
                self.canvas.set_fade(rect, top.unwrap_or(0), bottom);
                self.canvas.fill_rect(rect, radius);
            }
        }
        if let Some(line) = rectangle.stroke {
            self.canvas.ring(rect, radius, stroke, colors.resolve(line.color));
        }
    }

    /// A glow of one colour is kept opaque, so that one picture serves while it fades.
    fn glow(&mut self, rect: Rect, glow: Glow) {
        let opacity = if glow.bottom.is_none() { glow.top & 0xFF } else { 0xFF };
        let top = if glow.bottom.is_none() { glow.top | 0xFF } else { glow.top };
        let Some(sprite) = self.painter.sprites.glow(Glow { top, ..glow }, self.budget) else { return };
        self.canvas.context.set_global_alpha(f64::from(opacity) / 255.0);
        self.canvas.copy(sprite, rect.expand(glow.blur / 2.0));
        self.canvas.context.set_global_alpha(1.0);
    }

    fn ellipse(&mut self, ellipse: &Ellipse, seen: f32) {
        let Look { scale, colors } = self.look;
        let rect = scale.area(Pos2::ZERO, ellipse.area);
        let stroke = ellipse.stroke.map_or(0.0, |stroke| scale.length(stroke.width));
        if !rect.is_positive() || !self.affords(ellipse.fill.is_some(), rect.size(), stroke, seen) {
            return;
        }
        let context = &self.canvas.context;
        let trace = |rect: Rect| {
            let [x, y, width, height] = numbers(rect);
            context.begin_path();
            context.ellipse(x + width / 2.0, y + height / 2.0, width / 2.0, height / 2.0, 0.0, 0.0, TAU).ok();
        };
        if let Some(fill) = ellipse.fill {
            trace(rect);
            self.canvas.set_fill(colors.resolve(fill));
            context.fill();
        }
        if let Some(line) = ellipse.stroke {
            // The line lies outside the fill.
            trace(rect.expand(stroke / 2.0));
            self.canvas.stroke(stroke, colors.resolve(line.color));
        }
    }

    fn path(&mut self, path: &Path, seen: f32) {
        let Look { scale, colors } = self.look;
        let points: Vec<_> = path.points.iter().map(|&point| scale.vector(point).to_pos2()).collect();
        let stroke = path.stroke.map_or(0.0, |stroke| scale.length(stroke.width));
        // A path can cross the same place any number of times, so its pieces are added up.
        let piece = |ends: &[Pos2]| ((ends[0].distance(ends[1]) + stroke) * stroke.max(1.0)).min(seen);
        let filled = if path.fill.is_some() { seen } else { 0.0 };
        if !self.budget.spend(filled + points.windows(2).map(piece).sum::<f32>()) {
            return;
        }
        self.canvas.trace_points(&points);
        if path.closed {
            self.canvas.context.close_path();
        }
        if let Some(fill) = path.fill {
            self.canvas.set_fill(colors.resolve(fill));
            self.canvas.context.fill();
        }
        if let Some(line) = path.stroke {
            // An open line's corners are cut off if they are sharper than a right angle.
            self.canvas.context.set_miter_limit(if path.closed { MITER_LIMIT.into() } else { 1.42 });
            self.canvas.stroke(stroke, colors.resolve(line.color));
        }
    }

    /// Centred vertically on `at`, aligned about it horizontally, and turned about it.
    pub(super) fn text(&mut self, text: &Text, align: Align, at: Pos2, angle: f32) {
        let size = self.look.text_size(text.size);
        let glyph = (size * size / 2.0).min(self.region.area());
        if size < 1.0 || !self.budget.spend(glyph * text.content.chars().count() as f32) {
            return;
        }
        let context = &self.canvas.context;
        if self.font.replace((text.font, size)) != Some((text.font, size)) {
            context.set_font(&self.look.font(text.font, text.size));
        }
        context.set_text_align(match align {
            Align::Start | Align::Stretch => "left",
            Align::Center => "center",
            Align::End => "right",
        });
        self.canvas.set_fill(self.look.colors.resolve(text.color));
        let line = self.look.line_height(text.font, text.size);
        let first = BASELINE * size - line * text.content.matches('\n').count() as f32 / 2.0;
        let write = |at: Pos2| {
            for (row, content) in without_emoji_suits(&text.content).split('\n').enumerate() {
                context.fill_text(content, at.x.into(), (at.y + first + line * row as f32).round().into()).ok();
            }
        };
        if angle == 0.0 { write(at) } else { self.canvas.turned(at, angle, &|| write(Pos2::ZERO)) }
    }

    pub(super) fn image(&mut self, image: &Image, rect: Rect, radius: f32, angle: f32) {
        let Painter { assets, sprites } = &mut *self.painter;
        let Ok(picture) = assets.image(&image.asset) else { return };
        let tint = image.tint.map_or(u32::MAX, |tint| self.look.colors.resolve(tint));
        if !rect.is_positive() || !self.budget.spend(rect.area().min(self.region.area())) {
            return;
        }
        let source = sprites.image(picture, tint | 0xFF, rect.size() * self.budget.density, self.budget);
        let (canvas, context) = (self.canvas, &self.canvas.context);
        context.set_global_alpha(f64::from(tint & 0xFF) / 255.0);
        if angle == 0.0 && radius == 0.0 {
            canvas.copy(source, self.look.scale.snap(rect));
        } else {
            let centred = Rect::from_center_size(Pos2::ZERO, rect.size());
            canvas.turned(rect.center(), angle, &|| {
                if radius > 0.0 {
                    canvas.trace_rect(centred, radius);
                    context.clip();
                }
                canvas.copy(source, centred);
            });
        }
        context.set_global_alpha(1.0);
    }
}
