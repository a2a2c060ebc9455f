//! Finished matches, each with a way to its replay.

use egui::Ui;
use parlor_client_core::replay::own_seat;
use parlor_model::{MatchRecord, Nick};
use parlor_view::Palette;
use parlor_words::say;

use crate::current_host::CurrentHost;
use crate::replay::Source;
use crate::widgets::{self, Button, Icon};
use crate::words;

/// The first `count` of those that the host has sent.
pub(crate) fn show(ui: &mut Ui, host: &CurrentHost, count: usize, empty: &str) -> Option<Source> {
    let mut chosen = None;
    widgets::list(ui, host.records.matches.iter().take(count), empty, |ui, record| {
        if row(ui, record, host.nick.as_ref()) {
            chosen = Some(Source::Host { address: host.address.clone(), id: record.id, token: host.token.clone() });
        }
    });
    chosen
}

/// Tells whether its replay was asked for.
pub(crate) fn row(ui: &mut Ui, record: &MatchRecord, own: Option<&Nick>) -> bool {
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let words::Message { title, detail } = words::Message::record(record, own_seat(record, own), now);
    widgets::row(
        ui,
        |ui| widgets::two_lines(ui, &title, detail),
        |ui| {
            let clicked = Button::new(say!("replay")).icon(Icon::Play).named(say!("replay-name", title)).clicked(ui);
            if record.rated {
                widgets::badge(ui, say!("room-rated"), Palette::of(ui).accent);
            }
            clicked
        },
    )
}
