//! Gamepads. A browser tells only that one has come or gone, so they are polled while any is connected.

use parlor_client_core::{Gamepad, GamepadButton};
use wasm_bindgen::JsCast;

use super::keys::Focus;
use super::{Controls, Heard};
use crate::dom::{self, Interval};

/// In milliseconds: twice in a frame.
const POLL: i32 = 8;

#[derive(Default)]
pub(super) struct Gamepads {
    /// All that are connected count as one.
    state: Gamepad,
    polling: Option<Interval>,
}

/// Its number in the standard mapping.
fn number(button: GamepadButton) -> u32 {
    match button {
        GamepadButton::South => 0,
        GamepadButton::East => 1,
        GamepadButton::West => 2,
        GamepadButton::North => 3,
        GamepadButton::LeftBumper => 4,
        GamepadButton::RightBumper => 5,
        GamepadButton::LeftTrigger => 6,
        GamepadButton::RightTrigger => 7,
        GamepadButton::Up => 12,
        GamepadButton::Down => 13,
        GamepadButton::Left => 14,
        GamepadButton::Right => 15,
    }
}

/// None in a browser that keeps them from a page without HTTPS.
fn connected() -> Vec<web_sys::Gamepad> {
    let slots = dom::window().navigator().get_gamepads().unwrap_or_default();
    slots.iter().filter(|slot| slot.is_object()).map(JsCast::unchecked_into).collect()
}

impl Controls {
    pub(super) fn watch_gamepads(&mut self) {
        self.gamepads.polling = (!connected().is_empty()).then(|| self.link.every(POLL, Self::read_gamepads));
        self.read_gamepads();
    }

    fn read_gamepads(&mut self) {
        let gamepads = connected();
        let is_down = |button| {
            let mut states = gamepads.iter().map(|gamepad| gamepad.buttons().get(number(button)));
            states.any(|state| state.is_object() && state.unchecked_ref::<web_sys::GamepadButton>().pressed())
        };
        let lean = |axis| gamepads.iter().filter_map(|gamepad| gamepad.axes().get(axis).as_f64()).sum::<f64>() as f32;
        for (button, is_down) in self.gamepads.state.read(&is_down, lean(0), lean(1)) {
            let is_heard = self.is_live() && matches!(self.focus(), Focus::Stage | Focus::App);
            if button.control(&self.bindings).is_some() {
                self.heard.push(Heard::Gamepad(button, is_down && is_heard));
            } else if let Some(key) = button.key(&self.bindings).filter(|_| is_down && is_heard) {
                // The browser takes a gamepad for no keyboard, and would not show the focus.
                dom::set_class(&self.stage, "stage-gamepad", true);
                self.work_view(key, false);
            }
        }
    }
}
