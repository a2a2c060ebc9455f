//! A match: the game's screen, with a strip under it for the players, the controls and the result.

mod overlays;
mod strip;

use egui::{Panel, Ui};
use parlor_client_core::{Pause, takes_input};

use self::strip::Strip;
use super::Intent;
use crate::client::Client;
use crate::parts::loading;
use crate::widgets;

/// In a lower window the strip has almost no margin.
const ROOMY_HEIGHT: f32 = 560.0;

pub(super) fn show(ui: &mut Ui, client: &mut Client) -> Option<Intent> {
    let Client { host, modules, profile, .. } = client;
    let host = host.as_mut()?;
    let room = host.room.clone()?;
    let current = room.current.as_ref()?;
    let manifest = host.manifest_of(&room);
    let now = host.time();
    let margin = if ui.content_rect().height() < ROOMY_HEIGHT { 1 } else { 6 };
    let strip = Strip { room: &room, current, manifest: &manifest, now };
    let frame = widgets::bar(ui).inner_margin([12, margin]);
    let intent = Panel::bottom("match strip").resizable(false).frame(frame).show(ui, |ui| strip.show(ui, host)).inner;

    let area = ui.available_rect_before_wrap();
    let pause = Pause::of(current, now);
    let has_screen =
        ui.add_enabled_ui(takes_input(current), |ui| host.show_screen(ui, modules, &profile.settings)).inner;
    if !has_screen {
        loading::page(ui, &modules.cache.get(current.hash, Some(&host.origin())), modules);
    }
    // It lies over the screen, since a strip that came and went would move the game about.
    if let Some(pause) = pause {
        overlays::pause(ui, area, pause, now);
    }
    intent
}
