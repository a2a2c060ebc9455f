//! A canvas element, and the few figures that all painting is made of.

use emath::{Pos2, Rect, Vec2};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use crate::dom;
use crate::look::hex;

pub(crate) struct Canvas {
    pub element: HtmlCanvasElement,
    pub context: CanvasRenderingContext2d,
}

pub(crate) fn numbers(rect: Rect) -> [f64; 4] {
    [rect.left(), rect.top(), rect.width(), rect.height()].map(f64::from)
}

/// A PNG file of this size, with the image at `place`. A file outlasts a canvas, which a phone may drop.
pub(crate) fn png_of(image: &HtmlImageElement, place: Rect, size: Vec2) -> Option<Vec<u8>> {
    let (canvas, [x, y, width, height]) = (Canvas::new(size)?, numbers(place));
    canvas.context.draw_image_with_html_image_element_and_dw_and_dh(image, x, y, width, height).ok()?;
    let bytes = dom::window().atob(canvas.element.to_data_url().ok()?.split_once(',')?.1).ok()?;
    Some(bytes.chars().map(|byte| byte as u8).collect())
}

impl Canvas {
    /// None if the browser refuses, as a phone does that is short of memory.
    pub(crate) fn new(size: Vec2) -> Option<Self> {
        let element: HtmlCanvasElement = dom::create("canvas", "").unchecked_into();
        element.set_width(size.x as u32);
        element.set_height(size.y as u32);
        let context = element.get_context("2d").ok()??;
        Some(Self { element, context: context.unchecked_into() })
    }

    /// It also clears the picture and the context's state.
    pub(crate) fn resize(&self, size: Vec2) {
        self.element.set_width(size.x as u32);
        self.element.set_height(size.y as u32);
    }

    pub(crate) fn set_fill(&self, color: u32) {
        self.context.set_fill_style_str(&hex(color));
    }

    /// Fills with `top`, which blends into `bottom` down the rectangle.
    pub(crate) fn set_fade(&self, rect: Rect, top: u32, bottom: Option<u32>) {
        let Some(bottom) = bottom else { return self.set_fill(top) };
        let gradient = self.context.create_linear_gradient(0.0, rect.top().into(), 0.0, rect.bottom().into());
        // A canvas blends colour and opacity apart, so that a fade to nothing would darken. These stops weigh each
        // colour by its opacity.
        let steps = if top & 0xFF == bottom & 0xFF { 1 } else { 8 };
        let [top, bottom] = [top, bottom].map(|color| color.to_be_bytes().map(f32::from));
        for down in (0..=steps).map(|step| step as f32 / steps as f32) {
            let weights = [(top[3] + 0.01) * (1.0 - down).max(1e-3), (bottom[3] + 0.01) * down.max(1e-3)];
            let mix = |at: usize| {
                ((top[at] * weights[0] + bottom[at] * weights[1]) / (weights[0] + weights[1])).round() as u8
            };
            let color =
                u32::from_be_bytes([mix(0), mix(1), mix(2), emath::lerp(top[3]..=bottom[3], down).round() as u8]);
            gradient.add_color_stop(down, &hex(color)).ok();
        }
        self.context.set_fill_style_canvas_gradient(&gradient);
    }

    pub(crate) fn fill_rect(&self, rect: Rect, radius: f32) {
        if radius > 0.0 {
            self.trace_rect(rect, radius);
            self.context.fill();
        } else {
            let [x, y, width, height] = numbers(rect);
            self.context.fill_rect(x, y, width, height);
        }
    }

    /// A line inside the edge.
    pub(crate) fn ring(&self, rect: Rect, radius: f32, width: f32, color: u32) {
        if 2.0 * width >= rect.size().min_elem() {
            self.set_fill(color);
            self.fill_rect(rect, radius);
        } else {
            self.trace_rect(rect.shrink(width / 2.0), radius - width / 2.0);
            self.stroke(width, color);
        }
    }

    pub(crate) fn trace_rect(&self, rect: Rect, radius: f32) {
        let [x, y, width, height] = numbers(rect);
        self.context.begin_path();
        self.context.round_rect_with_f64(x, y, width, height, radius.max(0.0).into()).ok();
    }

    pub(crate) fn trace_points(&self, points: &[Pos2]) {
        self.context.begin_path();
        points.iter().for_each(|point| self.context.line_to(point.x.into(), point.y.into()));
    }

    /// Draws a line along what has been traced.
    pub(crate) fn stroke(&self, width: f32, color: u32) {
        if width > 0.0 {
            self.context.set_line_width(width.into());
            self.context.set_stroke_style_str(&hex(color));
            self.context.stroke();
        }
    }

    /// `source` is an image or a canvas, which the browser takes alike.
    pub(crate) fn copy(&self, source: &JsValue, rect: Rect) {
        let [x, y, width, height] = numbers(rect);
        let source = source.unchecked_ref();
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(source, x, y, width, height).ok();
    }

    /// Paints with `about` as the origin, turned clockwise.
    pub(crate) fn turned(&self, about: Pos2, angle: f32, paint: &dyn Fn()) {
        self.context.save();
        self.context.translate(about.x.into(), about.y.into()).ok();
        self.context.rotate(angle.into()).ok();
        paint();
        self.context.restore();
    }
}

impl Drop for Canvas {
    /// A phone counts a canvas's pixels until they are collected, and refuses new ones meanwhile.
    fn drop(&mut self) {
        self.resize(Vec2::ZERO);
    }
}
