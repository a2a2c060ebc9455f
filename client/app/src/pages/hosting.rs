//! Opening the embedded host to friends.

use std::path::PathBuf;

use egui::Ui;
use parlor_connection::{DEFAULT_PORT, Invitation};
use parlor_lan::Reach;
use parlor_protocol::Password;
use parlor_view::Palette;

use super::internet::Internet;
use super::{Intent, Page};
use crate::client::{Client, Place};
use crate::own_host::WayIn;
use crate::parts::file_picker;
use crate::task::Task;
use crate::widgets::{self, Button, Icon};
use crate::words;

#[derive(Default)]
pub(super) struct Hosting {
    typed_port: Option<String>,
    typed_password: String,
    internet: Internet,
    picking: Option<Task<Option<PathBuf>>>,
}

impl Hosting {
    pub(super) fn show(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Intent> {
        let mut intent = file_picker::picked(&mut self.picking, &mut client.notices).map(Intent::OpenFile);
        widgets::page(ui, "hosting", 680.0, |ui| {
            widgets::section(ui, "Host for friends");
            if client.own_host.is_shared() {
                intent = widgets::card(ui, |ui| hosting(ui, client)).or(intent.take());
                widgets::section(ui, "Addresses to give out");
                addresses(ui, client);
            }
            if client.own_host.open_port().is_none() {
                widgets::card(ui, |ui| self.offer(ui, client));
            }
            widgets::section(ui, "Who can come in");
            widgets::card(ui, |ui| self.password(ui, client));
            intent = self.internet.show(ui, client).or(intent.take());
            widgets::section(ui, "More games");
            widgets::card(ui, |ui| self.more_games(ui, client));
        });
        intent
    }

    fn offer(&mut self, ui: &mut Ui, client: &mut Client) {
        ui.label("Friends on your network connect to this computer. They need only a browser.");
        let is_paused = client.network_guard.is_paused();
        if is_paused {
            widgets::hint(
                ui,
                "Hosting is paused on this network. It goes on by itself on the one where you started it.",
            );
        }
        let settings = &client.profile.settings;
        let is_starting = settings.hosting && !is_paused && client.own_host.failure_to_share().is_none();
        let typed = self.typed_port.get_or_insert_with(|| settings.port.unwrap_or(DEFAULT_PORT).to_string());
        let port = typed.trim().parse::<u16>().ok().filter(|&port| port != 0);
        ui.horizontal(|ui| {
            let text = match (is_starting, client.own_host.is_shared()) {
                (true, _) => "Starting…",
                (false, true) => "Host here too",
                (false, false) => "Start hosting",
            };
            if ui.add_enabled(port.is_some() && !is_starting, Button::new(text).primary().min_width(140.0)).clicked() {
                client.start_hosting(port);
            }
            if let Some(listen) = client.launch.listen {
                ui.weak(format!("on {listen}"));
            } else {
                ui.weak("on port");
                widgets::text_box(ui, "Port", typed, "", 76.0);
            }
            if is_paused && Button::new("Stop hosting").clicked(ui) {
                client.profile.settings.hosting = false;
                client.profile.settings.upnp = false;
            }
        });
        if port.is_none() {
            widgets::fault(ui, "the port must be a number from 1 to 65535");
        } else if let Some(cause) = client.own_host.failure_to_share() {
            widgets::fault(ui, cause);
        }
    }

    fn password(&mut self, ui: &mut Ui, client: &mut Client) {
        let is_closed = client.own_host.password().is_some();
        ui.label(if is_closed {
            "Newcomers need the password, once on each device. Whoever has been in before stays welcome."
        } else {
            "Anyone who can reach the host can come in. A private room also takes its code."
        });
        let (typed, saved) = (&mut self.typed_password, &mut client.profile.settings.host_password);
        let is_too_long = typed.trim().chars().count() > Password::MOST_CHARS;
        ui.horizontal(|ui| {
            let field = widgets::password_box(ui, "New password", typed, "New password", 220.0);
            let is_fit = !typed.trim().is_empty() && !is_too_long;
            let button = Button::new(if is_closed { "Change the password" } else { "Set a password" });
            if (ui.add_enabled(is_fit, button).clicked() || widgets::entered(&field)) && is_fit {
                *saved = Some(Password(std::mem::take(typed).trim().into()));
                client.notices.tell("The password is set");
                ui.request_repaint();
            }
            if is_closed && Button::new("Remove it").named("Remove the password").clicked(ui) {
                *saved = None;
                ui.request_repaint();
            }
        });
        if is_too_long {
            widgets::fault(ui, format!("a password can have at most {} characters", Password::MOST_CHARS));
        }
    }

    fn more_games(&mut self, ui: &mut Ui, client: &Client) {
        let title = if client.own_host.is_installing() { "Installing…" } else { "Drop a .wasm file on this window" };
        let text =
            |ui: &mut Ui| widgets::two_lines(ui, title, "Games run in a sandbox, away from your files and network.");
        if widgets::row(ui, text, |ui| Button::new("Choose a file…").clicked(ui)) {
            self.picking = Some(file_picker::pick(ui, "Parlor game", "wasm"));
        }
    }
}

fn hosting(ui: &mut Ui, client: &mut Client) -> Option<Intent> {
    let detail = match &client.guests()[..] {
        [] => "Make a room and send its invitation, or give out an address.".into(),
        guests => format!("In your rooms: {}", words::names(guests)),
    };
    widgets::row(
        ui,
        |ui| widgets::two_lines(ui, "You are hosting", detail),
        |ui| {
            if Button::new("Go and play").primary().clicked(ui) {
                client.go(Place::OwnHost, None);
                return Some(Intent::Show(Page::Play));
            }
            Button::new("Stop hosting").clicked(ui).then_some(Intent::StopHosting)
        },
    )
}

fn addresses(ui: &mut Ui, client: &mut Client) {
    let palette = Palette::of(ui);
    widgets::list(ui, client.own_host.ways_in(), "This computer is not on any network.", |ui, way| {
        let WayIn { address, reach } = way;
        let link = Invitation { address, room: None, key: None }.to_string();
        widgets::row(
            ui,
            |ui| _ = ui.label(widgets::strong(&link, 15.0)),
            |ui| {
                if Button::new("Copy").icon(Icon::Copy).named(format!("Copy {link}")).clicked(ui) {
                    ui.copy_text(link.clone());
                    client.notices.tell("The address is copied. It opens in any browser");
                }
                let color = match reach {
                    Reach::Internet => palette.good,
                    Reach::ThisNetwork => palette.accent,
                    Reach::ThisComputer => palette.muted,
                };
                widgets::badge(ui, reach.description(), color);
            },
        );
    });
}
