//! A player's record in each game, and a way to challenge them.

use egui::{RichText, Ui};
use parlor_model::{Manifest, Nick};

use crate::current_host::CurrentHost;
use crate::widgets::{self, Button};
use crate::words;

pub(crate) struct ProfileDialog {
    nick: Nick,
    is_rated: bool,
    /// The game that the player has chosen to challenge them to.
    challenge: Option<String>,
}

impl ProfileDialog {
    pub(crate) fn open(host: &mut CurrentHost, nick: Nick) -> Self {
        host.refresh_profile(&nick);
        Self { nick, is_rated: true, challenge: None }
    }

    /// Tells whether it stays open.
    pub(crate) fn show(&mut self, ui: &Ui, host: &mut CurrentHost) -> bool {
        let can_challenge = host.nick.as_ref() != Some(&self.nick) && !host.is_playing();
        let title = self.nick.to_string();
        let dismissed = widgets::dialog(
            ui,
            &title,
            480.0,
            self,
            |ui, dialog| dialog.games(ui, host, can_challenge),
            |ui, dialog| {
                if can_challenge {
                    widgets::switch(ui, "Rated challenge", &mut dialog.is_rated);
                    ui.label("Rated challenge");
                }
            },
        );
        if let Some(game) = &self.challenge {
            host.challenge(self.nick.clone(), game, !self.is_rated);
        }
        !dismissed && !self.has_challenged()
    }

    pub(crate) fn has_challenged(&self) -> bool {
        self.challenge.is_some()
    }

    fn games(&mut self, ui: &mut Ui, host: &CurrentHost, can_challenge: bool) {
        let profile = host.ratings.profile(&self.nick);
        let games = host.games.iter().map(|game| &game.manifest).filter(|manifest| manifest.max_seats > 1);
        widgets::list(ui, games, "This host has no games for several players.", |ui, manifest: &Manifest| {
            let detail = profile.map_or("Loading…".into(), |profile| words::record(profile.get(&manifest.id)));
            let text = |ui: &mut Ui| widgets::two_lines(ui, &manifest.title, detail);
            widgets::row(ui, text, |ui| {
                let challenge = Button::new("Challenge").named(format!("Challenge: {}", manifest.title));
                if can_challenge && challenge.clicked(ui) {
                    self.challenge = Some(manifest.id.clone());
                }
                if let Some(profile) = profile {
                    let rating: RichText = widgets::strong(words::rating(profile, &manifest.id), 17.0);
                    ui.label(if profile.contains_key(&manifest.id) { rating } else { rating.weak() });
                }
            });
        });
    }
}
