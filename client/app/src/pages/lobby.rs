//! The games of a host, and its open rooms.

use egui::{Align, Id, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use parlor_client_core::words::Message;
use parlor_client_core::{BotMatchChoice, GameForm, badges};
use parlor_model::RoomListing;
use parlor_profile::Settings;
use parlor_protocol::{ClientMessage, GameInfo};
use parlor_view::{Cover, Palette};
use parlor_words::say;

use super::{Intent, Page};
use crate::client::Client;
use crate::current_host::CurrentHost;
use crate::modules::Modules;
use crate::parts::game_dialog::{GameDialog, Purpose};
use crate::parts::match_list;
use crate::widgets::{self, Button, Icon};
use crate::words;

const NARROWEST_CARD: f32 = 236.0;
const GAP: f32 = 16.0;
const CARD_MARGIN: f32 = 10.0;
/// The title, two lines of summary and two rows of buttons.
const CARD_TEXT: f32 = 160.0;
const BUTTON_ROW: f32 = widgets::CONTROL + 6.0;

pub(super) fn show(ui: &mut Ui, client: &mut Client) -> Option<Intent> {
    let in_company = client.is_in_company();
    let Client { host, modules, profile, own_host, .. } = client;
    let host = host.as_mut()?;
    let mut intent = None;
    widgets::page(ui, "lobby", 1040.0, |ui| {
        if let Some(message) = &host.message {
            widgets::card(ui, |ui| ui.add(Label::new(message).wrap()));
        }
        widgets::section(
            ui,
            if own_host.is_installing() { say!("lobby-games-installing") } else { say!("lobby-games") },
        );
        if host.games.is_empty() {
            widgets::card(ui, |ui| widgets::hint(ui, say!("lobby-no-games")));
        }
        let columns = ((ui.available_width() + GAP) / (NARROWEST_CARD + GAP)).clamp(1.0, 3.0).floor();
        let width = ((ui.available_width() + GAP) / columns - GAP).floor();
        for games in host.games.clone().chunks(columns as usize) {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for game in games {
                    let mut card = Card { game, host, settings: &profile.settings, in_company };
                    intent = card.show(ui, width, modules).or(intent.take());
                }
            });
            ui.add_space(GAP - ui.spacing().item_spacing.y);
        }
        if !in_company {
            intent = friends(ui).or(intent.take());
        } else {
            rooms(ui, host);
        }
        host.want_matches(None, true);
        if !host.records.matches.is_empty() {
            widgets::section(ui, say!("lobby-last-matches"));
            intent = match_list::show(ui, host, 3, "").map(Intent::Watch).or(intent.take());
        }
    });
    intent
}

struct Card<'a> {
    game: &'a GameInfo,
    host: &'a mut CurrentHost,
    settings: &'a Settings,
    in_company: bool,
}

impl Card<'_> {
    fn show(&mut self, ui: &mut Ui, width: f32, modules: &Modules) -> Option<Intent> {
        let palette = Palette::of(ui);
        let manifest = &self.game.manifest;
        let inner = width - 2.0 * CARD_MARGIN;
        let cover = vec2(inner, (inner / Cover::ASPECT).round());
        let quick_match_row = if self.in_company { BUTTON_ROW } else { 0.0 };
        let height = cover.y + CARD_TEXT + quick_match_row + 2.0 * CARD_MARGIN;
        let (rect, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
        ui.painter().rect(rect, 12, palette.surface, widgets::hairline(palette), egui::StrokeKind::Inside);
        let inside = rect.shrink(CARD_MARGIN);
        let mut ui = ui.new_child(
            UiBuilder::new()
                .scope_id(Id::unique(("card", &manifest.id)))
                .max_rect(inside)
                .layout(Layout::top_down(Align::Min)),
        );
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        let (cover, _) = ui.allocate_exact_size(cover, Sense::hover());
        modules.show_cover(&mut ui, cover, self.game, &self.host.origin());

        let title = |ui: &mut Ui| _ = ui.label(widgets::strong(&manifest.title, 17.0));
        let open = self.host.open_rooms(&manifest.id);
        widgets::row(&mut ui, title, |ui| match open {
            0 => ui.label(RichText::new(words::seats(manifest)).small().weak()),
            open => widgets::badge(ui, &say!("game-open-rooms", count = open), palette.good),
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

        let top = inside.bottom() - widgets::CONTROL - BUTTON_ROW - quick_match_row;
        let buttons = Rect::from_min_max(egui::pos2(inside.left(), top), inside.max);
        ui.scope_builder(UiBuilder::new().max_rect(buttons), |ui| self.buttons(ui, inner)).inner
    }

    fn buttons(&mut self, ui: &mut Ui, width: f32) -> Option<Intent> {
        let manifest = &self.game.manifest;
        let id = &manifest.id;
        let title = &manifest.title;
        let half = (width - ui.spacing().item_spacing.x) / 2.0;
        let meets_others = self.in_company && manifest.max_seats > 1;
        let quick = Button::new(say!("game-quick-match"))
            .named(format!("{}: {title}", say!("game-quick-match")))
            .primary()
            .min_width(width);
        if self.in_company && ui.add_enabled(meets_others, quick).clicked() {
            self.host.send(ClientMessage::QuickMatch { game: id.clone() });
        }
        let mut intent = ui.horizontal(|ui| self.instant_play(ui, width, meets_others)).inner;
        ui.horizontal(|ui| {
            let room = (say!("game-new-room-dialog"), say!("game-new-room-name", game = title), Purpose::NewRoom);
            let help = (say!("game-how-to-play"), say!("game-how-to-play-name", game = title), Purpose::HowToPlay);
            for (text, name, purpose) in [room, help] {
                if Button::new(text).named(name).quiet().min_width(half).clicked(ui) {
                    intent = Some(Intent::Open(GameDialog::new(purpose, id)));
                }
            }
        });
        intent
    }

    /// Starts a match as it was last chosen, with a way to choose again beside it.
    fn instant_play(&mut self, ui: &mut Ui, width: f32, meets_others: bool) -> Option<Intent> {
        let manifest = &self.game.manifest;
        if !BotMatchChoice::is_possible(manifest) {
            ui.set_height(widgets::CONTROL);
            widgets::hint(ui, if meets_others { say!("game-no-bot") } else { say!("game-no-bot-so-host") });
            return None;
        }
        let choice = BotMatchChoice::remembered(manifest, self.settings);
        let text = choice.label();
        let summary = choice.summary(manifest);
        let summary_width = summary.as_ref().map_or(0.0, |_| (width * 0.42).max(118.0).floor());
        let play_width = width - summary.as_ref().map_or(0.0, |_| summary_width + ui.spacing().item_spacing.x);
        let play = Button::new(text).named(format!("{text}: {}", manifest.title)).min_width(play_width);
        if if meets_others { play } else { play.primary() }.clicked(ui) {
            self.host.play_bots(choice.clone());
        }
        let name = say!("game-level-and-rules-name", game = manifest.title);
        let choose = Button::new(summary?).icon(Icon::SlidersHorizontal).named(name).min_width(summary_width);
        let is_clicked = ui.add(choose).on_hover_text(say!("game-choose-level")).clicked();
        is_clicked.then(|| Intent::Open(GameForm::play_bots(choice).into()))
    }
}

fn friends(ui: &mut Ui) -> Option<Intent> {
    let text = |ui: &mut Ui| widgets::two_lines(ui, say!("lobby-friends"), say!("lobby-friends-help"));
    widgets::card(ui, |ui| {
        widgets::row(ui, text, |ui| {
            let host = Button::new(say!("hosting-for-friends")).clicked(ui).then_some(Page::Host);
            Button::new(say!("lobby-join-friend")).clicked(ui).then_some(Page::Join).or(host).map(Intent::Show)
        })
    })
}

fn rooms(ui: &mut Ui, host: &mut CurrentHost) {
    let listed = host.lobby.rooms.clone();
    let count = host.lobby.room_count;
    widgets::section(
        ui,
        &if count > listed.len() {
            say!("lobby-rooms-of", shown = listed.len(), all = count)
        } else {
            say!("lobby-rooms").into()
        },
    );
    let empty = say!("lobby-no-rooms-quick-match");
    widgets::list(ui, &listed, empty, |ui, listing| {
        // The focus and a click stay with their room when the list changes.
        ui.scope_builder(UiBuilder::new().scope_id(Id::unique(listing.code)), |ui| room(ui, listing, host));
    });
}

fn room(ui: &mut Ui, listing: &RoomListing, host: &mut CurrentHost) {
    let code = listing.code;
    let Message { title, detail } = host.describe_listing(listing);
    let text = |ui: &mut Ui| widgets::two_lines(ui, title, detail);
    widgets::row(ui, text, |ui| {
        // Watching would give up one's own seat.
        let is_own = host.my_matches.has(code);
        let (text, name) = if is_own {
            (say!("lobby-open"), say!("lobby-open-room", code))
        } else {
            (say!("lobby-join"), say!("lobby-join-room", code))
        };
        let join = Button::new(text).named(name).primary();
        if (is_own || listing.free_seats > 0) && join.clicked(ui) {
            host.join(code);
        }
        if !is_own && Button::new(say!("lobby-watch")).named(say!("lobby-watch-room", code)).clicked(ui) {
            host.send(ClientMessage::WatchRoom { code });
        }
        widgets::badges(ui, [badges::of_listing(listing)]);
    });
}
