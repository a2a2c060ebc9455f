//! What stands in for a game until its module is ready.

use egui::{ProgressBar, Ui};
use parlor_connection::Loading;
use parlor_view::Palette;

use crate::library::{Game, Library};
use crate::widgets::{self, Button};
use crate::words::sentence;

pub(crate) fn busy(ui: &mut Ui, title: &str, text: &str, below: impl FnOnce(&mut Ui)) {
    widgets::notice_page(ui, title, text, |ui| {
        widgets::pulse(ui);
        ui.add_space(8.0);
        below(ui);
    });
}

pub(crate) fn page(ui: &mut Ui, loading: &Loading<Game>, library: &Library) {
    match loading {
        Loading::Fetching { bytes, total } => {
            widgets::notice_page(ui, "Downloading the game", &fetched(*bytes, *total), |ui| {
                let share = total.map_or(0.0, |total| *bytes as f32 / total.max(1) as f32);
                ui.add(ProgressBar::new(share).desired_height(8.0).desired_width(280.0).fill(Palette::of(ui).accent));
            })
        }
        Loading::Compiling => busy(ui, "Preparing the game", "This takes a moment only the first time.", |_| ()),
        Loading::Ready(_) => busy(ui, "Catching up with the match", "", |_| ()),
        Loading::Failed(error) => widgets::notice_page(ui, "The game could not be loaded", &sentence(error), |ui| {
            retry(ui, library);
        }),
    }
}

/// The same in one line, or nothing once it is ready.
pub(crate) fn line(ui: &mut Ui, loading: &Loading<Game>, library: &Library) {
    match loading {
        Loading::Fetching { bytes, total } => {
            _ = widgets::hint(ui, format!("Downloading the game: {}", fetched(*bytes, *total)))
        }
        Loading::Compiling => _ = widgets::hint(ui, "Preparing the game…"),
        Loading::Ready(_) => {}
        Loading::Failed(error) => {
            widgets::fault(ui, error);
            retry(ui, library);
        }
    }
}

fn retry(ui: &mut Ui, library: &Library) {
    if Button::new("Try again").clicked(ui) {
        library.modules.forget_failures();
    }
}

fn fetched(bytes: u64, total: Option<u64>) -> String {
    let megabytes = |bytes: u64| format!("{:.1}", bytes as f64 / 1e6);
    format!("{} MB", [Some(bytes), total].into_iter().flatten().map(megabytes).collect::<Vec<_>>().join(" of "))
}
