//! Runs a game's screen and draws its views with egui. It knows no game.

mod fonts;
mod keyboard;
mod palette;

pub use self::fonts::bold;
pub use self::keyboard::{Binding, Bindings, PhysicalKey, SavedBindings};
pub use self::palette::Palette;

/// Gives a context the fonts, the colours and the keyboard hook that views need. Call it once, before the first frame.
pub fn install(context: &egui::Context) {
    context.set_fonts(fonts::definitions());
    for theme in [egui::Theme::Dark, egui::Theme::Light] {
        context.set_visuals_of(theme, Palette::of_theme(theme).visuals());
    }
    context.add_plugin(keyboard::Keyboard::default());
}
