//! The games of a host, and its open rooms.

use egui::{Align, Id, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use parlor_model::{RoomListing, RoomState};
use parlor_profile::Settings;
use parlor_protocol::{ClientMessage, GameInfo};
use parlor_view::{Cover, Palette};

use super::{Page, Wish};
use crate::client::Client;
use crate::library::Library;
use crate::look::{self, Button};
use crate::parts::bots::chosen_level;
use crate::parts::game_dialog::{GameDialog, Purpose};
use crate::parts::match_list;
use crate::visit::Visit;
use crate::words;

const NARROWEST_CARD: f32 = 236.0;
const GAP: f32 = 16.0;
const CARD_MARGIN: f32 = 10.0;
/// The title, two lines of summary and two rows of buttons.
const CARD_TEXT: f32 = 160.0;

pub(super) fn show(ui: &mut Ui, client: &mut Client) -> Option<Wish> {
    let in_company = client.is_in_company();
    let Client { visit, library, profile, own_host, .. } = client;
    let visit = visit.as_mut()?;
    let mut wish = None;
    look::page(ui, "lobby", 1040.0, |ui| {
        look::section(ui, if own_host.is_installing() { "Games · installing one…" } else { "Games" });
        if visit.games.is_empty() {
            look::card(ui, |ui| look::hint(ui, "This host has no games."));
        }
        let columns = ((ui.available_width() + GAP) / (NARROWEST_CARD + GAP)).clamp(1.0, 3.0).floor();
        let width = ((ui.available_width() + GAP) / columns - GAP).floor();
        for games in visit.games.clone().chunks(columns as usize) {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for game in games {
                    let mut card = Card { game, visit, settings: &profile.settings, in_company };
                    wish = card.show(ui, width, library).or(wish.take());
                }
            });
            ui.add_space(GAP - ui.spacing().item_spacing.y);
        }
        if !in_company {
            wish = friends(ui).or(wish.take());
        } else {
            rooms(ui, visit);
        }
        visit.want_matches(None, true);
        if !visit.records.matches.is_empty() {
            look::section(ui, "Your last matches");
            wish = match_list::show(ui, visit, 3, "").map(Wish::Watch).or(wish.take());
        }
    });
    wish
}

struct Card<'a> {
    game: &'a GameInfo,
    visit: &'a mut Visit,
    settings: &'a Settings,
    in_company: bool,
}

impl Card<'_> {
    fn show(&mut self, ui: &mut Ui, width: f32, library: &Library) -> Option<Wish> {
        let (palette, manifest) = (Palette::of(ui), &self.game.manifest);
        let inner = width - 2.0 * CARD_MARGIN;
        let cover = vec2(inner, (inner / Cover::ASPECT).round());
        let (rect, _) = ui.allocate_exact_size(vec2(width, cover.y + CARD_TEXT + 2.0 * CARD_MARGIN), Sense::hover());
        ui.painter().rect(rect, 12, palette.surface, look::hairline(palette), egui::StrokeKind::Inside);
        let inside = rect.shrink(CARD_MARGIN);
        let mut ui = ui.new_child(
            UiBuilder::new()
                .scope_id(Id::unique(("card", &manifest.id)))
                .max_rect(inside)
                .layout(Layout::top_down(Align::Min)),
        );
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        let (cover, _) = ui.allocate_exact_size(cover, Sense::hover());
        library.show_cover(&mut ui, cover, self.game, &self.visit.address);

        let title = |ui: &mut Ui| _ = ui.label(look::strong(&manifest.title, 17.0));
        let open = self.visit.lobby.rooms.iter().filter(|room| room.game == manifest.id && room.free_seats > 0).count();
        look::row(&mut ui, title, |ui| match open {
            0 => ui.label(RichText::new(words::seats(manifest)).small().weak()),
            open => look::badge(ui, &format!("{open} open"), palette.good),
        });
        ui.add_space(-6.0);
        let mut summary = egui::text::LayoutJob::simple(
            manifest.summary.clone(),
            egui::FontId::proportional(13.0),
            palette.muted,
            inner,
        );
        summary.wrap.max_rows = 2;
        ui.add(Label::new(ui.painter().layout_job(summary)));

        let buttons = Rect::from_min_max(inside.left_bottom() - vec2(0.0, 2.0 * look::CONTROL + 6.0), inside.max);
        ui.scope_builder(UiBuilder::new().max_rect(buttons), |ui| self.buttons(ui, inner)).inner
    }

    fn buttons(&mut self, ui: &mut Ui, width: f32) -> Option<Wish> {
        let manifest = &self.game.manifest;
        let (id, title, half) = (&manifest.id, &manifest.title, (width - ui.spacing().item_spacing.x) / 2.0);
        let instant = words::instant_play(manifest);
        let meets_others = self.in_company && manifest.max_seats > 1;
        let first_width = if instant.is_some() && meets_others { half } else { width };
        ui.horizontal(|ui| {
            let quick = Button::new("Quick match").named(format!("Quick match: {title}")).primary();
            if meets_others && quick.min_width(first_width).clicked(ui) {
                self.visit.send(ClientMessage::QuickMatch { game: id.clone() });
            }
            if let Some(text) = instant {
                let play = Button::new(text).named(format!("{text}: {title}")).min_width(first_width);
                if if meets_others { play } else { play.primary() }.clicked(ui) {
                    self.visit.play_bots(id, None, chosen_level(manifest, self.settings));
                }
            } else if !meets_others {
                ui.set_height(look::CONTROL);
                look::hint(ui, "It has no bot, so host for friends.");
            }
        });
        let mut wish = None;
        ui.horizontal(|ui| {
            for (text, purpose) in [("New room…", Purpose::NewRoom), ("How to play", Purpose::HowToPlay)] {
                let name = format!("{}: {title}", text.trim_end_matches('…'));
                if Button::new(text).named(name).quiet().min_width(half).clicked(ui) {
                    wish = Some(Wish::Open(GameDialog::new(purpose, id)));
                }
            }
        });
        wish
    }
}

fn friends(ui: &mut Ui) -> Option<Wish> {
    let text = |ui: &mut Ui| {
        look::two_lines(ui, "Play with friends", "They need nothing but Parlor: games come from the host.")
    };
    look::card(ui, |ui| {
        look::row(ui, text, |ui| {
            let host = Button::new("Host for friends").clicked(ui).then_some(Page::Host);
            Button::new("Join a friend").clicked(ui).then_some(Page::Join).or(host).map(Wish::Show)
        })
    })
}

fn rooms(ui: &mut Ui, visit: &mut Visit) {
    let (listed, count) = (visit.lobby.rooms.clone(), visit.lobby.room_count);
    look::section(
        ui,
        &if count > listed.len() { format!("Rooms · {} of {count}", listed.len()) } else { "Rooms".into() },
    );
    let empty = "No rooms yet. Quick match makes one that others can join.";
    look::list(ui, &listed, empty, |ui, listing| {
        // The focus and a click stay with their room when the list changes.
        ui.scope_builder(UiBuilder::new().scope_id(Id::unique(listing.code)), |ui| room(ui, listing, visit));
    });
}

fn room(ui: &mut Ui, listing: &RoomListing, visit: &mut Visit) {
    let (palette, code) = (Palette::of(ui), listing.code);
    let title = format!("{}{}", visit.title(&listing.game), if listing.standard { "" } else { " · custom options" });
    let text = |ui: &mut Ui| look::two_lines(ui, title, words::names(&listing.players));
    look::row(ui, text, |ui| {
        if listing.free_seats > 0 && Button::new("Join").named(format!("Join room {code}")).primary().clicked(ui) {
            visit.join(code);
        }
        if Button::new("Watch").named(format!("Watch room {code}")).clicked(ui) {
            visit.send(ClientMessage::WatchRoom { code });
        }
        match (listing.state, listing.free_seats) {
            (RoomState::Playing | RoomState::Starting, _) => look::badge(ui, "Playing", palette.accent),
            (RoomState::Waiting, 0) => look::badge(ui, "Full", palette.muted),
            (RoomState::Waiting, free) => {
                look::badge(ui, &words::count(free.into(), "free seat", "free seats"), palette.good)
            }
        };
    });
}
