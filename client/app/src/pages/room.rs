//! A room before its match, or between two.

use egui::{Label, Panel, Sense, Ui, vec2};
use parlor_client_core::NextMatch;
use parlor_connection::Invitation;
use parlor_lan::Reach;
use parlor_model::{Manifest, Presence, RoomState};
use parlor_profile::Settings;
use parlor_protocol::{ClientMessage, RoomInfo, SeatInfo};
use parlor_view::{Cover, Palette};

use super::{Intent, Page};
use crate::client::{Client, Place};
use crate::current_host::CurrentHost;
use crate::parts::bots::{bot_level, chosen_level};
use crate::parts::game_dialog::{GameDialog, Purpose};
use crate::parts::seat_buttons::next_step_button;
use crate::parts::{fields, loading, player_name};
use crate::widgets::{self, Button, Icon};
use crate::words;

const WIDTH: f32 = 680.0;

pub(super) fn show(ui: &mut Ui, client: &mut Client) -> Option<Intent> {
    let host = client.host.as_ref()?;
    let room = host.room.clone()?;
    let removed = || Manifest {
        title: room.game.clone(),
        summary: "The host no longer has this game.".into(),
        ..Manifest::default()
    };
    let manifest = host.game(&room.game).map_or_else(removed, |game| game.manifest.clone());
    Panel::bottom("room actions")
        .frame(widgets::bar(ui))
        .show(ui, |ui| widgets::column(ui, WIDTH, 8.0, |ui| actions(ui, host, &room, &manifest)));
    let mut intent = None;
    widgets::page(ui, "room", WIDTH, |ui| {
        intent = header(ui, client, &room, &manifest);
        ui.add_space(6.0);
        intent = widgets::card(ui, |ui| invitation(ui, client, &room)).or(intent.take());
        widgets::section(ui, &format!("Players · {} of {}", room.seats.len(), manifest.max_seats));
        if let Some(host) = &client.host {
            let seated = seats(ui, host, &room, &manifest, &mut client.profile.settings);
            intent = spectators(ui, host, &room).or(seated).or(intent.take());
        }
    });
    intent
}

fn is_owner(room: &RoomInfo) -> bool {
    room.seat.is_some() && room.seat == room.owner
}

fn header(ui: &mut Ui, client: &mut Client, room: &RoomInfo, manifest: &Manifest) -> Option<Intent> {
    let host = client.host.as_ref()?;
    let palette = Palette::of(ui);
    let mut intent = None;
    ui.horizontal_top(|ui| {
        let height = if ui.available_width() > 520.0 { 117.0 } else { 63.0 };
        let (cover, _) = ui.allocate_exact_size(vec2(height * Cover::ASPECT, height), Sense::hover());
        if let Some(game) = host.game(&room.game) {
            client.library.show_cover(ui, cover, game, &host.address);
        }
        ui.add_space(8.0);
        ui.vertical(|ui| {
            ui.add(Label::new(widgets::strong(&manifest.title, 24.0)).truncate());
            widgets::hint(ui, &manifest.summary);
            ui.horizontal_wrapped(|ui| {
                if Button::new("How to play").clicked(ui) {
                    intent = Some(Intent::Open(GameDialog::new(Purpose::HowToPlay, &room.game)));
                }
                if is_owner(room) && Button::new("Game and options…").named("Game and options").clicked(ui) {
                    intent = Some(Intent::Open(GameDialog::change(room)));
                }
            });
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                for text in differences(room, manifest) {
                    widgets::badge(ui, &text, palette.accent);
                }
                match (room.casual, room.practice) {
                    (true, _) => _ = widgets::badge(ui, "Casual", palette.warning),
                    (_, true) => _ = widgets::badge(ui, "Unrated", palette.warning),
                    _ if room.seats.iter().any(|seat| seat.player.bot) || manifest.max_seats < 2 => {}
                    _ => _ = widgets::badge(ui, "Rated", palette.accent),
                }
                if let Some(series) = words::series(room) {
                    widgets::badge(ui, &format!("Series: {series:.48}"), palette.text);
                }
            });
            loading::line(ui, &client.library.modules.get(room.hash, Some(&host.address)), &client.library);
        });
    });
    intent
}

/// The options that do not have their defaults.
fn differences(room: &RoomInfo, manifest: &Manifest) -> impl Iterator<Item = String> {
    manifest.options.iter().map(|option| &option.field).filter_map(|field| match room.options.get(&field.key) {
        _ if room.secret_options.contains(&field.key) => Some(format!("{}: secret", field.label)),
        value if value == field.default_value().as_ref() => None,
        value => Some(format!("{}: {:.24}", field.label, fields::describe(field, value?))),
    })
}

fn invitation(ui: &mut Ui, client: &mut Client, room: &RoomInfo) -> Option<Intent> {
    let Some(invitation) = client.invitation(room.code) else {
        let text = |ui: &mut Ui| {
            widgets::two_lines(ui, "Only you can reach this room", "Host for friends, and it gets an invitation.")
        };
        return widgets::row(ui, text, |ui| Button::new("Host for friends").clicked(ui))
            .then_some(Intent::Show(Page::Host));
    };
    let reach =
        client.own_host.addresses().first().filter(|_| client.place == Place::OwnHost).map(|it| Reach::of(it.ip()));
    let kind = if room.private { "Private room" } else { "Room" };
    let text = |ui: &mut Ui| widgets::two_lines(ui, format!("{kind} {}", room.code), describe(&invitation, reach));
    if widgets::row(ui, text, |ui| Button::new("Copy invitation").icon(Icon::Copy).clicked(ui)) {
        ui.copy_text(invitation.to_string());
        client.notices.tell("The invitation is copied. Friends paste it on their Join page");
    }
    None
}

fn describe(invitation: &Invitation, reach: Option<Reach>) -> String {
    match reach {
        Some(reach) => format!("{invitation} · {}", reach.description()),
        None => invitation.to_string(),
    }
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
    widgets::list(ui, rows, "Nobody has a seat.", |ui, seat| match seat {
        Some(seat) => intent = taken_seat(ui, host, room, manifest, seat).or(intent.take()),
        None => widgets::row(
            ui,
            |ui| {
                _ = ui.weak(words::count(usize::from(manifest.max_seats) - room.seats.len(), "free seat", "free seats"))
            },
            |ui| {
                if is_owner(room) && !manifest.bot_levels.is_empty() {
                    if Button::new("Add a bot").icon(Icon::Plus).clicked(ui) {
                        host.send(ClientMessage::AddBot { level: chosen_level(manifest, settings) });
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
    let palette = Palette::of(ui);
    let player = &seat.player;
    let is_own = room.seat == Some(seat.seat);
    let mut is_clicked = false;
    let name = |ui: &mut Ui| {
        widgets::avatar(ui, &player.nick, player.bot, 32.0);
        is_clicked = player_name::show(ui, host, player, manifest, None);
    };
    widgets::row(ui, name, |ui| {
        if is_owner(room) && !is_own && Button::icon_only(Icon::X, format!("Remove {}", player.nick)).clicked(ui) {
            host.send(ClientMessage::Kick { seat: Some(seat.seat), nick: None });
        }
        let away = (player.presence == Presence::Away).then(|| {
            widgets::keep_ticking(ui);
            words::seat_hold(player, host.time()).map_or("Away".into(), |left| format!("Away · {left}"))
        });
        let badges = [
            (room.owner == Some(seat.seat)).then_some(("Owner", palette.accent)),
            is_own.then_some(("You", palette.muted)),
            away.as_deref().map(|away| (away, palette.warning)),
            seat.loading.then_some(("Loading the game", palette.warning)),
            (!player.bot && away.is_none() && (seat.ready || seat.wants_rematch)).then_some(("Ready", palette.good)),
        ];
        badges.into_iter().flatten().for_each(|(text, color)| _ = widgets::badge(ui, text, color));
    });
    is_clicked.then(|| Intent::Profile(player.nick.clone()))
}

fn spectators(ui: &mut Ui, host: &CurrentHost, room: &RoomInfo) -> Option<Intent> {
    if room.spectator_count == 0 {
        return None;
    }
    let mut intent = None;
    widgets::section(ui, &format!("Watching · {}", room.spectator_count));
    widgets::list(ui, &room.spectators, "", |ui, nick| {
        let name = |ui: &mut Ui| {
            widgets::avatar(ui, nick, false, 32.0);
            if widgets::profile_link(ui, nick) {
                intent = Some(Intent::Profile(nick.clone()));
            }
        };
        if widgets::row(ui, name, |ui| {
            is_owner(room) && Button::icon_only(Icon::X, format!("Remove {nick}")).clicked(ui)
        }) {
            host.send(ClientMessage::Kick { seat: None, nick: Some(nick.to_string()) });
        }
    });
    intent
}

fn actions(ui: &mut Ui, host: &CurrentHost, room: &RoomInfo, manifest: &Manifest) {
    let next = NextMatch { room, manifest };
    let challenge = host.challenged.as_ref().map(|nick| format!("Waiting for {nick} to answer your challenge"));
    let state = challenge.unwrap_or_else(|| next.status(host.time()));
    if room.state == RoomState::Starting {
        widgets::keep_ticking(ui);
    }
    let text = |ui: &mut Ui| match room.current.as_ref().and_then(words::result) {
        Some(result) => widgets::two_lines(ui, state, format!("Last match: {result}")),
        None => _ = ui.label(widgets::strong(state, 14.0)),
    };
    widgets::row(ui, text, |ui| {
        next_step_button(ui, host, next, false);
        let others = room.seats.iter().any(|seat| !seat.player.bot && Some(seat.seat) != room.seat);
        if room.seat.is_some() && others && Button::new("Just watch").quiet().clicked(ui) {
            host.send(ClientMessage::WatchRoom { code: room.code });
        }
    });
}
