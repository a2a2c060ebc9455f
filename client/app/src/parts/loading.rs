//! What stands in for a game until its module is ready.

use egui::{ProgressBar, Ui};
use parlor_connection::Loading;
use parlor_view::Palette;
use parlor_words::say;

use crate::modules::{Game, Modules};
use crate::widgets::{self, Button};
use crate::words::Message;

pub(crate) fn busy(ui: &mut Ui, title: &str, text: &str, below: impl FnOnce(&mut Ui)) {
    widgets::notice_page(ui, title, text, |ui| {
        widgets::pulse(ui);
        ui.add_space(8.0);
        below(ui);
    });
}

pub(crate) fn page(ui: &mut Ui, loading: &Loading<Game>, modules: &Modules) {
    let Message { title, detail } = Message::loading(loading);
    match loading {
        Loading::Fetching { bytes, total } => widgets::notice_page(ui, &title, &detail, |ui| {
            let share = total.map_or(0.0, |total| *bytes as f32 / total.max(1) as f32);
            ui.add(ProgressBar::new(share).desired_height(8.0).desired_width(280.0).fill(Palette::of(ui).accent));
        }),
        Loading::Compiling | Loading::Ready(_) => busy(ui, &title, &detail, |_| ()),
        Loading::Failed(_) => widgets::notice_page(ui, &title, &detail, |ui| retry(ui, modules)),
    }
}

/// The same in one line, or nothing once it is ready.
pub(crate) fn line(ui: &mut Ui, loading: &Loading<Game>, modules: &Modules) {
    let Message { title, detail } = Message::loading(loading);
    match loading {
        Loading::Fetching { .. } => _ = widgets::hint(ui, format!("{title}: {detail}")),
        Loading::Compiling => _ = widgets::hint(ui, format!("{title}…")),
        Loading::Ready(_) => {}
        Loading::Failed(error) => {
            widgets::fault(ui, error);
            retry(ui, modules);
        }
    }
}

fn retry(ui: &mut Ui, modules: &Modules) {
    if Button::new(say!("button-try-again")).clicked(ui) {
        modules.cache.forget_failures();
    }
}
