//! Your move: the player's correspondence matches, with those that wait for them first.

use egui::{Id, Ui, UiBuilder};
use parlor_client_core::{MatchGroup, MatchLine};
use parlor_words::say;

use super::Intent;
use crate::client::Client;
use crate::widgets::{self, Button};

pub(super) fn show(ui: &mut Ui, client: &Client) -> Option<Intent> {
    let host = client.host.as_ref()?;
    let mut intent = None;
    widgets::page(ui, "matches", 680.0, |ui| {
        for group in MatchGroup::ALL {
            let lines = host.match_lines(group, host.time());
            if group == MatchGroup::YourMove || !lines.is_empty() {
                widgets::section(ui, group.title());
                widgets::list(ui, lines, host.none_waits(), |ui, line| {
                    // The focus and a click stay with their match when the list changes.
                    let scope = UiBuilder::new().scope_id(Id::unique(("match", line.code)));
                    intent = ui.scope_builder(scope, |ui| row(ui, group, line)).inner.or(intent.take());
                });
            }
        }
    });
    if ui.input(|input| input.key_pressed(egui::Key::F4)) && !widgets::is_dialog_open(ui) {
        intent = host.my_matches.waiting().next().map(Intent::Enter);
    }
    widgets::keep_minutes_ticking(ui);
    intent
}

fn row(ui: &mut Ui, group: MatchGroup, MatchLine { code, face, text, badge }: MatchLine) -> Option<Intent> {
    let left = |ui: &mut Ui| {
        face.iter().for_each(|nick| _ = widgets::avatar(ui, nick, false, 32.0));
        widgets::two_lines(ui, &text.title, &text.detail);
    };
    widgets::row(ui, left, |ui| {
        let button = if group == MatchGroup::YourMove {
            Button::new(say!("page-play")).primary()
        } else {
            Button::new(say!("lobby-open"))
        };
        let is_clicked = button.named(say!("matches-open", title = text.title)).min_width(72.0).clicked(ui);
        widgets::badges(ui, [badge]);
        is_clicked.then_some(Intent::Enter(code))
    })
}
