//! Past matches, the leaderboards, and saved replays.

use std::path::PathBuf;

use egui::{RichText, Ui};
use parlor_client_core::{Board, BoardLine};
use parlor_model::Nick;
use parlor_profile::Settings;
use parlor_view::Palette;
use parlor_words::say;

use super::Intent;
use crate::client::Client;
use crate::current_host::CurrentHost;
use crate::parts::{file_picker, match_list};
use crate::replay::Source;
use crate::saved_replays::{SavedReplay, SavedReplays};
use crate::task::{Task, finished};
use crate::widgets::{self, Button, Icon};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Matches,
    Leaderboard,
    Saved,
}

#[derive(Default)]
pub(super) struct History {
    tab: Tab,
    game: Option<String>,
    only_mine: bool,
    saved: Option<Vec<SavedReplay>>,
    listing: Option<Task<Vec<SavedReplay>>>,
    picking: Option<Task<Option<PathBuf>>>,
}

impl History {
    pub(super) fn show(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Intent> {
        let mut source = file_picker::picked(&mut self.picking, &mut client.notices).map(Source::File);
        if let Some(listed) = finished(&mut self.listing) {
            let mut listed = listed.inspect_err(|error| client.notices.warn(error)).unwrap_or_default();
            if let Some(host) = &client.host {
                listed.iter_mut().for_each(|saved| host.translate_record(&mut saved.record));
            }
            self.saved = Some(listed);
        }
        let mut profile = None;
        widgets::page(ui, "history", 680.0, |ui| {
            let tabs = [
                (Tab::Matches, say!("history-matches")),
                (Tab::Leaderboard, say!("page-leaderboard")),
                (Tab::Saved, say!("history-saved")),
            ];
            widgets::segments(ui, &mut self.tab, tabs);
            ui.add_space(2.0);
            let replays = SavedReplays::of(&client.data);
            match (self.tab, client.host.as_mut().filter(|host| host.is_inside())) {
                (Tab::Saved, _) => source = self.saved(ui, replays, &client.profile.settings).or(source.take()),
                (Tab::Matches, Some(host)) => source = self.matches(ui, host),
                (Tab::Leaderboard, Some(host)) => profile = self.leaderboard(ui, host),
                (_, None) => _ = widgets::card(ui, |ui| widgets::hint(ui, say!("history-not-connected"))),
            }
        });
        self.saved.take_if(|_| source.is_some());
        source.map(Intent::Watch).or(profile.map(Intent::Profile))
    }

    fn matches(&mut self, ui: &mut Ui, host: &mut CurrentHost) -> Option<Source> {
        ui.horizontal(|ui| {
            let games = host.games.iter().map(|game| (Some(game.manifest.id.clone()), game.manifest.title.as_str()));
            widgets::drop_down(
                ui,
                say!("form-game"),
                200.0,
                &mut self.game,
                [(None, say!("history-all-games"))].into_iter().chain(games),
            );
            ui.add_space(8.0);
            widgets::switch(ui, say!("history-only-mine"), &mut self.only_mine);
            ui.label(say!("history-only-mine"));
        });
        host.want_matches(self.game.clone(), self.only_mine);
        let empty = if host.records.is_waiting() { say!("loading") } else { say!("history-empty") };
        let chosen = match_list::show(ui, host, usize::MAX, empty);
        if host.records.more && ui.add_enabled(!host.records.is_waiting(), Button::new(say!("history-older"))).clicked()
        {
            host.want_older_matches();
        }
        chosen
    }

    /// Returns the player whose profile was asked for.
    fn leaderboard(&mut self, ui: &mut Ui, host: &mut CurrentHost) -> Option<Nick> {
        let mut game = self.game.as_deref().or(host.likely_game())?.to_owned();
        let mut chosen = None;
        let games = host.games.iter().map(|game| (game.manifest.id.clone(), &game.manifest.title));
        if widgets::drop_down(ui, say!("form-game"), 200.0, &mut game, games) {
            self.game = Some(game.clone());
        }
        host.want_board(&game);
        for Board { title, lines, empty, hint } in host.boards(&game) {
            if !title.is_empty() {
                widgets::section(ui, &title);
            }
            widgets::list(ui, lines, empty, |ui, line| {
                if board_line(ui, &line) {
                    chosen = Some(line.nick);
                }
            });
            if let Some(hint) = hint {
                widgets::hint(ui, hint);
            }
        }
        chosen
    }

    fn saved(&mut self, ui: &mut Ui, replays: SavedReplays, settings: &Settings) -> Option<Source> {
        let folder = replays.0.display().to_string();
        if self.saved.is_none() && self.listing.is_none() {
            self.listing = Some(Task::spawn(ui, move || Ok(replays.list())));
        }
        let mut chosen = None;
        let empty = if self.saved.is_some() { say!("history-saved-empty") } else { say!("loading") };
        widgets::list(ui, self.saved.iter().flatten(), empty, |ui, saved| {
            if match_list::row(ui, &saved.record, settings.nick_in(&saved.record)) {
                chosen = Some(Source::File(saved.path.clone()));
            }
        });
        widgets::row(
            ui,
            |ui| _ = ui.label(RichText::new(&folder).small().weak()),
            |ui| {
                if Button::new(say!("history-open-file")).clicked(ui) {
                    self.picking = Some(file_picker::pick(ui, say!("replay-file"), "json"));
                }
                if Button::icon_only(Icon::Copy, say!("history-copy-folder")).clicked(ui) {
                    ui.copy_text(folder.clone());
                }
            },
        );
        chosen
    }
}

/// Tells whether the name was pressed.
fn board_line(ui: &mut Ui, line: &BoardLine) -> bool {
    let mut is_clicked = false;
    let name = |ui: &mut Ui| {
        ui.add_sized([28.0, widgets::CONTROL], egui::Label::new(widgets::strong(&line.rank, 15.0).weak()));
        widgets::avatar(ui, &line.nick, false, 32.0);
        is_clicked = widgets::profile_link(ui, &line.nick);
        if !line.note.is_empty() {
            ui.label(RichText::new(&line.note).small().weak());
        }
    };
    widgets::row(ui, name, |ui| {
        ui.label(widgets::strong(&line.value, 18.0));
        if line.is_own {
            widgets::badge(ui, say!("you"), Palette::of(ui).accent);
        }
    });
    is_clicked
}
