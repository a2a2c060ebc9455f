//! A game up close: how to play it, and the form for a room's options.

use egui::{Label, RichText, Ui};
pub(crate) use parlor_client_core::Purpose;
use parlor_client_core::{BotMatchChoice, GameForm, key_name};
use parlor_model::Manifest;
use parlor_profile::Settings;
use parlor_view::Palette;
use parlor_words::say;

use super::bots::bot_level;
use super::fields;
use crate::client::Client;
use crate::current_host::CurrentHost;
use crate::widgets::{self, Button, Icon};
use crate::words;

pub(crate) struct GameDialog {
    form: GameForm,
    shows_folded: bool,
    is_done: bool,
}

impl From<GameForm> for GameDialog {
    fn from(form: GameForm) -> Self {
        Self { form, shows_folded: false, is_done: false }
    }
}

impl GameDialog {
    pub(crate) fn new(purpose: Purpose, game: &str) -> Self {
        GameForm::new(purpose, game).into()
    }

    /// Tells whether it stays open.
    pub(crate) fn show(&mut self, ui: &Ui, client: &mut Client) -> bool {
        let in_company = client.is_in_company();
        let Some(host) = client.host.as_mut().filter(|host| host.is_inside()) else { return false };
        if self.form.purpose == Purpose::ChangeRoom && !host.room.as_ref().is_some_and(|room| room.is_owner()) {
            return false;
        }
        let games: Vec<Manifest> = host.games.iter().map(|game| game.manifest.clone()).collect();
        let Some(manifest) = &self.form.manifest(host).cloned() else { return false };
        self.form.pick(&manifest.id);
        let dismissed = widgets::dialog(
            ui,
            &self.form.title(manifest),
            540.0,
            &mut (&mut *self, &mut client.profile.settings),
            |ui, (dialog, settings)| match dialog.form.purpose {
                Purpose::HowToPlay => how_to_play(ui, manifest, settings),
                _ => dialog.rows(ui, manifest, &games, settings, in_company),
            },
            |ui, (dialog, settings)| dialog.buttons(ui, manifest, host, settings),
        );
        !dismissed && !self.is_done
    }

    fn rows(
        &mut self,
        ui: &mut Ui,
        manifest: &Manifest,
        games: &[Manifest],
        settings: &mut Settings,
        in_company: bool,
    ) {
        ui.spacing_mut().item_spacing.y = 12.0;
        let form = &mut self.form;
        let mut game = manifest.id.as_str();
        if form.purpose == Purpose::ChangeRoom {
            let games = games.iter().map(|game| (game.id.as_str(), &game.title));
            widgets::form_row(ui, say!("form-game"), "", |ui| {
                widgets::drop_down(ui, say!("form-game"), ui.available_width(), &mut game, games)
            });
        } else {
            widgets::hint(ui, format!("{} {}.", manifest.summary, words::seats(manifest)));
        }
        if form.offers_pace(manifest) {
            let mut days = settings.days_per_move(manifest);
            if widgets::form_row(ui, say!("form-pace"), say!("form-pace-help"), |ui| {
                widgets::drop_down(ui, say!("form-pace"), ui.available_width(), &mut days, words::paces())
            }) {
                settings.of_game(&manifest.id).days_per_move = days;
            }
        }
        let opponents = form.opponents(manifest);
        if !opponents.is_empty() {
            let choices = opponents.into_iter().map(|(bots, name)| (Some(bots), name));
            widgets::form_row(ui, say!("form-opponents"), "", |ui| {
                widgets::drop_down(ui, say!("form-opponents"), ui.available_width(), &mut form.bots, choices)
            });
        }
        if form.offers_bot_level(manifest) {
            widgets::form_row(ui, say!("form-bot-level"), "", |ui| {
                bot_level(ui, ui.available_width(), manifest, settings)
            });
        }
        let is_over_days = form.is_over_days(manifest, settings);
        for option in GameForm::options_of(manifest, is_over_days, false) {
            fields::edit(ui, &option.field, &form.note(option), &mut form.options);
        }
        if in_company && form.purpose != Purpose::PlayBots {
            let rated = form.offers_rating(manifest).then_some((
                say!("form-rated"),
                say!("form-rated-help"),
                &mut form.is_rated,
            ));
            let private = (say!("form-private"), say!("form-private-help"), &mut form.private);
            for (name, help, is_on) in rated.into_iter().chain([private]) {
                widgets::form_row(ui, name, help, |ui| widgets::switch(ui, name, is_on));
            }
        }
        self.folded_options(ui, manifest, is_over_days);
        self.form.pick(game);
    }

    fn folded_options(&mut self, ui: &mut Ui, manifest: &Manifest, is_over_days: bool) {
        let folded: Vec<_> = GameForm::options_of(manifest, is_over_days, true).collect();
        if folded.is_empty() {
            return;
        }
        let icon = if self.shows_folded { Icon::ChevronDown } else { Icon::ChevronRight };
        self.shows_folded ^= Button::new(say!("form-more-options")).icon(icon).quiet().clicked(ui);
        self.shows_folded |= self.form.sets_folded_option(manifest, is_over_days);
        if self.shows_folded {
            for option in folded {
                fields::edit(ui, &option.field, &self.form.note(option), &mut self.form.options);
            }
        }
    }

    fn buttons(&mut self, ui: &mut Ui, manifest: &Manifest, host: &mut CurrentHost, settings: &mut Settings) {
        if !self.form.is_valid(manifest) {
            ui.disable();
        }
        let choice = self.form.bot_match(manifest, settings);
        let offers_bots = self.form.purpose == Purpose::NewRoom && BotMatchChoice::is_possible(manifest);
        if Button::new(self.form.label(manifest, settings)).primary().clicked(ui) {
            host.submit(&self.form, settings);
            self.is_done = true;
        } else if offers_bots && Button::new(choice.label()).clicked(ui) {
            host.play_bots(choice);
            self.is_done = true;
        }
    }
}

fn how_to_play(ui: &mut Ui, manifest: &Manifest, settings: &Settings) {
    for paragraph in manifest.how_to_play.split("\n\n") {
        ui.add(Label::new(RichText::new(paragraph.trim()).line_height(Some(20.0))).wrap());
    }
    let bindings = settings.bindings(manifest);
    if !bindings.all().is_empty() {
        widgets::section(ui, say!("keys"));
    }
    egui::Grid::new("keys").spacing([24.0, 4.0]).show(ui, |ui| {
        for binding in bindings.all() {
            ui.label(&binding.label);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                binding.keys.iter().for_each(|&key| _ = widgets::badge(ui, key_name(key), Palette::of(ui).text));
            });
            ui.end_row();
        }
    });
}
