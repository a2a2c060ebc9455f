//! A game up close: how to play it, and the form for a room's options.

use egui::{Label, RichText, Ui};
use parlor_client_core::BotMatchChoice;
use parlor_model::{Manifest, Options, RoomOption};
use parlor_profile::Settings;
use parlor_protocol::{ClientMessage, RoomInfo};
use parlor_view::Palette;

use super::bots::bot_level;
use super::fields;
use crate::client::Client;
use crate::current_host::CurrentHost;
use crate::widgets::{self, Button, Icon};
use crate::words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    HowToPlay,
    PlayBots,
    NewRoom,
    ChangeRoom,
}

pub(crate) struct GameDialog {
    purpose: Purpose,
    game: String,
    options: Options,
    private: bool,
    is_rated: bool,
    /// How many bots to play against, if not as many as last time.
    bots: Option<u8>,
    /// The room's secret options that are set, which nobody can read back.
    secrets: Vec<String>,
    shows_practice: bool,
    is_done: bool,
}

impl GameDialog {
    pub(crate) fn new(purpose: Purpose, game: &str) -> Self {
        Self {
            purpose,
            game: game.into(),
            options: Options::new(),
            private: false,
            is_rated: true,
            bots: None,
            secrets: Vec::new(),
            shows_practice: false,
            is_done: false,
        }
    }

    pub(crate) fn play_bots(last: BotMatchChoice) -> Self {
        Self { options: last.options, bots: Some(last.bots), ..Self::new(Purpose::PlayBots, &last.game) }
    }

    pub(crate) fn change(room: &RoomInfo) -> Self {
        let options = room.options.clone();
        let secrets = room.secret_options.clone();
        Self {
            options,
            private: room.private,
            is_rated: !room.casual,
            secrets,
            ..Self::new(Purpose::ChangeRoom, &room.game)
        }
    }

    /// Tells whether it stays open.
    pub(crate) fn show(&mut self, ui: &Ui, client: &mut Client) -> bool {
        let in_company = client.is_in_company();
        let Some(host) = client.host.as_mut().filter(|host| host.is_inside()) else { return false };
        let games: Vec<Manifest> = host.games.iter().map(|game| game.manifest.clone()).collect();
        // A room's game may have been removed, and its owner must still be able to pick another.
        let fallback = games.first().filter(|_| self.purpose == Purpose::ChangeRoom);
        let Some(manifest) = games.iter().find(|game| game.id == self.game).or(fallback) else { return false };
        self.pick(&manifest.id);
        let title = match self.purpose {
            Purpose::HowToPlay => format!("How to play {}", manifest.title),
            Purpose::PlayBots => format!("{}: level and rules", manifest.title),
            Purpose::NewRoom => format!("New {} room", manifest.title),
            Purpose::ChangeRoom => "Game and options".into(),
        };
        let dismissed = widgets::dialog(
            ui,
            &title,
            540.0,
            &mut (&mut *self, &mut client.profile.settings),
            |ui, (dialog, settings)| match dialog.purpose {
                Purpose::HowToPlay => how_to_play(ui, manifest, settings),
                _ => dialog.form(ui, manifest, &games, settings, in_company),
            },
            |ui, (dialog, settings)| dialog.buttons(ui, manifest, host, settings),
        );
        !dismissed && !self.is_done
    }

    fn pick(&mut self, game: &str) {
        if self.game != game {
            (self.game, self.options, self.secrets) = (game.into(), Options::new(), Vec::new());
        }
    }

    fn form(
        &mut self,
        ui: &mut Ui,
        manifest: &Manifest,
        games: &[Manifest],
        settings: &mut Settings,
        in_company: bool,
    ) {
        ui.spacing_mut().item_spacing.y = 12.0;
        let mut game = manifest.id.as_str();
        if self.purpose == Purpose::ChangeRoom {
            let games = games.iter().map(|game| (game.id.as_str(), &game.title));
            widgets::form_row(ui, "Game", "", |ui| {
                widgets::drop_down(ui, "Game", ui.available_width(), &mut game, games)
            });
        } else {
            widgets::hint(ui, format!("{} {}.", manifest.summary, words::seats(manifest)));
        }
        if self.purpose == Purpose::PlayBots {
            self.opponents(ui, manifest, settings);
        }
        for option in manifest.options.iter().filter(|option| !option.unrates) {
            fields::edit(ui, &option.field, &self.note(option), &mut self.options);
        }
        if self.purpose == Purpose::NewRoom && manifest.bot_levels.len() > 1 {
            widgets::form_row(ui, "Bot level", "", |ui| bot_level(ui, ui.available_width(), manifest, settings));
        }
        if in_company && self.purpose != Purpose::PlayBots {
            let help = "Switch it off for a casual room, whose matches change nobody's rating.";
            widgets::form_row(ui, "Rated matches", help, |ui| widgets::switch(ui, "Rated matches", &mut self.is_rated));
            let help = "It is not listed, so only people with its invitation or code can come.";
            widgets::form_row(ui, "Private room", help, |ui| widgets::switch(ui, "Private room", &mut self.private));
        }
        self.practice_options(ui, manifest);
        self.pick(game);
    }

    /// Few people want the options that make a match unrated, so they are folded away unless one of them is set.
    fn practice_options(&mut self, ui: &mut Ui, manifest: &Manifest) {
        let practice: Vec<_> = manifest.options.iter().filter(|option| option.unrates).collect();
        if practice.is_empty() {
            return;
        }
        let icon = if self.shows_practice { Icon::ChevronDown } else { Icon::ChevronRight };
        self.shows_practice ^= Button::new("Practice options").icon(icon).quiet().clicked(ui);
        self.shows_practice |= practice.iter().any(|RoomOption { field, .. }| {
            let is_given = self.options.get(&field.key).is_some_and(|it| Some(it) != field.default_value().as_ref());
            is_given || self.secrets.contains(&field.key)
        });
        if self.shows_practice {
            for option in practice {
                fields::edit(ui, &option.field, &self.note(option), &mut self.options);
            }
        }
    }

    fn opponents(&mut self, ui: &mut Ui, manifest: &Manifest, settings: &mut Settings) {
        let counts = BotMatchChoice::bot_counts(manifest);
        if counts.len() > 1 {
            let name =
                |bots: u8| if bots == 0 { "None: play alone".into() } else { words::count(bots.into(), "bot", "bots") };
            let choices = counts.map(|bots| (Some(bots), name(bots)));
            widgets::form_row(ui, "Opponents", "", |ui| {
                widgets::drop_down(ui, "Opponents", ui.available_width(), &mut self.bots, choices)
            });
        }
        if manifest.bot_levels.len() > 1 && self.bots != Some(0) {
            widgets::form_row(ui, "Bot level", "", |ui| bot_level(ui, ui.available_width(), manifest, settings));
        }
    }

    fn bot_match(&self, manifest: &Manifest, settings: &Settings) -> BotMatchChoice {
        let last = BotMatchChoice::remembered(manifest, settings);
        BotMatchChoice { options: self.options.clone(), bots: self.bots.unwrap_or(last.bots), ..last }
    }

    fn note(&self, option: &RoomOption) -> String {
        let notes = [
            (option.secret, "Nobody sees the value."),
            (self.secrets.contains(&option.field.key), "Type it again to keep it."),
            (option.unrates, "Makes the match unrated."),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect::<Vec<_>>().join(" ")
    }

    fn buttons(&mut self, ui: &mut Ui, manifest: &Manifest, host: &mut CurrentHost, settings: &mut Settings) {
        if !fields::are_valid(manifest.options.iter().map(|option| &option.field), &self.options) {
            ui.disable();
        }
        let game = self.game.clone();
        let options = Some(self.options.clone());
        let private = self.private;
        let casual = !self.is_rated;
        let choice = self.bot_match(manifest, settings);
        match self.purpose {
            Purpose::PlayBots => {
                self.is_done = Button::new(choice.label()).primary().clicked(ui);
                if self.is_done {
                    choice.remember(manifest, settings);
                    host.play_bots(choice);
                }
            }
            Purpose::HowToPlay => self.is_done = Button::new("Got it").primary().clicked(ui),
            Purpose::ChangeRoom => {
                self.is_done = Button::new("Apply").primary().clicked(ui);
                if self.is_done {
                    host.send(ClientMessage::Configure {
                        game: Some(game),
                        options,
                        private: Some(private),
                        casual: Some(casual),
                    });
                }
            }
            Purpose::NewRoom => {
                if Button::new("Make the room").primary().clicked(ui) {
                    host.send(ClientMessage::CreateRoom { game, options, private, casual });
                    self.is_done = true;
                } else if BotMatchChoice::is_possible(manifest) && Button::new(choice.label()).clicked(ui) {
                    host.play_bots(choice);
                    self.is_done = true;
                }
            }
        }
    }
}

fn how_to_play(ui: &mut Ui, manifest: &Manifest, settings: &Settings) {
    for paragraph in manifest.how_to_play.split("\n\n") {
        ui.add(Label::new(RichText::new(paragraph.trim()).line_height(Some(20.0))).wrap());
    }
    let bindings = settings.bindings(manifest);
    if !bindings.all().is_empty() {
        widgets::section(ui, "Keys");
    }
    egui::Grid::new("keys").spacing([24.0, 4.0]).show(ui, |ui| {
        for binding in bindings.all() {
            ui.label(&binding.label);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                binding.keys.iter().for_each(|key| _ = widgets::badge(ui, key.name(), Palette::of(ui).text));
            });
            ui.end_row();
        }
    });
}
