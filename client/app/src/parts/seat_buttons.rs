//! Asking for a seat or for the next match, in the room or under a match.

use egui::Ui;
use parlor_protocol::{ClientMessage, RoomInfo};

use crate::current_host::CurrentHost;
use crate::widgets::Button;

pub(crate) fn take_seat_button(ui: &mut Ui, host: &CurrentHost, room: &RoomInfo, is_free: bool) {
    let button = ui.add_enabled(is_free, Button::new("Take a seat").primary());
    if button.on_disabled_hover_text("No seat is free yet.").clicked() {
        host.send(ClientMessage::JoinRoom { code: room.code });
    }
}

pub(crate) fn rematch_button(ui: &mut Ui, host: &CurrentHost, room: &RoomInfo, text: &str) {
    let has_asked = room.seats.iter().any(|seat| Some(seat.seat) == room.seat && seat.wants_rematch);
    if ui.add_enabled(!has_asked, Button::new(text).primary().min_width(110.0)).clicked() {
        host.send(ClientMessage::Rematch);
    }
}
