//! Small pictures that are made once and copied often: the looks of cells, glows, and images that are tinted or shrunk.

use emath::{Pos2, Rect, Vec2};
use parlor_model::views::CellLook;
use wasm_bindgen::JsValue;

use super::Budget;
use super::glow::Glow;
use crate::assets::Picture;
use crate::canvas::Canvas;
use crate::look::Look;

/// Past either of these, the oldest are dropped.
const MOST_SPRITES: usize = 512;
const MOST_PIXELS: f32 = 2048.0 * 2048.0;
/// Making a canvas takes about as long as painting this many pixels.
const NEW_SPRITE: f32 = 20_000.0;

#[derive(Default)]
pub(super) struct Sprites(Vec<Sprite>);

struct Sprite {
    subject: Subject,
    size: Vec2,
    canvas: Canvas,
}

#[derive(PartialEq)]
enum Subject {
    Cell(CellLook, Look),
    Glow(Glow),
    /// With its tint.
    Image(String, u32),
}

impl Sprites {
    /// A cell's picture, if there is one already or `paint` is given to make it.
    pub(super) fn stamp(
        &mut self,
        cell: CellLook,
        look: Look,
        size: Vec2,
        paint: Option<&mut dyn FnMut(&Canvas)>,
    ) -> Option<&JsValue> {
        let subject = Subject::Cell(cell, look);
        let place = self.find(&subject, size).or_else(|| self.add(subject, size, paint?))?;
        Some(&self.0[place].canvas.element)
    }

    pub(super) fn glow(&mut self, glow: Glow, budget: &mut Budget) -> Option<&JsValue> {
        let (subject, size) = (Subject::Glow(glow), glow.pixels());
        let place = self.find(&subject, size).or_else(|| {
            budget.spend(NEW_SPRITE + 8.0 * size.x * size.y);
            self.add(subject, size, &mut |canvas| glow.paint(canvas))
        })?;
        Some(&self.0[place].canvas.element)
    }

    /// What to copy to show the image at about `shown` pixels in an opaque tint.
    pub(super) fn image<'a>(
        &'a mut self,
        picture: &'a Picture,
        tint: u32,
        shown: Vec2,
        budget: &mut Budget,
    ) -> &'a JsValue {
        // A copy that shrinks by more than half skips pixels.
        let mut size = picture.size;
        while size.x >= 2.0 * shown.x && size.y >= 2.0 * shown.y && size.max_elem() > 1.0 {
            size = (size / 2.0).ceil();
        }
        if size == picture.size && tint == u32::MAX {
            return &picture.element;
        }
        let subject = Subject::Image(picture.name.clone(), tint);
        let place = self.find(&subject, size).or_else(|| {
            budget.spend(NEW_SPRITE + picture.size.x * picture.size.y / 4.0 + 3.0 * size.x * size.y);
            self.add(subject, size, &mut |canvas| paint_image(canvas, picture, tint, size))
        });
        place.map_or(&picture.element, |place| &self.0[place].canvas.element)
    }

    fn find(&self, subject: &Subject, size: Vec2) -> Option<usize> {
        self.0.iter().rposition(|sprite| sprite.size == size && sprite.subject == *subject)
    }

    fn add(&mut self, subject: Subject, size: Vec2, paint: &mut dyn FnMut(&Canvas)) -> Option<usize> {
        let mut pixels: f32 = self.0.iter().map(|sprite| sprite.size.x * sprite.size.y).sum();
        while self.0.len() >= MOST_SPRITES || pixels > MOST_PIXELS && !self.0.is_empty() {
            let oldest = self.0.remove(0).size;
            pixels -= oldest.x * oldest.y;
        }
        let canvas = Canvas::new(size)?;
        paint(&canvas);
        self.0.push(Sprite { subject, size, canvas });
        Some(self.0.len() - 1)
    }
}

fn paint_image(canvas: &Canvas, picture: &Picture, tint: u32, size: Vec2) {
    let (context, whole) = (&canvas.context, Rect::from_min_size(Pos2::ZERO, size));
    js_sys::Reflect::set(context, &"imageSmoothingQuality".into(), &"high".into()).ok();
    canvas.copy(&picture.element, whole);
    if tint != u32::MAX {
        context.set_global_composite_operation("multiply").ok();
        canvas.set_fill(tint);
        canvas.fill_rect(whole, 0.0);
        // That has made it opaque, so the image cuts its own shape out again.
        context.set_global_composite_operation("destination-in").ok();
        canvas.copy(&picture.element, whole);
    }
}
