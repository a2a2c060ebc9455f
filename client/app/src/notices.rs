//! Short messages in a corner of the window.

use std::time::Instant;

use egui::{Align2, Area, Frame, Id, Label, Margin, Order, Stroke, Ui, vec2};
pub(crate) use parlor_client_core::Notices;
use parlor_client_core::{Notice, Severity};
use parlor_view::Palette;
use parlor_words::say;

use crate::widgets::{Button, Icon};

const WIDTH: f32 = 320.0;

pub(crate) fn show(ui: &Ui, notices: &mut Notices) {
    let now = Instant::now();
    notices.age(now).into_iter().for_each(|next| ui.request_repaint_after(next - now));
    if notices.all().is_empty() {
        return;
    }
    let area =
        Area::new(Id::unique("notices")).order(Order::Foreground).anchor(Align2::LEFT_BOTTOM, vec2(16.0, -100.0));
    area.show(ui, |ui| {
        for notice in notices.all().to_vec() {
            if is_dismissed(ui, &notice) {
                notices.dismiss(&notice.text);
            }
        }
    });
}

fn is_dismissed(ui: &mut Ui, notice: &Notice) -> bool {
    let palette = Palette::of(ui);
    let edge = Stroke::new(1.0, if notice.severity == Severity::Info { palette.accent } else { palette.warning });
    let margin = Margin { left: 14, right: 6, top: 8, bottom: 8 };
    let shown = Frame::popup(ui.style()).stroke(edge).corner_radius(10).inner_margin(margin).show(ui, |ui| {
        let row = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(WIDTH);
                ui.add_space(7.0);
                ui.add(Label::new(&notice.text).wrap());
                ui.add_space(4.0);
            });
            Button::icon_only(Icon::X, say!("button-dismiss")).clicked(ui)
        });
        row.inner
    });
    shown.inner
}
