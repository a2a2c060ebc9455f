//! A room's invitation: its link, to copy or to scan.

use egui::{Label, Ui};
use parlor_lan::Reach;
use parlor_protocol::RoomInfo;

use super::{Intent, Page};
use crate::client::{Client, Place};
use crate::widgets::{self, Button, Icon};

/// A tunnel's long link still gets three points for each module.
const QR_SIDE: f32 = 136.0;
/// In a narrower card the code goes under the words.
const WIDE: f32 = 460.0;

pub(super) fn show(ui: &mut Ui, client: &mut Client, room: &RoomInfo) -> Option<Intent> {
    let Some(link) = client.invitation(room.code).map(|invitation| invitation.to_string()) else {
        let text = |ui: &mut Ui| {
            widgets::two_lines(ui, "Only you can reach this room", "Host for friends, and it gets an invitation.")
        };
        return widgets::row(ui, text, |ui| Button::new("Host for friends").clicked(ui))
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
    let kind = if room.private { "Private room" } else { "Room" };
    ui.add(Label::new(widgets::strong(format!("{kind} {}", room.code), 17.0)).truncate());
    ui.add(Label::new(link).wrap());
    let ways_in = if client.place == Place::OwnHost { client.own_host.ways_in() } else { Vec::new() };
    let is_local = client.address_for_friends().is_some_and(|address| address.is_loopback());
    let elsewhere = if is_local { Reach::ThisComputer } else { Reach::Internet };
    let reach = ways_in.first().map_or(elsewhere, |way| way.reach);
    let who = match reach {
        Reach::ThisComputer => "This link works on this computer only, in any browser.",
        Reach::ThisNetwork => "Friends on this network need only a browser: send the link, or let them scan it.",
        Reach::Internet => "Friends need only a browser: send the link, or let them scan it.",
    };
    widgets::hint(ui, who);
    let buttons = ui.horizontal_wrapped(|ui| {
        if Button::new("Copy invitation").icon(Icon::Copy).clicked(ui) {
            ui.copy_text(link.into());
            client.notices.tell("The invitation is copied. It opens in any browser, and in Parlor");
        }
        reach != Reach::Internet
            && client.place == Place::OwnHost
            && Button::new("Friends elsewhere…").quiet().clicked(ui)
    });
    buttons.inner.then_some(Intent::Show(Page::Host))
}
