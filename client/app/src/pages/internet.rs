//! The Host page's ways in for friends on the internet: a tunnel, the router, and an address of one's own.

use egui::Ui;
use parlor_connection::DEFAULT_PORT;
use parlor_lan::{Forwarding, Provider, TunnelProgram, TunnelState};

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
        widgets::section(ui, "Friends on the internet");
        let intent = widgets::card(ui, |ui| self.tunnel(ui, client));
        if client.own_host.open_port().is_some() {
            widgets::card(ui, |ui| router(ui, client));
            widgets::card(ui, |ui| self.public_address(ui, client));
        }
        if let Some(address) = client.own_host.local_address().filter(|_| client.own_host.may_have_a_tunnel()) {
            widgets::hint(ui, format!("To ban someone, use parlor-host's admin commands with --server {address}"));
        }
        intent
    }

    fn tunnel(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Intent> {
        let Some((provider, state)) = client.own_host.tunnel.state() else {
            self.offer_tunnels(ui, client);
            return None;
        };
        let (title, detail, button) = match &state {
            TunnelState::Open(_) => {
                ("The tunnel is open", "Invitations use its link. It closes with Parlor.", "Close the tunnel")
            }
            TunnelState::AwaitingApproval(_) => {
                ("Funnel is not enabled on your tailnet", "Enable it at this link, and the tunnel opens.", "Cancel")
            }
            _ => ("Opening the tunnel…", "This takes a few seconds.", "Cancel"),
        };
        let closes = widgets::row(ui, |ui| widgets::two_lines(ui, title, detail), |ui| Button::new(button).clicked(ui));
        match state {
            TunnelState::AwaitingApproval(link) => {
                let copy = Button::new("Copy").icon(Icon::Copy).named("Copy Tailscale's link");
                if widgets::row(ui, |ui| _ = ui.label(&link), |ui| copy.clicked(ui)) {
                    ui.copy_text(link);
                    client.notices.tell("The link is copied. Open it in a browser");
                }
            }
            TunnelState::Open(_) if provider == Provider::Cloudflare => {
                widgets::hint(ui, "A new link can take a moment to work. The next tunnel will have another.");
            }
            _ => {}
        }
        closes.then_some(Intent::CloseTunnel)
    }

    fn offer_tunnels(&mut self, ui: &mut Ui, client: &mut Client) {
        let look = || TunnelProgram::installed(client.launch.tunnel_programs.as_deref());
        let programs = self.programs.get_or_insert_with(look);
        if programs.is_empty() {
            ui.label(widgets::strong("A tunnel gives you a link that works from anywhere", 14.0));
            widgets::hint(ui, "Install cloudflared, which needs no account, or Tailscale. Then open this page again.");
            return;
        }
        for program in programs.iter() {
            let (title, detail) = match program.provider {
                Provider::Cloudflare => ("A link from Cloudflare", "It needs no account, and is new each time."),
                Provider::Tailscale => ("A link from Tailscale Funnel", "It stays the same from day to day."),
            };
            let button =
                Button::new("Open a tunnel").named(format!("Open a tunnel with {}", program.provider.program()));
            if widgets::row(ui, |ui| widgets::two_lines(ui, title, detail), |ui| button.clicked(ui)) {
                client.own_host.tunnel.open(ui.ctx(), program.clone());
                client.own_host.forget_failure();
            }
        }
        widgets::hint(ui, "Anyone who has the link can come in. It needs no open port, and nothing of your router.");
        if let Some(cause) = client.own_host.tunnel.failure() {
            widgets::fault(ui, cause);
        }
    }

    fn public_address(&mut self, ui: &mut Ui, client: &mut Client) {
        ui.label(widgets::strong("Your public address", 14.0));
        let port = client.own_host.open_port().unwrap_or(DEFAULT_PORT);
        let lead = format!("If a name, your router or a tunnel of your own leads to port {port} here");
        widgets::hint(ui, format!("{lead}, give its address. Invitations and replays' links then use it."));
        let saved = client.profile.settings.public_address.clone().unwrap_or_default();
        let typed = self.typed_address.get_or_insert_with(|| saved.clone());
        let (is_edited, is_confirmed) = ui
            .horizontal(|ui| {
                let width = ui.available_width() - 80.0;
                let field = widgets::text_box(ui, "Public address", typed, "games.example.org", width);
                let save = Button::new("Save").named("Save the public address").min_width(72.0);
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
    if client.own_host.may_have_a_tunnel() {
        return;
    }
    let port = client.own_host.open_port().unwrap_or(DEFAULT_PORT);
    ui.separator();
    ui.label(widgets::strong("Other ways", 14.0));
    for way in [
        &format!(
            "In your router's settings, forward TCP port {port} to this computer, and give the router's public address below."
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
