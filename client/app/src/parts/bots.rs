//! The choice of a bot's level.

use egui::Ui;
use parlor_model::Manifest;
use parlor_profile::Settings;
use parlor_words::say;

use crate::widgets;

/// The choice is remembered for each game.
pub(crate) fn bot_level(ui: &mut Ui, width: f32, manifest: &Manifest, settings: &mut Settings) {
    let mut level = settings.bot_level(manifest);
    if widgets::drop_down(ui, say!("form-bot-level"), width, &mut level, (0..=u8::MAX).zip(&manifest.bot_levels)) {
        settings.of_game(&manifest.id).bot_level = Some(level);
    }
}
