use egui::{Key, Ui};
use parlor_model::views::{Gesture, Input};

use super::{Bindings, Keyboard, PhysicalKey};

/// The keys that one screen has been told are down.
#[derive(Default)]
pub(crate) struct HeldKeys(Vec<(PhysicalKey, String)>);

impl HeldKeys {
    /// This pass's presses and releases in order. It also keeps the bound keys from egui in the next pass.
    ///
    /// While one of the app's widgets has the focus, Enter is the app's, or a game could bind every key that works it.
    pub(crate) fn read(&mut self, ui: &Ui, bindings: &Bindings, app_has_focus: bool) -> Vec<Input> {
        let is_the_games = |key: &PhysicalKey| !(app_has_focus && key.0 == Key::Enter);
        Keyboard::with(ui.ctx(), |keyboard| {
            keyboard
                .reserve(bindings.all().iter().flat_map(|binding| binding.keys.iter().copied()).filter(is_the_games));
            let mut inputs = Vec::new();
            for stroke in keyboard.strokes() {
                inputs.extend(self.release(|key| key == stroke.key));
                let is_press = stroke.down && !keyboard.is_typing && is_the_games(&stroke.key);
                for binding in bindings.all().iter().filter(|it| is_press && it.keys.contains(&stroke.key)) {
                    self.0.push((stroke.key, binding.control.clone()));
                    inputs.push(Input { id: binding.control.clone(), gesture: Gesture::Pressed });
                }
            }
            // A key may have gone up in a pass that did not show this screen.
            inputs.extend(self.release(|key| !keyboard.is_down(key)));
            inputs
        })
    }

    pub(crate) fn release_all(&mut self) -> Vec<Input> {
        self.release(|_| true)
    }

    /// A control is released with the last of its keys.
    fn release(&mut self, is_up: impl Fn(PhysicalKey) -> bool) -> Vec<Input> {
        let mut inputs = Vec::new();
        while let Some(position) = self.0.iter().position(|(key, _)| is_up(*key)) {
            let (_, control) = self.0.remove(position);
            if self.0.iter().all(|(_, other)| *other != control) {
                inputs.push(Input { id: control, gesture: Gesture::Released });
            }
        }
        inputs
    }
}
