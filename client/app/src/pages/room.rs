//! A room before its match, or between two.

use egui::{Label, Panel, Sense, Ui, vec2};
use parlor_connection::Invitation;
use parlor_lan::Reach;
use parlor_model::{Manifest, Presence, RoomState, StartRule};
use parlor_profile::Settings;
use parlor_protocol::{ClientMessage, RoomInfo, SeatInfo};
use parlor_view::{Cover, Palette};

use super::{Intent, Page};
use crate::client::{Client, Place};
use crate::current_host::CurrentHost;
use crate::parts::bots::{bot_level, chosen_level};
use crate::parts::game_dialog::{GameDialog, Purpose};
use crate::parts::seat_buttons::{rematch_button, take_seat_button};
use crate::parts::{fields, loading};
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
            seats(ui, host, &room, &manifest, &mut client.profile.settings);
            spectators(ui, host, &room);
        }
    });
    intent
}

fn is_owner(room: &RoomInfo) -> bool {
    room.seat.is_some() && room.seat == room.owner
}

fn header(ui: &mut Ui, client: &mut Client, room: &RoomInfo, manifest: &Manifest) -> Option<Intent> {
    let (host, palette) = (client.host.as_ref()?, Palette::of(ui));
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
                if room.practice {
                    widgets::badge(ui, "Unrated", palette.warning);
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

fn seats(ui: &mut Ui, host: &CurrentHost, room: &RoomInfo, manifest: &Manifest, settings: &mut Settings) {
    let has_free_seat = room.seats.len() < manifest.max_seats.into();
    let rows = room.seats.iter().map(Some).chain(has_free_seat.then_some(None));
    widgets::list(ui, rows, "Nobody has a seat.", |ui, seat| match seat {
        Some(seat) => taken_seat(ui, host, room, manifest, seat),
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
}

fn taken_seat(ui: &mut Ui, host: &CurrentHost, room: &RoomInfo, manifest: &Manifest, seat: &SeatInfo) {
    let (palette, nick, is_own) = (Palette::of(ui), &seat.player.nick, room.seat == Some(seat.seat));
    let name = |ui: &mut Ui| {
        widgets::avatar(ui, nick, seat.player.bot, 32.0);
        ui.label(widgets::strong(nick.as_str(), 15.0));
    };
    widgets::row(ui, name, |ui| {
        if is_owner(room) && !is_own && Button::icon_only(Icon::X, format!("Remove {nick}")).clicked(ui) {
            host.send(ClientMessage::Kick { seat: Some(seat.seat), nick: None });
        }
        let level = seat.bot_level.and_then(|level| manifest.bot_levels.get(usize::from(level)));
        let badges = [
            (room.owner == Some(seat.seat)).then_some(("Owner", palette.accent)),
            is_own.then_some(("You", palette.muted)),
            level.map(|level| (level.as_str(), palette.muted)),
            (seat.player.presence == Presence::Away).then_some(("Away", palette.warning)),
            seat.wants_rematch.then_some(("Ready", palette.good)),
        ];
        badges.into_iter().flatten().for_each(|(text, color)| _ = widgets::badge(ui, text, color));
    });
}

fn spectators(ui: &mut Ui, host: &CurrentHost, room: &RoomInfo) {
    if room.spectator_count == 0 {
        return;
    }
    widgets::section(ui, &format!("Watching · {}", room.spectator_count));
    widgets::list(ui, &room.spectators, "", |ui, nick| {
        let name = |ui: &mut Ui| {
            widgets::avatar(ui, nick, false, 32.0);
            ui.label(nick.as_str());
        };
        if widgets::row(ui, name, |ui| {
            is_owner(room) && Button::icon_only(Icon::X, format!("Remove {nick}")).clicked(ui)
        }) {
            host.send(ClientMessage::Kick { seat: None, nick: Some(nick.to_string()) });
        }
    });
}

fn actions(ui: &mut Ui, host: &CurrentHost, room: &RoomInfo, manifest: &Manifest) {
    let missing = usize::from(manifest.min_seats).saturating_sub(room.seats.len());
    let has_free_seat = room.seats.len() < manifest.max_seats.into();
    let owner = room.seats.iter().find(|seat| Some(seat.seat) == room.owner).map(|seat| &seat.player.nick);
    let state = match (room.state, owner) {
        (RoomState::Starting, _) => "Starting as soon as everyone has the game…".into(),
        _ if missing > 0 => format!("Waiting for {}", words::count(missing, "more player", "more players")),
        _ if manifest.start == StartRule::WhenFull && has_free_seat => "The match starts when the room is full".into(),
        (_, Some(owner)) if !is_owner(room) => format!("Waiting for {owner} to start"),
        _ => "Ready when you are".into(),
    };
    let text = |ui: &mut Ui| match room.current.as_ref().and_then(words::result) {
        Some(result) => widgets::two_lines(ui, state, format!("Last match: {result}")),
        None => _ = ui.label(widgets::strong(state, 14.0)),
    };
    widgets::row(ui, text, |ui| {
        if room.seat.is_none() {
            return take_seat_button(ui, host, room, has_free_seat);
        }
        ui.add_enabled_ui(missing == 0 && room.state == RoomState::Waiting, |ui| {
            if !is_owner(room) {
                rematch_button(ui, host, room, "Ready");
            } else if Button::new("Start").icon(Icon::Play).primary().min_width(110.0).clicked(ui) {
                host.send(ClientMessage::Start);
            }
        });
        let others = room.seats.iter().any(|seat| !seat.player.bot && Some(seat.seat) != room.seat);
        if others && Button::new("Just watch").quiet().clicked(ui) {
            host.send(ClientMessage::WatchRoom { code: room.code });
        }
    });
}
