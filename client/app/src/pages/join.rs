//! Going to someone else's host: by invitation, from the local network, or as before.

use egui::Ui;
use parlor_client_core::DeviceLink;
use parlor_client_core::replay::ReplayLink;
use parlor_connection::{Address, AddressError, Invitation};
use parlor_lan::{DiscoveryError, Nearby};
use parlor_model::RoomCode;
use parlor_view::Palette;
use parlor_words::say;

use super::{Intent, Page};
use crate::client::{Client, Place};
use crate::parts::sign_in;
use crate::replay::Source;
use crate::widgets::{self, Button, Icon};

#[derive(Default)]
pub(crate) struct Join {
    typed: String,
    error: Option<AddressError>,
    was_shown: bool,
    /// What has just been entered, if it is the link of a replay.
    replay: Option<ReplayLink>,
    invitation: Option<Invitation>,
    /// Only while this page is open, so that nothing else makes the firewall ask.
    nearby: Option<Result<Nearby, DiscoveryError>>,
}

impl Join {
    pub(crate) fn reject(&mut self, typed: String, error: AddressError) {
        (self.typed, self.error) = (typed, Some(error));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Intent> {
        let mut chosen = None;
        widgets::page(ui, "join", 680.0, |ui| {
            widgets::section(ui, say!("join-title"));
            chosen = widgets::card(ui, |ui| self.address_box(ui, client));
            widgets::section(ui, say!("join-nearby"));
            chosen = self.nearby(ui, client).or(chosen.take());
            widgets::section(ui, say!("join-places"));
            chosen = places(ui, client).map(|place| (place, None)).or(chosen.take());
        });
        if let Some(link) = self.replay.take() {
            return Some(Intent::Watch(Source::Link(link)));
        }
        match self.invitation.take() {
            Some(invitation) => client.accept(invitation),
            None => chosen.map(|(place, room)| client.go(place, room))?,
        }
        Some(Intent::Show(Page::Play))
    }

    fn address_box(&mut self, ui: &mut Ui, client: &mut Client) -> Option<(Place, Option<RoomCode>)> {
        let mut submitted = false;
        ui.horizontal(|ui| {
            let hint = say!("join-address-hint");
            let text = widgets::text_box(ui, say!("join-address"), &mut self.typed, hint, ui.available_width() - 104.0);
            submitted =
                widgets::entered(&text) | Button::new(say!("join-connect")).primary().min_width(96.0).clicked(ui);
            if !std::mem::replace(&mut self.was_shown, true) || submitted {
                text.request_focus();
            }
            self.error.take_if(|_| text.changed());
        });
        match &self.error {
            Some(error) => widgets::fault(ui, error),
            None if client.is_in_company() => widgets::hint(ui, say!("join-code-help")),
            None => widgets::hint(ui, say!("join-example")),
        };
        if !submitted {
            return None;
        }
        if DeviceLink::parse(&self.typed).is_some() {
            sign_in::open_link(client, std::mem::take(&mut self.typed));
            return None;
        }
        self.replay = ReplayLink::parse(&self.typed);
        if self.replay.is_some() {
            return None;
        }
        // A short name such as "laptop" has the shape of a code. With its port it is read as an address.
        let code = self.typed.parse::<RoomCode>().ok().filter(|_| client.is_in_company());
        let invitation = self.typed.parse::<Invitation>();
        self.error = invitation.clone().err();
        self.invitation = invitation.ok().filter(|_| code.is_none());
        code.map(|code| (client.place.clone(), Some(code)))
    }

    fn nearby(&mut self, ui: &mut Ui, client: &Client) -> Option<(Place, Option<RoomCode>)> {
        let context = client.context.clone();
        let watch = || Nearby::watch(move || context.request_repaint());
        let (hosts, empty) = match client.discovers().then(|| &*self.nearby.get_or_insert_with(watch)) {
            None => (Vec::new(), say!("join-nearby-off").into()),
            Some(Ok(nearby)) => (nearby.hosts(), say!("join-nearby-none").into()),
            Some(Err(error)) => (Vec::new(), crate::words::sentence(error)),
        };
        let mut chosen = None;
        let others = hosts.into_iter().filter(|host| !client.own_host.is_at(&host.address.into()));
        widgets::list(ui, others, &empty, |ui, host| {
            let text = |ui: &mut Ui| widgets::two_lines(ui, &host.name, host.address.to_string());
            if widgets::row(ui, text, |ui| {
                Button::new(say!("lobby-join")).named(say!("join-host", host = host.name)).primary().clicked(ui)
            }) {
                chosen = Some((Place::Remote(host.address.into()), None));
            }
        });
        chosen
    }
}

fn places(ui: &mut Ui, client: &mut Client) -> Option<Place> {
    let is_inside = client.host.as_ref().is_some_and(|host| host.is_inside());
    let recent = client.profile.settings.recent_hosts.iter().filter_map(|address| address.parse::<Address>().ok());
    let places: Vec<Place> = [Place::OwnHost].into_iter().chain(recent.map(Place::Remote)).collect();
    let mut chosen = None;
    widgets::list(ui, places, "", |ui, place| {
        let (name, detail) = match &place {
            Place::OwnHost => (say!("join-this-computer").into(), say!("join-this-computer-help")),
            Place::Remote(address) => (address.to_string(), say!("join-played-here")),
        };
        widgets::row(
            ui,
            |ui| widgets::two_lines(ui, &name, detail),
            |ui| {
                if place == client.place && is_inside {
                    widgets::badge(ui, say!("join-here"), Palette::of(ui).good);
                } else if Button::new(say!("join-go")).named(say!("join-go-to", place = name)).clicked(ui) {
                    chosen = Some(place.clone());
                } else if place != Place::OwnHost
                    && Button::icon_only(Icon::X, say!("join-forget", place = name)).clicked(ui)
                {
                    client.profile.settings.recent_hosts.retain(|recent| *recent != name);
                }
            },
        );
    });
    chosen
}
