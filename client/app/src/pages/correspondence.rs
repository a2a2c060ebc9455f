//! In a correspondence room: whose move it is, the way on to the next match, and the way to give the seat up.

use egui::{Key, Label, Ui};
use parlor_client_core::{Onward, TurnStatus};
use parlor_words::say;

use crate::current_host::CurrentHost;
use crate::pages::{Intent, Page};
use crate::widgets::{self, Button};

/// The row under a running match.
pub(crate) fn turn(ui: &mut Ui, host: &CurrentHost) -> Option<Intent> {
    let TurnStatus { text, time_left } = host.turn_status()?;
    widgets::keep_minutes_ticking(ui);
    let words = |ui: &mut Ui| {
        ui.add(Label::new(widgets::strong(text.title, 14.0)).truncate());
        widgets::badges(ui, time_left);
        ui.weak(text.detail);
    };
    widgets::row(ui, words, |ui| {
        let intent = onward(ui, host, Onward::is_offered);
        if host.is_playing() { intent } else { give_up_seat(ui, host).or(intent) }
    })
}

/// F4 does the same, also while the button is not shown.
pub(crate) fn onward(ui: &mut Ui, host: &CurrentHost, is_shown: fn(Onward) -> bool) -> Option<Intent> {
    let onward = host.onward()?;
    let button = Button::new(onward.label()).min_width(110.0);
    let button = if onward.is_due { button.primary() } else { button };
    let is_clicked = is_shown(onward) && ui.add(button).on_hover_text("F4").clicked();
    let is_pressed = ui.input(|input| input.key_pressed(Key::F4)) && !widgets::is_dialog_open(ui);
    (is_clicked || is_pressed).then(|| onward.next.map_or(Intent::Show(Page::Matches), Intent::Enter))
}

pub(crate) fn give_up_seat(ui: &mut Ui, host: &CurrentHost) -> Option<Intent> {
    (host.keeps_seat() && Button::new(say!("days-give-up")).quiet().clicked(ui)).then_some(Intent::LeaveRoom)
}
