//! The choice of a bot's level.

use egui::Ui;
use parlor_model::Manifest;
use parlor_profile::Settings;

use crate::widgets;

pub(crate) fn chosen_level(manifest: &Manifest, settings: &Settings) -> Option<u8> {
    settings.games.get(&manifest.id)?.bot_level.filter(|&level| usize::from(level) < manifest.bot_levels.len())
}

/// The choice is remembered for each game.
pub(crate) fn bot_level(ui: &mut Ui, width: f32, manifest: &Manifest, settings: &mut Settings) {
    let mut level = chosen_level(manifest, settings).unwrap_or((manifest.bot_levels.len() / 2) as u8);
    if widgets::drop_down(ui, "Bot level", width, &mut level, (0..=u8::MAX).zip(&manifest.bot_levels)) {
        settings.games.entry(manifest.id.clone()).or_default().bot_level = Some(level);
    }
}
