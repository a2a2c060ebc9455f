//! A renderer before a camera of 400 by 300, so that a unit is a pixel and a frame is a sixtieth of a second.

use std::sync::Arc;

use egui::{Event, Modifiers, PointerButton, Pos2, Rect, Theme, pos2};
use image::RgbaImage;
use parlor_model::MatchTime;
use parlor_model::views::{Color, Gesture, View};
use parlor_view::{Camera, Renderer};

use crate::build::Tree;

pub(crate) struct Film {
    camera: Camera,
    renderer: Renderer,
    pub room: Rect,
    pub picture: RgbaImage,
    pub heard: Vec<(String, Gesture)>,
    /// Whether the last frame asked for another.
    pub goes_on: bool,
}

impl Film {
    pub(crate) fn new(root: Tree) -> Self {
        let (camera, renderer) = (Camera::new([400, 300], 1.0, Theme::Dark), Renderer::new(Arc::default()));
        let room = Rect::from_min_max(Pos2::ZERO, pos2(400.0, 300.0));
        let mut film =
            Self { camera, renderer, room, picture: RgbaImage::new(0, 0), heard: Vec::new(), goes_on: false };
        film.show(root);
        film
    }

    /// Takes the first frame of a new view.
    pub(crate) fn show(&mut self, root: Tree) {
        self.set(root.view());
        self.wait(1);
    }

    pub(crate) fn set(&mut self, view: View) {
        self.renderer.set_view(View { background: Some(Color::Rgba(0xFF)), ..view }).expect("it names no image");
    }

    pub(crate) fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    /// Match time stands still throughout.
    pub(crate) fn frame(&mut self, events: Vec<Event>) {
        self.picture = self.camera.shoot(events, |ui| {
            self.heard.extend(self.renderer.read(ui).into_iter().map(|input| (input.id, input.gesture)));
            self.renderer.show(ui, self.room, MatchTime(0));
            self.goes_on = ui.ctx().has_requested_repaint();
        });
    }

    pub(crate) fn point(&mut self, x: f32, y: f32) {
        self.frame(vec![Event::PointerMoved(pos2(x, y))]);
    }

    pub(crate) fn button(&mut self, x: f32, y: f32, pressed: bool) {
        let (pos, button, modifiers) = (pos2(x, y), PointerButton::Primary, Modifiers::NONE);
        self.frame(vec![Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]);
    }

    pub(crate) fn click(&mut self, x: f32, y: f32) {
        self.button(x, y, true);
        self.button(x, y, false);
    }

    /// Turns the wheel there, and waits for the scrolling to end.
    pub(crate) fn scroll(&mut self, x: f32, y: f32, down: f32) {
        self.point(x, y);
        let (unit, phase, source) =
            (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, egui::MouseWheelSource::Unknown);
        self.frame(vec![Event::MouseWheel {
            unit,
            delta: egui::vec2(0.0, down),
            phase,
            source,
            modifiers: Modifiers::NONE,
        }]);
        self.wait(40);
    }

    /// The left, top, width and height of the pixels that are mostly this colour.
    pub(crate) fn bounds(&self, color: Color) -> Option<[u32; 4]> {
        let Color::Rgba(color) = color else { panic!("a theme's colour is not fixed") };
        let is_near = |pixel: [u8; 4]| pixel.iter().zip(color.to_be_bytes()).all(|(own, it)| own.abs_diff(it) < 100);
        let found = || self.picture.enumerate_pixels().filter(|(.., pixel)| is_near(pixel.0));
        let (xs, ys) = (|| found().map(|(x, ..)| x), || found().map(|(_, y, _)| y));
        let (left, top) = (xs().min()?, ys().min()?);
        Some([left, top, xs().max()? + 1 - left, ys().max()? + 1 - top])
    }
}
