//! From the window's key events to a game's controls.

mod hook;
mod key;
mod layout;

use egui::Context;
use parlor_client_core::ScreenLoop;
use parlor_model::PhysicalKey;

pub(crate) use self::hook::Keyboard;
pub use self::key::egui_key;
pub(crate) use self::key::physical;
pub use self::layout::read_keyboard_layout;

/// The key that went down in this frame, for a form that asks for one. Modifiers count.
pub fn pressed_key(context: &Context) -> Option<PhysicalKey> {
    Keyboard::with(context, |keyboard| keyboard.strokes().iter().find(|stroke| stroke.down).map(|stroke| stroke.key))
}

/// Whether a text field had the focus as this pass began, so that an Escape in it was only to leave the field.
pub fn was_typing(context: &Context) -> bool {
    Keyboard::with(context, |keyboard| keyboard.is_typing)
}

/// Gives the screen this pass's presses and releases in order, and keeps its keys from egui in the next pass.
///
/// While one of the app's widgets has the focus, Enter is the app's, or a game could bind every key that works it.
pub(crate) fn forward_keys(context: &Context, screen: &mut ScreenLoop, app_has_focus: bool) {
    let is_the_games = |key: &PhysicalKey| !(app_has_focus && key.code() == "Enter");
    Keyboard::with(context, |keyboard| {
        keyboard.reserve(screen.bindings().keys().filter(is_the_games));
        for stroke in keyboard.strokes() {
            screen.release_keys(|key| key == stroke.key);
            if stroke.down && !keyboard.is_typing && is_the_games(&stroke.key) {
                screen.press_key(stroke.key);
            }
        }
        // A key may have gone up in a pass that did not show this screen.
        screen.release_keys(|key| !keyboard.is_down(key));
    });
}
