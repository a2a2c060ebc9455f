//! Opening the embedded host to friends.

use std::path::PathBuf;

use egui::Ui;
use parlor_connection::{DEFAULT_PORT, Invitation};
use parlor_lan::Reach;
use parlor_protocol::Password;
use parlor_view::Palette;
use parlor_words::say;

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
            widgets::section(ui, say!("hosting-for-friends"));
            if client.own_host.is_shared() {
                intent = widgets::card(ui, |ui| hosting(ui, client)).or(intent.take());
                widgets::section(ui, say!("hosting-addresses"));
                addresses(ui, client);
            }
            if client.own_host.open_port().is_none() {
                widgets::card(ui, |ui| self.offer(ui, client));
            }
            widgets::section(ui, say!("password-title"));
            widgets::card(ui, |ui| self.password(ui, client));
            intent = self.internet.show(ui, client).or(intent.take());
            widgets::section(ui, say!("install-title"));
            widgets::card(ui, |ui| self.more_games(ui, client));
        });
        intent
    }

    fn offer(&mut self, ui: &mut Ui, client: &mut Client) {
        ui.label(say!("hosting-help"));
        let is_paused = client.network_guard.is_paused();
        if is_paused {
            widgets::hint(ui, say!("hosting-paused"));
        }
        let settings = &client.profile.settings;
        let is_starting = settings.hosting && !is_paused && client.own_host.failure_to_share().is_none();
        let typed = self.typed_port.get_or_insert_with(|| settings.port.unwrap_or(DEFAULT_PORT).to_string());
        let port = typed.trim().parse::<u16>().ok().filter(|&port| port != 0);
        ui.horizontal(|ui| {
            let text = match (is_starting, client.own_host.is_shared()) {
                (true, _) => say!("hosting-starting"),
                (false, true) => say!("hosting-also"),
                (false, false) => say!("hosting-start"),
            };
            if ui.add_enabled(port.is_some() && !is_starting, Button::new(text).primary().min_width(140.0)).clicked() {
                client.start_hosting(port);
            }
            if let Some(listen) = client.launch.listen {
                ui.weak(say!("hosting-on-address", address = listen));
            } else {
                ui.weak(say!("hosting-on-port"));
                widgets::text_box(ui, say!("hosting-port"), typed, "", 76.0);
            }
            if is_paused && Button::new(say!("hosting-stop")).clicked(ui) {
                client.profile.settings.hosting = false;
                client.profile.settings.upnp = false;
            }
        });
        if port.is_none() {
            widgets::fault(ui, say!("address-port"));
        } else if let Some(cause) = client.own_host.failure_to_share() {
            widgets::fault(ui, cause);
        }
    }

    fn password(&mut self, ui: &mut Ui, client: &mut Client) {
        let is_closed = client.own_host.password().is_some();
        ui.label(if is_closed { say!("password-needed") } else { say!("password-none") });
        let (typed, saved) = (&mut self.typed_password, &mut client.profile.settings.host_password);
        let is_too_long = typed.trim().chars().count() > Password::MOST_CHARS;
        ui.horizontal(|ui| {
            let field = widgets::password_box(ui, say!("password-new"), typed, say!("password-new"), 220.0);
            let is_fit = !typed.trim().is_empty() && !is_too_long;
            let button = Button::new(if is_closed { say!("password-change") } else { say!("password-set") });
            if (ui.add_enabled(is_fit, button).clicked() || widgets::entered(&field)) && is_fit {
                *saved = Some(Password(std::mem::take(typed).trim().into()));
                client.notices.tell(say!("password-is-set"));
                ui.request_repaint();
            }
            if is_closed && Button::new(say!("password-remove")).named(say!("password-remove-name")).clicked(ui) {
                *saved = None;
                ui.request_repaint();
            }
        });
        if is_too_long {
            widgets::fault(ui, say!("password-too-long", count = Password::MOST_CHARS));
        }
    }

    fn more_games(&mut self, ui: &mut Ui, client: &Client) {
        let title = if client.own_host.is_installing() { say!("install-waiting") } else { say!("install-drop") };
        let text = |ui: &mut Ui| widgets::two_lines(ui, title, say!("install-help"));
        if widgets::row(ui, text, |ui| Button::new(say!("install-choose")).clicked(ui)) {
            self.picking = Some(file_picker::pick(ui, say!("install-file"), "wasm"));
        }
    }
}

fn hosting(ui: &mut Ui, client: &mut Client) -> Option<Intent> {
    let detail = match &client.guests()[..] {
        [] => say!("hosting-no-guests").into(),
        guests => say!("hosting-guests", names = words::names(guests)),
    };
    let intent = widgets::row(
        ui,
        |ui| _ = ui.label(widgets::strong(say!("hosting-on"), 14.0)),
        |ui| {
            if Button::new(say!("hosting-go-play")).primary().clicked(ui) {
                client.go(Place::OwnHost, None);
                return Some(Intent::Show(Page::Play));
            }
            Button::new(say!("hosting-stop")).clicked(ui).then_some(Intent::StopHosting)
        },
    );
    widgets::hint(ui, detail);
    intent
}

fn addresses(ui: &mut Ui, client: &mut Client) {
    let palette = Palette::of(ui);
    widgets::list(ui, client.own_host.ways_in(), say!("hosting-no-network"), |ui, way| {
        let WayIn { address, reach } = way;
        let link = Invitation { address, room: None, key: None }.to_string();
        widgets::row(
            ui,
            |ui| _ = ui.label(widgets::strong(&link, 15.0)),
            |ui| {
                if Button::new(say!("button-copy")).icon(Icon::Copy).named(say!("hosting-copy", link)).clicked(ui) {
                    ui.copy_text(link.clone());
                    client.notices.tell(say!("hosting-address-copied"));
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
