//! A room before its match, or between two.

use egui::{Label, Panel, Sense, Ui, vec2};
use parlor_client_core::words::Message;
use parlor_client_core::{GameForm, NextMatch, NextStep, badges};
use parlor_model::{Manifest, Presence, RoomState};
use parlor_profile::Settings;
use parlor_protocol::{ClientMessage, RoomInfo, SeatInfo};
use parlor_view::Cover;
use parlor_words::say;

use super::{Intent, invitation};
use crate::client::Client;
use crate::current_host::CurrentHost;
use crate::pages::correspondence;
use crate::parts::bots::bot_level;
use crate::parts::game_dialog::{GameDialog, Purpose};
use crate::parts::seat_buttons::next_step_button;
use crate::parts::{loading, player_name};
use crate::widgets::{self, Button, Icon};
use crate::words;

const WIDTH: f32 = 680.0;

pub(super) fn show(ui: &mut Ui, client: &mut Client) -> Option<Intent> {
    let host = client.host.as_ref()?;
    let room = host.room.clone()?;
    let manifest = host.manifest_of(&room);
    let terms = host.days_terms(host.time());
    let mut intent = None;
    Panel::bottom("room actions")
        .frame(widgets::bar(ui))
        .show(ui, |ui| widgets::column(ui, WIDTH, 8.0, |ui| intent = actions(ui, host, &room, &manifest)));
    widgets::page(ui, "room", WIDTH, |ui| {
        intent = header(ui, client, &room, &manifest).or(intent.take());
        ui.add_space(6.0);
        if let Some(Message { title, detail }) = terms {
            widgets::card(ui, |ui| (ui.label(widgets::strong(title, 17.0)), widgets::hint(ui, detail)));
            widgets::keep_minutes_ticking(ui);
        }
        intent = widgets::card(ui, |ui| invitation::show(ui, client, &room)).or(intent.take());
        widgets::section(ui, &say!("room-players", seated = room.seats.len(), seats = manifest.max_seats));
        if let Some(host) = &client.host {
            let seated = seats(ui, host, &room, &manifest, &mut client.profile.settings);
            intent = spectators(ui, host, &room).or(seated).or(intent.take());
        }
    });
    intent
}

fn header(ui: &mut Ui, client: &mut Client, room: &RoomInfo, manifest: &Manifest) -> Option<Intent> {
    let host = client.host.as_ref()?;
    let mut intent = None;
    ui.horizontal_top(|ui| {
        let height = if ui.available_width() > 520.0 { 117.0 } else { 63.0 };
        let (cover, _) = ui.allocate_exact_size(vec2(height * Cover::ASPECT, height), Sense::hover());
        if let Some(game) = host.game(&room.game) {
            client.modules.show_cover(ui, cover, game, &host.origin());
        }
        ui.add_space(8.0);
        ui.vertical(|ui| {
            ui.add(Label::new(widgets::strong(&manifest.title, 24.0)).truncate());
            widgets::hint(ui, &manifest.summary);
            ui.horizontal_wrapped(|ui| {
                if Button::new(say!("game-how-to-play")).clicked(ui) {
                    intent = Some(Intent::Open(GameDialog::new(Purpose::HowToPlay, &room.game)));
                }
                if room.is_owner() && Button::new(say!("room-change")).named(say!("form-change-room")).clicked(ui) {
                    intent = Some(Intent::Open(GameForm::change(room).into()));
                }
            });
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                widgets::badges(ui, badges::of_room(room, manifest));
            });
            loading::line(ui, &client.modules.cache.get(room.hash, Some(&host.origin())), &client.modules);
        });
    });
    intent
}

fn seats(
    ui: &mut Ui,
    host: &CurrentHost,
    room: &RoomInfo,
    manifest: &Manifest,
    settings: &mut Settings,
) -> Option<Intent> {
    let mut intent = None;
    let has_free_seat = room.seats.len() < manifest.max_seats.into();
    let rows = room.seats.iter().map(Some).chain(has_free_seat.then_some(None));
    widgets::list(ui, rows, say!("room-nobody"), |ui, seat| match seat {
        Some(seat) => intent = taken_seat(ui, host, room, manifest, seat).or(intent.take()),
        None => widgets::row(
            ui,
            |ui| _ = ui.weak(words::free_seats(usize::from(manifest.max_seats) - room.seats.len())),
            |ui| {
                if room.is_owner() && !manifest.bot_levels.is_empty() {
                    if Button::new(say!("room-add-bot")).icon(Icon::Plus).clicked(ui) {
                        host.send(ClientMessage::AddBot { level: Some(settings.bot_level(manifest)) });
                    }
                    if manifest.bot_levels.len() > 1 {
                        bot_level(ui, 130.0, manifest, settings);
                    }
                }
            },
        ),
    });
    intent
}

fn taken_seat(
    ui: &mut Ui,
    host: &CurrentHost,
    room: &RoomInfo,
    manifest: &Manifest,
    seat: &SeatInfo,
) -> Option<Intent> {
    let player = &seat.player;
    let is_own = room.seat == Some(seat.seat);
    let mut is_clicked = false;
    let name = |ui: &mut Ui| {
        widgets::avatar(ui, &player.nick, player.bot, 32.0);
        is_clicked = player_name::show(ui, host, player, manifest, None);
    };
    widgets::row(ui, name, |ui| {
        if room.is_owner() && !is_own && Button::icon_only(Icon::X, say!("room-remove", nick = player.nick)).clicked(ui)
        {
            host.send(ClientMessage::Kick { seat: Some(seat.seat), nick: None });
        }
        if player.presence == Presence::Away {
            widgets::keep_ticking(ui);
        }
        widgets::badges(ui, badges::of_seat(room, seat, host.time()));
    });
    is_clicked.then(|| Intent::Profile(player.nick.clone()))
}

fn spectators(ui: &mut Ui, host: &CurrentHost, room: &RoomInfo) -> Option<Intent> {
    if room.spectator_count == 0 {
        return None;
    }
    let mut intent = None;
    widgets::section(ui, &say!("room-watching", count = room.spectator_count));
    widgets::list(ui, &room.spectators, "", |ui, nick| {
        let name = |ui: &mut Ui| {
            widgets::avatar(ui, nick, false, 32.0);
            if widgets::profile_link(ui, nick) {
                intent = Some(Intent::Profile(nick.clone()));
            }
        };
        if widgets::row(ui, name, |ui| {
            room.is_owner() && Button::icon_only(Icon::X, say!("room-remove", nick)).clicked(ui)
        }) {
            host.send(ClientMessage::Kick { seat: None, nick: Some(nick.to_string()) });
        }
    });
    intent
}

fn actions(ui: &mut Ui, host: &CurrentHost, room: &RoomInfo, manifest: &Manifest) -> Option<Intent> {
    let next = NextMatch { room, manifest };
    let Message { title, detail } = host.room_status(next, host.time());
    if room.state == RoomState::Starting {
        widgets::keep_ticking(ui);
    }
    let text = |ui: &mut Ui| match detail.is_empty() {
        true => _ = ui.label(widgets::strong(title, 14.0)),
        false => widgets::two_lines(ui, title, detail),
    };
    widgets::row(ui, text, |ui| {
        // Nobody need wait in a correspondence room for it to fill.
        let onward = if host.keeps_seat() && next.step() == NextStep::Wait {
            correspondence::onward(ui, host, |_| true)
        } else {
            next_step_button(ui, host, next, false);
            None
        };
        if next.can_just_watch() && Button::new(say!("room-just-watch")).quiet().clicked(ui) {
            host.send(ClientMessage::WatchRoom { code: room.code });
        }
        correspondence::give_up_seat(ui, host).or(onward)
    })
}
