//! Runs a game's screen and draws its views with egui. It knows no game.
//!
//! An app calls [`install`] once, loads a module's [`Assets`], and shows a match with a [`Stage`]. Beneath the stage, a
//! [`Renderer`] draws one view and reports gestures. A [`Camera`] turns any of this into a picture, with no display,
//! and a [`Speaker`] plays the sounds.

mod affine;
mod assets;
mod camera;
mod cover;
mod emoji;
mod fonts;
mod gamepads;
mod gestures;
mod input_queue;
mod keyboard;
mod language;
mod layout;
mod mipmap;
mod motion;
mod paint;
mod paint_check;
mod palette;
mod qr_code;
mod renderer;
mod right_to_left;
mod scene;
mod speaker;
mod stage;
mod tab_order;
mod text_field;
mod texture;
mod touch;
mod typesetter;

pub use parlor_client_core::views::Overrun;
pub use parlor_client_core::{Bindings, SavedBindings};

pub use self::assets::{Assets, Clip};
pub use self::camera::Camera;
pub use self::cover::Cover;
pub use self::fonts::{bold, missing_glyphs};
pub use self::gamepads::{report_gamepad, watch_gamepads};
pub use self::keyboard::{egui_key, pressed_key, read_keyboard_layout, was_typing};
pub use self::language::system_languages;
pub use self::paint_check::PaintCheck;
pub use self::palette::Palette;
pub use self::qr_code::qr_code;
pub use self::renderer::Renderer;
pub use self::speaker::Speaker;
pub use self::stage::{Output, Sound, Stage};
pub use self::text_field::text_field;

/// Gives a context the fonts, the colours and the handling of input that views need. Call it once, before the first frame.
pub fn install(context: &egui::Context) {
    context.set_fonts(fonts::definitions());
    context.add_glyph_rasterizer(emoji::rasterizer());
    context.add_plugin(right_to_left::RightToLeft);
    for theme in [egui::Theme::Dark, egui::Theme::Light] {
        context.set_visuals_of(theme, Palette::of_theme(theme).visuals());
    }
    // Gamepads make keys, and the queue comes next, so that the keyboard sees a key in the pass that egui does.
    context.add_plugin(gamepads::Gamepads::default());
    context.add_plugin(input_queue::InputQueue::default());
    context.add_plugin(keyboard::Keyboard::default());
    context.add_plugin(touch::Touch::default());
    context.add_plugin(tab_order::TabOrder::default());
}
