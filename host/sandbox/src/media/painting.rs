//! Counts the work and the memory that painting an SVG file's shapes would take.

use parlor_model::limits;
use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::{Group, Node, Paint, Path, Stroke};

use super::drawing::Steps;

/// The steps for a pixel of one colour, of a gradient, of each of a gradient's stops, and of a layer or a clip.
const PLAIN: f64 = 10.0;
const GRADIENT: f64 = 14.0;
const STOP: f64 = 1.0;
const LAYER: f64 = 30.0;
/// The steps for each pixel along an outline, and for each of its pieces.
const EDGE: f64 = 40.0;
const PIECE: f64 = 500.0;
/// Each piece of a line has two sides and a joint or a cap.
const STROKE_PIECES: f64 = 4.0;

/// `room` is the width and the height in pixels.
pub(super) fn count(root: &Group, transform: Transform, room: (f32, f32), steps: &mut Steps) -> Result<(), String> {
    Count { room, steps }.group(root, transform).map(drop)
}

struct Count<'a> {
    room: (f32, f32),
    steps: &'a mut Steps,
}

impl Count<'_> {
    /// Returns the most pixels that its layers hold at once.
    fn group(&mut self, group: &Group, outer: Transform) -> Result<f64, String> {
        if !group.filters().is_empty() {
            return Err("has a filter, and a drawing may have only shapes and gradients".into());
        }
        let transform = outer.pre_concat(group.transform());
        let mut held = 0.0_f64;
        for child in group.children() {
            match child {
                Node::Group(inner) => held = held.max(self.group(inner, transform)?),
                Node::Path(path) => self.path(path, transform)?,
                // The markup has none.
                Node::Image(_) | Node::Text(_) => {}
            }
        }
        // Its bounds come last, since finding them takes the outlines of its lines.
        if let Some(bounds) = group.should_isolate().then(|| group.layer_bounding_box()).flatten() {
            let mut pixels = self.pixels(bounds.to_rect(), 0.0, transform);
            if let Some(clip) = group.clip_path() {
                self.group(clip.root(), transform.pre_concat(clip.transform()))?;
                pixels *= 2.0;
            }
            self.steps.spend(LAYER * pixels, "its translucent or clipped groups")?;
            held += pixels;
        }
        if held > limits::IMAGE_PIXELS as f64 {
            return Err("has translucent or clipped groups within each other that hold more than IMAGE_PIXELS".into());
        }
        Ok(held)
    }

    fn path(&mut self, path: &Path, transform: Transform) -> Result<(), String> {
        let (data, bounds) = (path.data(), path.data().bounds());
        let scale = f64::from(transform.sx.hypot(transform.kx).max(transform.ky.hypot(transform.sy)));
        let width = path.stroke().map_or(0.0, |stroke| stroke.width().get());
        let edges = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()];
        let reach = f64::from(edges.into_iter().map(f32::abs).fold(0.0, f32::max) + width) * scale.max(1.0);
        if !(0.0..=f64::from(limits::VIEW_UNITS)).contains(&reach) {
            return Err("has a shape that reaches further than VIEW_UNITS allows".into());
        }
        // A curve is no longer than the way over its control points, and the line that closes it is no longer either.
        let way: f64 = data.points().windows(2).map(|ends| f64::from(ends[0].distance(ends[1]))).sum();
        let (length, pieces) = (2.0 * way, data.points().len() as f64);
        if let Some(fill) = path.fill() {
            let area = self.pixels(bounds, 0.0, transform) * pixel_steps(fill.paint());
            self.steps.spend(area + outline_steps(length * scale, pieces), "its shapes")?;
        }
        if let Some(stroke) = path.stroke() {
            let pieces = STROKE_PIECES * (pieces + dashes(stroke, length));
            let miter = width * stroke.miterlimit().get().max(1.0);
            let length = (2.0 * length + pieces * f64::from(width)) * scale;
            let covered = self.pixels(bounds, miter, transform).min(length * (f64::from(miter) * scale + 1.0));
            let area = covered * pixel_steps(stroke.paint());
            self.steps.spend(area + outline_steps(length, pieces), "its lines and dashes")?;
        }
        Ok(())
    }

    /// At most how many pixels these bounds and a margin cover.
    fn pixels(&self, bounds: Rect, margin: f32, transform: Transform) -> f64 {
        let placed = bounds.outset(margin, margin).and_then(|bounds| bounds.transform(transform));
        let (width, height) = placed.map_or(self.room, |it| (it.width() + 4.0, it.height() + 4.0));
        f64::from(width.min(self.room.0)) * f64::from(height.min(self.room.1))
    }
}

fn pixel_steps(paint: &Paint) -> f64 {
    match paint {
        Paint::LinearGradient(gradient) => GRADIENT + STOP * gradient.stops().len() as f64,
        Paint::RadialGradient(gradient) => GRADIENT + STOP * gradient.stops().len() as f64,
        Paint::Color(_) | Paint::Pattern(_) => PLAIN,
    }
}

/// Any two pieces may cross, and are then sorted anew.
fn outline_steps(pixels: f64, pieces: f64) -> f64 {
    EDGE * pixels + PIECE * pieces + pieces * pieces
}

fn dashes(stroke: &Stroke, length: f64) -> f64 {
    let per_unit = |dashes: &[f32]| dashes.len() as f64 / 2.0 / f64::from(dashes.iter().sum::<f32>());
    stroke.dasharray().map_or(0.0, |dashes| length * per_unit(dashes) + dashes.len() as f64)
}
