//! The Host page's ways in for friends on the internet: a tunnel, the router, and an address of one's own.

use egui::Ui;
use parlor_connection::DEFAULT_PORT;
use parlor_lan::{Forwarding, Provider, TunnelProgram, TunnelState};
use parlor_words::say;

use super::Intent;
use crate::client::Client;
use crate::widgets::{self, Button, Icon};

#[derive(Default)]
pub(super) struct Internet {
    /// They are looked for each time that the page is opened.
    programs: Option<Vec<TunnelProgram>>,
    typed_address: Option<String>,
    complaint: Option<String>,
}

impl Internet {
    pub(super) fn show(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Intent> {
        widgets::section(ui, say!("internet"));
        let intent = widgets::card(ui, |ui| self.tunnel(ui, client));
        if client.own_host.open_port().is_some() {
            widgets::card(ui, |ui| router(ui, client));
            widgets::card(ui, |ui| self.public_address(ui, client));
        }
        if let Some(address) = client.own_host.local_address().filter(|_| client.own_host.may_have_a_tunnel()) {
            widgets::hint(ui, say!("hosting-ban-help", address));
        }
        intent
    }

    fn tunnel(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Intent> {
        let Some((provider, state)) = client.own_host.tunnel.state() else {
            self.offer_tunnels(ui, client);
            return None;
        };
        let (title, detail, button) = match &state {
            TunnelState::Open(_) => (say!("tunnel-is-open"), say!("tunnel-is-open-help"), say!("tunnel-close")),
            TunnelState::AwaitingApproval(_) => {
                (say!("tunnel-funnel-off"), say!("tunnel-funnel-off-help"), say!("button-cancel"))
            }
            _ => (say!("tunnel-opening"), say!("internet-few-seconds"), say!("button-cancel")),
        };
        let closes = widgets::row(ui, |ui| widgets::two_lines(ui, title, detail), |ui| Button::new(button).clicked(ui));
        match state {
            TunnelState::AwaitingApproval(link) => {
                let copy = Button::new(say!("button-copy")).icon(Icon::Copy).named(say!("tunnel-funnel-copy"));
                if widgets::row(ui, |ui| _ = ui.label(&link), |ui| copy.clicked(ui)) {
                    ui.copy_text(link);
                    client.notices.tell(say!("tunnel-funnel-copied"));
                }
            }
            TunnelState::Open(_) if provider == Provider::Cloudflare => {
                widgets::hint(ui, say!("tunnel-new-link"));
            }
            _ => {}
        }
        closes.then_some(Intent::CloseTunnel)
    }

    fn offer_tunnels(&mut self, ui: &mut Ui, client: &mut Client) {
        let look = || TunnelProgram::installed(client.launch.tunnel_programs.as_deref());
        let programs = self.programs.get_or_insert_with(look);
        if programs.is_empty() {
            ui.label(widgets::strong(say!("tunnel-install"), 14.0));
            widgets::hint(ui, say!("tunnel-install-help"));
            return;
        }
        for program in programs.iter() {
            let (title, detail) = match program.provider {
                Provider::Cloudflare => (say!("tunnel-cloudflare"), say!("tunnel-cloudflare-help")),
                Provider::Tailscale => (say!("tunnel-tailscale"), say!("tunnel-tailscale-help")),
            };
            let button =
                Button::new(say!("tunnel-open")).named(say!("tunnel-open-with", program = program.provider.program()));
            if widgets::row(ui, |ui| widgets::two_lines(ui, title, detail), |ui| button.clicked(ui)) {
                client.own_host.tunnel.open(ui.ctx(), program.clone());
                client.own_host.forget_failure();
            }
        }
        widgets::hint(ui, say!("tunnel-help"));
        if let Some(cause) = client.own_host.tunnel.failure() {
            widgets::fault(ui, cause);
        }
    }

    fn public_address(&mut self, ui: &mut Ui, client: &mut Client) {
        ui.label(widgets::strong(say!("internet-address-title"), 14.0));
        let port = client.own_host.open_port().unwrap_or(DEFAULT_PORT);
        widgets::hint(ui, say!("internet-address-help", port));
        let saved = client.profile.settings.public_address.clone().unwrap_or_default();
        let typed = self.typed_address.get_or_insert_with(|| saved.clone());
        let (is_edited, is_confirmed) = ui
            .horizontal(|ui| {
                let width = ui.available_width() - 80.0;
                let field = widgets::text_box(ui, say!("internet-address"), typed, "games.example.org", width);
                let save = Button::new(say!("button-save")).named(say!("internet-address-save")).min_width(72.0);
                (field.changed(), ui.add_enabled(typed.trim() != saved, save).clicked() || widgets::entered(&field))
            })
            .inner;
        if is_edited {
            self.complaint = None;
        }
        if is_confirmed {
            self.complaint = client.profile.settings.set_public_address(typed).err().map(|error| error.to_string());
        }
        let in_the_file = client.profile.settings.public_address(port).and_then(Result::err);
        if let Some(complaint) = self.complaint.clone().or(in_the_file.map(|error| error.to_string())) {
            widgets::fault(ui, complaint);
        }
    }
}

fn router(ui: &mut Ui, client: &mut Client) {
    let forwarding = client.own_host.forwarding();
    let (title, detail, button) = match &forwarding {
        _ if client.launch.no_upnp => (say!("router-forbidden"), say!("router-forbidden-help"), None),
        Some(Forwarding::Asking) => (say!("router-asking"), say!("internet-few-seconds"), None),
        Some(Forwarding::Open(_)) => {
            (say!("router-open"), say!("router-open-help"), Some((say!("router-close"), false)))
        }
        None | Some(Forwarding::Failed(_)) => {
            (say!("router-closed"), say!("router-closed-help"), Some((say!("router-ask"), true)))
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
    if client.own_host.may_have_a_tunnel() {
        return;
    }
    let port = client.own_host.open_port().unwrap_or(DEFAULT_PORT);
    ui.separator();
    ui.label(widgets::strong(say!("internet-other-ways"), 14.0));
    for way in [&say!("internet-way-forward", port), say!("internet-way-network"), say!("internet-way-server")] {
        ui.horizontal_top(|ui| {
            widgets::hint(ui, "•");
            widgets::hint(ui, way);
        });
    }
}
