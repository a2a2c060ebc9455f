//! A rectangle with a soft edge. A browser's own blur is slow and has one colour, so it is painted small and enlarged.

use emath::{Pos2, Rect, Vec2};

use crate::canvas::Canvas;

/// The pixels across the soft edge in the small picture, and the rings that it is painted in.
const STEPS: f32 = 12.0;
const LONGEST_SIDE: f32 = 1024.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Glow {
    pub size: Vec2,
    pub radius: f32,
    /// The edge fades evenly over this width, half of it outside the rectangle.
    pub blur: f32,
    pub top: u32,
    pub bottom: Option<u32>,
}

impl Glow {
    /// Of the small picture, which takes in all of the soft edge.
    pub(super) fn pixels(self) -> Vec2 {
        let whole = self.size + Vec2::splat(self.blur);
        (whole * (STEPS / self.blur).min(1.0)).ceil().min(Vec2::splat(LONGEST_SIDE))
    }

    pub(super) fn paint(self, canvas: &Canvas) {
        let rect = Rect::from_min_size(Pos2::ZERO + Vec2::splat(self.blur / 2.0), self.size);
        let whole = rect.expand(self.blur / 2.0);
        let shrink = self.pixels() / whole.size();
        let context = &canvas.context;
        context.scale(shrink.x.into(), shrink.y.into()).ok();
        let radius = (self.radius + self.blur / 2.0).min(self.size.min_elem() / 2.0);
        for ring in (0..STEPS as u8).map(f32::from) {
            // Each covers an equal part of the whole, out of what the rings before it have left.
            context.set_global_alpha((1.0 / (STEPS - ring)).into());
            let out = self.blur * (0.5 - (ring + 0.5) / STEPS);
            canvas.fill_rect(rect.expand(out), radius + out);
        }
        context.set_global_composite_operation("source-in").ok();
        canvas.set_fade(rect, self.top, self.bottom);
        canvas.fill_rect(whole.expand(self.blur), 0.0);
    }
}
