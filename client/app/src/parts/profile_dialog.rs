//! A player's record and personal bests in each game, and a way to challenge them.

use egui::Ui;
use parlor_client_core::{ProfileLine, words};
use parlor_model::Nick;
use parlor_words::say;

use crate::current_host::CurrentHost;
use crate::widgets::{self, Button};

pub(crate) struct ProfileDialog {
    nick: Nick,
    is_rated: bool,
    days_per_move: Option<u32>,
    /// The game that the player has chosen to challenge them to.
    challenge: Option<String>,
}

impl ProfileDialog {
    pub(crate) fn open(host: &mut CurrentHost, nick: Nick) -> Self {
        host.refresh_profile(&nick);
        Self { nick, is_rated: true, days_per_move: None, challenge: None }
    }

    /// Tells whether it stays open.
    pub(crate) fn show(&mut self, ui: &Ui, host: &mut CurrentHost) -> bool {
        let can_challenge = host.nick.as_ref() != Some(&self.nick) && !host.is_playing_live();
        let title = self.nick.to_string();
        let mut moderates = false;
        let dismissed = widgets::dialog(
            ui,
            &title,
            480.0,
            self,
            |ui, dialog| dialog.games(ui, host, can_challenge),
            |ui, dialog| {
                moderates = host.can_moderate(&dialog.nick) && Button::new(say!("moderate")).clicked(ui);
                if can_challenge && host.has_rated_games() {
                    widgets::switch(ui, say!("challenge-rated"), &mut dialog.is_rated);
                    ui.label(say!("challenge-rated"));
                }
                if can_challenge && host.has_games_over_days() {
                    widgets::drop_down(ui, say!("form-pace"), 160.0, &mut dialog.days_per_move, words::paces());
                }
            },
        );
        if let Some(game) = &self.challenge {
            host.challenge(self.nick.clone(), game, !self.is_rated, self.days_per_move);
        }
        if moderates {
            host.open_moderation(&self.nick, None);
        }
        !dismissed && !moderates && !self.has_challenged()
    }

    pub(crate) fn has_challenged(&self) -> bool {
        self.challenge.is_some()
    }

    fn games(&mut self, ui: &mut Ui, host: &CurrentHost, can_challenge: bool) {
        let lines = host.profile_lines(&self.nick, self.days_per_move);
        widgets::list(ui, lines, say!("profile-no-games"), |ui, line| {
            let ProfileLine { text, value, game } = line;
            let left = |ui: &mut Ui| widgets::two_lines(ui, &text.title, text.detail);
            widgets::row(ui, left, |ui| {
                let challenge = Button::new(say!("challenge")).named(say!("challenge-name", game = text.title));
                if can_challenge && game.is_some() && challenge.clicked(ui) {
                    self.challenge = game;
                }
                if !value.is_empty() {
                    let shown = widgets::strong(&value, 17.0);
                    ui.label(if value.ends_with('?') { shown.weak() } else { shown });
                }
            });
        });
    }
}
