//! The canvas element of one node.

use std::borrow::Cow;

use emath::{Pos2, Rect, Vec2, vec2};
use parlor_client_core::views::{CountdownFace, Scale};
use parlor_model::MatchTime;
use parlor_model::views::{
    Area, Color, Countdown, Grid, Node, PlacedGrid, PlacedImage, PlacedText, Point, Rectangle, Shape, Widget,
};
use web_sys::HtmlElement;

use super::brush::Brush;
use super::damage::{Damage, bounds};
use super::{Budget, Painter, meter_track};
use crate::canvas::Canvas;
use crate::dom;
use crate::look::{Css, Look};

/// Of any canvas, in pixels. Browsers refuse much longer ones.
const LONGEST_SIDE: f32 = 16_000.0;
const CORNER: Point = Point { x: 0.0, y: 0.0 };

pub(crate) struct Surface {
    canvas: Canvas,
    /// What it stands for, in points.
    size: Vec2,
    /// The part of that which has pixels, in whole pixels.
    pub window: Rect,
    /// The window, the size and the density that the element was last sized for.
    sized_for: Option<(Rect, Vec2, f32)>,
    /// What is on it, unless it must be painted afresh.
    painted: Option<(Vec<Shape>, Look)>,
    /// Its pieces of text, which assistive technology reads in place of the picture.
    words: String,
    /// Whether the budget ran out before it was whole.
    pub is_cut_short: bool,
}

impl Surface {
    pub(crate) fn new(parent: &HtmlElement) -> Option<Self> {
        let canvas = Canvas::new(Vec2::ZERO)?;
        parent.append_child(&canvas.element).ok();
        let (size, window) = (Vec2::ZERO, Rect::ZERO);
        Some(Self { canvas, size, window, sized_for: None, painted: None, words: String::new(), is_cut_short: false })
    }

    /// It covers `size` about the middle of its node, and `window` is the part that can be seen. Both are in points.
    pub(crate) fn fit(&mut self, size: Vec2, window: Rect, scale: Scale) {
        let pixels = window * scale.pixels_per_point;
        self.size = size;
        self.window =
            if window.is_positive() { Rect::from_min_max(pixels.min.round(), pixels.max.round()) } else { Rect::ZERO };
    }

    /// How many pixels it has when the view has this density.
    pub(crate) fn pixels(&self, density: f32) -> f32 {
        let size = (self.window.size() * self.own_density(density)).ceil();
        size.x * size.y
    }

    fn own_density(&self, density: f32) -> f32 {
        density.min(LONGEST_SIDE / self.window.size().max_elem())
    }

    pub(crate) fn forget(&mut self) {
        (self.painted, self.sized_for) = (None, None);
    }

    /// Paints what has changed. Returns when a countdown next changes.
    pub(crate) fn show(
        &mut self,
        node: &Node,
        look: Look,
        painter: &mut Painter,
        budget: &mut Budget,
        now: MatchTime,
    ) -> Option<MatchTime> {
        let (shapes, changes_at) = shapes(node, self.size, look, now);
        let Scale { points_per_unit, pixels_per_point } = look.scale;
        let density = self.own_density(budget.density);
        self.resize(density, pixels_per_point);
        let look = Look {
            scale: Scale { points_per_unit: points_per_unit * pixels_per_point, pixels_per_point: 1.0 },
            ..look
        };

        let regions = match self.painted.as_ref().filter(|(_, painted_in)| *painted_in == look) {
            Some((old, _)) if **old == *shapes => return changes_at,
            Some((old, _)) if density == 1.0 && !self.is_cut_short => {
                Damage::between(old, &shapes, look.scale, self.window).0
            }
            _ => vec![self.window],
        };
        let bounds: Vec<_> = shapes.iter().map(|shape| bounds(shape, look.scale)).collect();
        for region in regions.into_iter().filter(Rect::is_positive) {
            let mut brush = Brush::begin(&self.canvas, region, look, painter, budget);
            shapes.iter().zip(&bounds).for_each(|(shape, &bounds)| brush.shape(shape, bounds));
            brush.end();
        }
        self.is_cut_short = budget.is_spent();
        self.describe(&shapes, &bounds, node.label.as_deref());
        self.painted = Some((shapes.into_owned(), look));
        changes_at
    }

    /// The element's size is a whole number of the display's pixels, so that each of its own falls on one of them.
    fn resize(&mut self, density: f32, pixels_per_point: f32) {
        let wanted = Some((self.window, self.size, density));
        if self.sized_for != wanted {
            (self.sized_for, self.painted) = (wanted, None);
            let corner = self.window.min.to_vec2();
            self.canvas.resize((self.window.size() * density).ceil());
            let [scale, x, y] = [density, -corner.x * density, -corner.y * density].map(f64::from);
            self.canvas.context.set_transform(scale, 0.0, 0.0, scale, x, y).ok();
            let from_middle = corner / pixels_per_point - self.size / 2.0;
            let mut css = Css::default();
            css.size(self.window.size() / pixels_per_point)
                .length("margin-left", from_middle.x)
                .length("margin-top", from_middle.y);
            dom::set_style(&self.canvas.element, &css.0);
        }
    }

    fn describe(&mut self, shapes: &[Shape], bounds: &[Rect], label: Option<&str>) {
        let mut words = String::new();
        for (shape, bounds) in shapes.iter().zip(bounds) {
            if let Shape::Text(PlacedText { text, .. }) = shape
                && label != Some(&text.content)
                && bounds.intersects(self.window)
            {
                words.extend([if words.is_empty() { "" } else { "\n" }, &text.content]);
            }
        }
        if words != self.words {
            // A button is known by its label alone.
            let is_read = !dom::is_within(&self.canvas.element, "button,[role=button]");
            self.canvas.element.set_text_content(is_read.then_some(&words));
            self.words = words;
        }
    }
}

/// What a node paints on a canvas of this size in points, and when that changes by itself.
fn shapes(node: &Node, size: Vec2, look: Look, now: MatchTime) -> (Cow<'_, [Shape]>, Option<MatchTime>) {
    let scale = look.scale;
    let whole = Rect::from_min_size(Pos2::ZERO, size);
    let shape = match &node.widget {
        Widget::Canvas(shapes) => return (Cow::Borrowed(shapes), None),
        Widget::Countdown(it) => {
            let face = CountdownFace::new(it, whole, scale, now);
            let changes_at = face.changes_at;
            return (Cow::Owned(countdown(node, it, face, look)), changes_at);
        }
        // The canvas is only as large as the cells came out.
        Widget::Grid(grid) => {
            let grid = Grid { pitch: scale.pitch(grid) / scale.points_per_unit, ..grid.clone() };
            Shape::Grid(PlacedGrid { at: CORNER, grid })
        }
        Widget::Image(image) => {
            Shape::Image(PlacedImage { area: area(whole, scale), image: image.clone(), angle: 0.0 })
        }
        _ => return (Cow::Borrowed(&[]), None),
    };
    (Cow::Owned(vec![shape]), None)
}

fn countdown(node: &Node, countdown: &Countdown, face: CountdownFace, look: Look) -> Vec<Shape> {
    let at = look.scale.units(face.number_at.to_vec2());
    let mut shapes = vec![Shape::Text(PlacedText { at, text: face.number, angle: 0.0 })];
    let Some(bar) = face.bar else { return shapes };
    let filled = Rect::from_min_size(bar.min, bar.size() * vec2(face.fraction, 1.0));
    let track = node.style.fill.is_none().then(|| Color::Rgba(meter_track(look)));
    for (rect, fill) in [(bar, track), (filled, Some(countdown.color))] {
        let area = area(rect, look.scale);
        let radius = if node.style.radius > 0.0 { node.style.radius } else { area.height };
        shapes.push(Shape::Rectangle(Rectangle { area, radius, fill, fade_to: None, blur: 0.0, stroke: None }));
    }
    shapes
}

fn area(rect: Rect, scale: Scale) -> Area {
    let (corner, size) = (scale.units(rect.min.to_vec2()), scale.units(rect.size()));
    Area { x: corner.x, y: corner.y, width: size.x, height: size.y }
}
