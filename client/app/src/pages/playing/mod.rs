//! A match: the game's screen, with a strip under it for spectators and for the result.

use egui::{Frame, Panel, Ui};
use parlor_model::{Presence, RoomState};
use parlor_protocol::{MatchInfo, RoomInfo};

use super::Intent;
use crate::client::Client;
use crate::current_host::CurrentHost;
use crate::parts::loading;
use crate::parts::seat_buttons::{rematch_button, take_seat_button};
use crate::widgets::{self, Button};
use crate::words;

pub(super) fn show(ui: &mut Ui, client: &mut Client) -> Option<Intent> {
    let Client { host, library, profile, .. } = client;
    let host = host.as_mut()?;
    let room = host.room.clone()?;
    let current = room.current.as_ref()?;
    let away = words::names(current.players.iter().filter(|it| it.presence == Presence::Away).map(|it| &it.nick));
    if current.outcome.is_some() || current.seat.is_none() || host.screen.has_failed() {
        Panel::bottom("match strip").frame(widgets::bar(ui)).show(ui, |ui| strip(ui, host, &room, current));
    }
    let area = ui.available_rect_before_wrap();
    if !host.show_screen(ui, library, &profile.settings) {
        loading::page(ui, &library.modules.get(current.hash, Some(&host.address)), library);
    }
    // Over the screen, since a strip that came and went would move the game about.
    if !away.is_empty() && current.outcome.is_none() {
        let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(area.shrink(8.0)));
        Frame::popup(ui.style())
            .inner_margin([10, 6])
            .show(&mut corner, |ui| widgets::hint(ui, format!("Away: {away}")));
    }
    None
}

fn strip(ui: &mut Ui, host: &mut CurrentHost, room: &RoomInfo, current: &MatchInfo) {
    let manifest = host.game(&room.game).map(|game| game.manifest.clone()).unwrap_or_default();
    let (is_over, has_free_seat) = (current.outcome.is_some(), room.seats.len() < manifest.max_seats.into());
    let is_short = room.seats.len() < manifest.min_seats.into();
    let keen = words::names(room.seats.iter().filter(|seat| seat.wants_rematch).map(|seat| &seat.player.nick));
    let (title, detail) = match words::result(current) {
        None if current.seat.is_some() => ("The match goes on".into(), "Your seat is still yours.".into()),
        None => ("You are watching".into(), words::names(current.players.iter().map(|player| &player.nick))),
        Some(result) if room.state == RoomState::Starting => (result, "The next match is starting…".into()),
        Some(result) if is_short => (result, "Too few are left for a rematch".into()),
        Some(result) if !keen.is_empty() => (result, format!("Ready for a rematch: {keen}")),
        Some(result) => (result, format!("{} · {}", manifest.title, if current.rated { "rated" } else { "unrated" })),
    };
    widgets::row(
        ui,
        |ui| widgets::two_lines(ui, title, detail),
        |ui| {
            if room.seat.is_none() {
                take_seat_button(ui, host, room, has_free_seat && (is_over || manifest.late_join));
            } else if is_over {
                ui.add_enabled_ui(!is_short, |ui| rematch_button(ui, host, room, "Rematch"));
            }
            if is_over && Button::new("Back to the room").clicked(ui) {
                host.on_stage = None;
            }
            if host.screen.has_failed() && Button::new("Restart the screen").clicked(ui) {
                host.reopen_screen();
            }
        },
    );
}
