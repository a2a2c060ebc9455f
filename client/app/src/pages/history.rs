//! Past matches, the leaderboards, and saved replays.

use std::path::PathBuf;

use egui::{RichText, Ui};
use parlor_model::{Nick, Standing};
use parlor_view::Palette;

use super::Wish;
use crate::client::Client;
use crate::look::{self, Button, Icon};
use crate::parts::{file_picker, match_list};
use crate::replay::Source;
use crate::shelf::{Saved, Shelf};
use crate::task::{Task, finished};
use crate::visit::Visit;
use crate::words;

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
    saved: Option<Vec<Saved>>,
    listing: Option<Task<Vec<Saved>>>,
    picking: Option<Task<Option<PathBuf>>>,
}

impl History {
    pub(super) fn show(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Wish> {
        let mut source = file_picker::picked(&mut self.picking, &mut client.notices).map(Source::File);
        if let Some(listed) = finished(&mut self.listing) {
            self.saved = Some(listed.inspect_err(|error| client.notices.warn(error)).unwrap_or_default());
        }
        look::page(ui, "history", 680.0, |ui| {
            let tabs = [(Tab::Matches, "Matches"), (Tab::Leaderboard, "Leaderboard"), (Tab::Saved, "Saved replays")];
            look::segments(ui, &mut self.tab, tabs);
            ui.add_space(2.0);
            let (shelf, nick) = (Shelf::of(&client.data), client.profile.settings.nick.as_ref());
            match (self.tab, client.visit.as_mut().filter(|visit| visit.is_inside())) {
                (Tab::Saved, _) => source = self.saved(ui, shelf, nick).or(source.take()),
                (Tab::Matches, Some(visit)) => source = self.matches(ui, visit),
                (Tab::Leaderboard, Some(visit)) => self.leaderboard(ui, visit),
                (_, None) => {
                    _ = look::card(ui, |ui| look::hint(ui, "The host keeps these, and you are not connected."))
                }
            }
        });
        self.saved.take_if(|_| source.is_some());
        source.map(Wish::Watch)
    }

    fn matches(&mut self, ui: &mut Ui, visit: &mut Visit) -> Option<Source> {
        ui.horizontal(|ui| {
            let games = visit.games.iter().map(|game| (Some(game.manifest.id.clone()), game.manifest.title.as_str()));
            look::drop_down(ui, "Game", 200.0, &mut self.game, [(None, "All games")].into_iter().chain(games));
            ui.add_space(8.0);
            look::switch(ui, "Only mine", &mut self.only_mine);
            ui.label("Only mine");
        });
        visit.want_matches(self.game.clone(), self.only_mine);
        let empty = if visit.records.is_waiting() { "Loading…" } else { "No match has been played to its end yet." };
        let chosen = match_list::show(ui, visit, usize::MAX, empty);
        if visit.records.more && ui.add_enabled(!visit.records.is_waiting(), Button::new("Older matches")).clicked() {
            visit.want_older_matches();
        }
        chosen
    }

    fn leaderboard(&mut self, ui: &mut Ui, visit: &mut Visit) {
        let last_rated =
            visit.records.matches.iter().find(|record| record.rated).and_then(|record| visit.game(&record.game));
        let likely = last_rated.or(visit.games.first()).map(|game| game.manifest.id.clone());
        let Some(mut game) = self.game.clone().or(likely) else { return };
        let games = visit.games.iter().map(|game| (game.manifest.id.clone(), &game.manifest.title));
        if look::drop_down(ui, "Game", 200.0, &mut game, games) {
            self.game = Some(game.clone());
        }
        visit.want_board(&game);
        let board = visit.records.board(&game);
        let empty = if board.is_some() { "Nobody has a rating in this game yet." } else { "Loading…" };
        look::list(ui, board.unwrap_or_default(), empty, |ui, it| {
            standing(ui, it, visit.nick.as_ref() == Some(&it.nick))
        });
        look::hint(ui, "Matches with bots or with practice options are unrated.");
    }

    fn saved(&mut self, ui: &mut Ui, shelf: Shelf, nick: Option<&Nick>) -> Option<Source> {
        let folder = shelf.0.display().to_string();
        if self.saved.is_none() && self.listing.is_none() {
            self.listing = Some(Task::spawn(ui, move || Ok(shelf.list())));
        }
        let mut chosen = None;
        let empty = if self.saved.is_some() {
            "Replays that you save appear here, and open without a host."
        } else {
            "Loading…"
        };
        look::list(ui, self.saved.iter().flatten(), empty, |ui, saved| {
            if match_list::row(ui, &saved.record, nick) {
                chosen = Some(Source::File(saved.path.clone()));
            }
        });
        look::row(
            ui,
            |ui| _ = ui.label(RichText::new(&folder).small().weak()),
            |ui| {
                if Button::new("Open a file…").clicked(ui) {
                    self.picking = Some(file_picker::pick(ui, "Parlor replay", "json"));
                }
                if Button::icon_only(Icon::Copy, "Copy the folder's path").clicked(ui) {
                    ui.copy_text(folder.clone());
                }
            },
        );
        chosen
    }
}

fn standing(ui: &mut Ui, standing: &Standing, is_own: bool) {
    let matches = words::count(standing.matches as usize, "match", "matches");
    let name = |ui: &mut Ui| {
        ui.add_sized([28.0, look::CONTROL], egui::Label::new(look::strong(standing.rank.to_string(), 15.0).weak()));
        look::avatar(ui, &standing.nick, false, 32.0);
        look::two_lines(ui, standing.nick.as_str(), format!("{matches}, {} won", standing.wins));
    };
    look::row(ui, name, |ui| {
        ui.label(look::strong(standing.rating.to_string(), 18.0));
        if is_own {
            look::badge(ui, "You", Palette::of(ui).accent);
        }
    });
}
