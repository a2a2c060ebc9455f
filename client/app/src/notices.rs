//! Short messages in a corner of the window.

use std::fmt::Display;
use std::time::{Duration, Instant};

use egui::{Align2, Area, Frame, Id, Label, Margin, Order, Stroke, Ui, vec2};
use parlor_view::Palette;

use crate::widgets::{Button, Icon};
use crate::words::sentence;

const SHOWN: usize = 4;
const WIDTH: f32 = 320.0;

#[derive(Default)]
pub(crate) struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    bad: bool,
    /// None until it is dismissed.
    lasts: Option<Duration>,
    /// Its time starts only when the window is drawn.
    shown_at: Option<Instant>,
}

impl Notices {
    pub(crate) fn tell(&mut self, text: impl Display) {
        self.add(text, false, Some(Duration::from_secs(5)));
    }

    pub(crate) fn warn(&mut self, text: impl Display) {
        self.add(text, true, Some(Duration::from_secs(12)));
    }

    /// Stays until the player dismisses it.
    pub(crate) fn insist(&mut self, text: impl Display) {
        self.add(text, true, None);
    }

    fn add(&mut self, text: impl Display, bad: bool, lasts: Option<Duration>) {
        let text = sentence(text);
        self.0.retain(|notice| notice.text != text);
        if self.0.len() >= SHOWN {
            self.0.remove(self.0.iter().position(|notice| notice.lasts.is_some()).unwrap_or(0));
        }
        self.0.push(Notice { text, bad, lasts, shown_at: None });
    }

    pub(crate) fn show(&mut self, ui: &Ui) {
        if self.0.is_empty() {
            return;
        }
        let area =
            Area::new(Id::unique("notices")).order(Order::Foreground).anchor(Align2::LEFT_BOTTOM, vec2(16.0, -100.0));
        area.show(ui, |ui| self.0.retain_mut(|notice| notice.show(ui)));
    }
}

impl Notice {
    /// Tells whether it stays.
    fn show(&mut self, ui: &mut Ui) -> bool {
        let age = self.shown_at.get_or_insert_with(Instant::now).elapsed();
        if let Some(lasts) = self.lasts {
            let Some(left) = lasts.checked_sub(age) else { return false };
            ui.request_repaint_after(left);
        }
        let palette = Palette::of(ui);
        let edge = Stroke::new(1.0, if self.bad { palette.warning } else { palette.accent });
        let margin = Margin { left: 14, right: 6, top: 8, bottom: 8 };
        let shown = Frame::popup(ui.style()).stroke(edge).corner_radius(10).inner_margin(margin).show(ui, |ui| {
            let row = ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(WIDTH);
                    ui.add_space(7.0);
                    ui.add(Label::new(&self.text).wrap());
                    ui.add_space(4.0);
                });
                Button::icon_only(Icon::X, "Dismiss").clicked(ui)
            });
            row.inner
        });
        !shown.inner
    }
}
