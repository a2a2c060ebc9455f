//! A room's invitation: its link, to copy or to scan.

use egui::{Label, Ui};
use parlor_lan::Reach;
use parlor_protocol::RoomInfo;
use parlor_words::say;

use super::{Intent, Page};
use crate::client::{Client, Place};
use crate::widgets::{self, Button, Icon};

/// A tunnel's long link still gets three points for each module.
const QR_SIDE: f32 = 136.0;
/// In a narrower card the code goes under the words.
const WIDE: f32 = 460.0;

pub(super) fn show(ui: &mut Ui, client: &mut Client, room: &RoomInfo) -> Option<Intent> {
    let Some(link) = client.invitation(room.code).map(|invitation| invitation.to_string()) else {
        let text = |ui: &mut Ui| widgets::two_lines(ui, say!("invitation-none"), say!("invitation-none-help"));
        return widgets::row(ui, text, |ui| Button::new(say!("hosting-for-friends")).clicked(ui))
            .then_some(Intent::Show(Page::Host));
    };
    if ui.available_width() < WIDE {
        let intent = words_and_buttons(ui, client, room, &link);
        parlor_view::qr_code(ui, &link, QR_SIDE);
        return intent;
    }
    let side_by_side = ui.horizontal_top(|ui| {
        parlor_view::qr_code(ui, &link, QR_SIDE);
        ui.add_space(8.0);
        ui.vertical(|ui| words_and_buttons(ui, client, room, &link)).inner
    });
    side_by_side.inner
}

fn words_and_buttons(ui: &mut Ui, client: &mut Client, room: &RoomInfo, link: &str) -> Option<Intent> {
    let code = room.code;
    let title = if room.private { say!("room-code-private", code) } else { say!("room-code", code) };
    ui.add(Label::new(widgets::strong(title, 17.0)).truncate());
    ui.add(Label::new(link).wrap());
    let ways_in = if client.place == Place::OwnHost { client.own_host.ways_in() } else { Vec::new() };
    let is_local = client.address_for_friends().is_some_and(|address| address.is_loopback());
    let elsewhere = if is_local { Reach::ThisComputer } else { Reach::Internet };
    let reach = ways_in.first().map_or(elsewhere, |way| way.reach);
    let who = match reach {
        Reach::ThisComputer => say!("invitation-for-computer"),
        Reach::ThisNetwork => say!("invitation-for-network"),
        Reach::Internet => say!("invitation-for-anyone"),
    };
    widgets::hint(ui, who);
    let buttons = ui.horizontal_wrapped(|ui| {
        if Button::new(say!("invitation-copy")).icon(Icon::Copy).clicked(ui) {
            ui.copy_text(link.into());
            client.notices.tell(say!("invitation-copied"));
        }
        reach != Reach::Internet
            && client.place == Place::OwnHost
            && Button::new(say!("invitation-elsewhere")).quiet().clicked(ui)
    });
    buttons.inner.then_some(Intent::Show(Page::Host))
}
