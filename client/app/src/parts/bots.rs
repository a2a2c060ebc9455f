//! Playing without other people, and the choice of a bot's level.

use egui::Ui;
use parlor_model::Manifest;
use parlor_profile::Settings;

use crate::look;

/// The words for playing without other people, if this game can be.
pub(crate) fn instant_play(manifest: &Manifest) -> Option<&'static str> {
    if manifest.max_seats > 1 && !manifest.bot_levels.is_empty() {
        Some("Play a bot")
    } else {
        (manifest.min_seats <= 1).then_some("Play alone")
    }
}

pub(crate) fn chosen_level(manifest: &Manifest, settings: &Settings) -> Option<u8> {
    settings.games.get(&manifest.id)?.bot_level.filter(|&level| usize::from(level) < manifest.bot_levels.len())
}

/// The choice is remembered for each game.
pub(crate) fn bot_level(ui: &mut Ui, width: f32, manifest: &Manifest, settings: &mut Settings) {
    let mut level = chosen_level(manifest, settings).unwrap_or((manifest.bot_levels.len() / 2) as u8);
    if look::drop_down(ui, "Bot level", width, &mut level, (0..=u8::MAX).zip(&manifest.bot_levels)) {
        settings.games.entry(manifest.id.clone()).or_default().bot_level = Some(level);
    }
}
