//! Opening the embedded host to friends.

use std::path::PathBuf;

use egui::Ui;
use parlor_connection::DEFAULT_PORT;
use parlor_lan::{Forwarding, Reach};
use parlor_view::Palette;

use super::{Intent, Page};
use crate::client::{Client, Place};
use crate::parts::file_picker;
use crate::task::Task;
use crate::widgets::{self, Button, Icon};
use crate::words;

#[derive(Default)]
pub(super) struct Hosting {
    typed_port: Option<String>,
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
                widgets::section(ui, "Friends on the internet");
                widgets::card(ui, |ui| internet(ui, client));
            } else {
                widgets::card(ui, |ui| self.offer(ui, client));
            }
            widgets::section(ui, "More games");
            widgets::card(ui, |ui| self.more_games(ui, client));
        });
        intent
    }

    fn offer(&mut self, ui: &mut Ui, client: &mut Client) {
        ui.label("Friends connect to this computer, and get the games from you.");
        widgets::hint(ui, "Anyone who can reach the port can come in. A private room also takes its code.");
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
            let text = if is_starting { "Starting…" } else { "Start hosting" };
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
    widgets::list(ui, client.own_host.addresses(), "This computer is not on any network.", |ui, address| {
        let reach = Reach::of(address.ip());
        widgets::row(
            ui,
            |ui| _ = ui.label(widgets::strong(address.to_string(), 15.0)),
            |ui| {
                if Button::new("Copy").icon(Icon::Copy).named(format!("Copy {address}")).clicked(ui) {
                    ui.copy_text(address.to_string());
                    client.notices.tell("The address is copied");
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

fn internet(ui: &mut Ui, client: &mut Client) {
    let forwarding = client.own_host.forwarding();
    let (title, detail, button) = match &forwarding {
        _ if client.launch.no_upnp => ("Parlor does not ask your router", "It was started with --no-upnp.", None),
        Some(Forwarding::Asking) => ("Asking your router…", "This takes a few seconds.", None),
        Some(Forwarding::Open(_)) => {
            ("Your router lets friends in", "The port closes when you stop hosting.", Some(("Close the port", false)))
        }
        None | Some(Forwarding::Failed(_)) => {
            ("Your router has to let them in", "Many routers do so when asked (UPnP).", Some(("Ask the router", true)))
        }
    };
    let clicked = widgets::row(
        ui,
        |ui| widgets::two_lines(ui, title, detail),
        |ui| button.filter(|(text, _)| Button::new(*text).clicked(ui)),
    );
    if let Some((_, on)) = clicked {
        client.own_host.set_forwarding(false);
        client.profile.settings.upnp = on;
    }
    match forwarding {
        Some(Forwarding::Failed(error)) => _ = widgets::fault(ui, error),
        _ if client.launch.no_upnp => {}
        _ => return,
    }
    let port = client.own_host.addresses().first().map_or(DEFAULT_PORT, |address| address.port());
    ui.separator();
    ui.label(widgets::strong("Other ways", 14.0));
    for way in [
        &format!(
            "In your router's settings, forward TCP port {port} to this computer, and give out the router's public address."
        ),
        "Share a private network, such as Tailscale or ZeroTier. Its address then appears above.",
        "Let a friend host, or run parlor-host on a rented server.",
    ] {
        ui.horizontal_top(|ui| {
            widgets::hint(ui, "•");
            widgets::hint(ui, way);
        });
    }
}
