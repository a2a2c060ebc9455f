//! What lies over a game's screen: why it stands still.

use egui::{Align, Frame, Layout, Rect, Ui, UiBuilder, vec2};
use parlor_client_core::Pause;
use parlor_model::HostTime;
use parlor_words::say;

use crate::{widgets, words};

pub(super) fn pause(ui: &mut Ui, area: Rect, pause: Pause, now: HostTime) {
    let words::Message { title, detail } = words::Message::pause(pause, now, say!("match-paused-help"));
    let size = match pause {
        Pause::ByPlayer => 28.0,
        Pause::ForPlayers(_) => 16.0,
        Pause::Countdown(_) => 44.0,
    };
    let place = Rect::from_center_size(area.center(), vec2(360.0, 120.0));
    let mut card = ui.new_child(UiBuilder::new().max_rect(place).layout(Layout::top_down(Align::Center)));
    Frame::popup(ui.style()).corner_radius(14).inner_margin(16).show(&mut card, |ui| {
        ui.label(widgets::strong(title, size));
        widgets::hint(ui, detail);
    });
    if pause != Pause::ByPlayer {
        widgets::keep_ticking(ui);
    }
}
