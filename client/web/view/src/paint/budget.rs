//! What one view may ask of the browser. The sandbox bounds the number of shapes, but not their size.

use emath::Vec2;
use parlor_model::limits;

/// A view's canvases together have at most this many times the pixels of its room.
const MOST_ROOMS: f32 = 8.0;
/// And at most this many pixels, which is the largest canvas that a phone allows.
const MOST_PIXELS: f32 = 4096.0 * 4096.0;
/// Each canvas keeps a pixel, so in a tiny room no density may be low enough.
const LEAST_DENSITY: f32 = 1e-6;
const MOST_NEW_STAMPS: usize = 64;

/// For one frame. What is not painted again costs nothing.
pub(crate) struct Budget {
    room: f32,
    /// The pixels that are left to paint.
    area: f32,
    /// How many more looks of cells may get a picture of their own. The others are painted cell by cell.
    pub(super) stamps: usize,
    /// A canvas's pixels for each of the display's, along one side. Below 1, the view is whole but blurred.
    pub(super) density: f32,
}

impl Budget {
    pub(crate) fn new(room: Vec2) -> Self {
        let room = room.x * room.y;
        Self { room, area: limits::VIEW_OVERDRAW as f32 * room, stamps: MOST_NEW_STAMPS, density: 1.0 }
    }

    /// Lowers the density until the canvases can have the pixels that they want at it. It goes in halves, so that a
    /// canvas that grows does not make all others start again in each frame.
    pub(crate) fn share_pixels(&mut self, wanted: &dyn Fn(f32) -> f32) {
        while wanted(self.density) > (MOST_ROOMS * self.room).min(MOST_PIXELS) && self.density > LEAST_DENSITY {
            self.density /= 2.0;
        }
    }

    /// Whether this many of the display's pixels can still be painted.
    pub(super) fn spend(&mut self, area: f32) -> bool {
        self.area -= area * self.density * self.density;
        !self.is_spent()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.area < 0.0
    }
}
