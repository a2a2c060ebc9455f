//! Gamepads. A thread sleeps until one of them does something, so they cost no frames.

use std::time::Duration;
use std::{mem, thread};

use egui::{Context, Event, Modifiers, RawInput};
use gilrs::{Axis, Button, Gilrs, GilrsBuilder};
use parlor_client_core::{Bindings, Gamepad, GamepadButton, ScreenLoop};

use crate::egui_key;

/// Gives a gamepad's buttons to the stage that is listening. Those that work none of its controls become egui's keys.
#[derive(Default)]
pub(crate) struct Gamepads {
    /// Buttons that have gone down or up since the last pass.
    reported: Vec<(GamepadButton, bool)>,
    /// Those of this pass that are the stage's.
    changes: Vec<(GamepadButton, bool)>,
    down: Vec<GamepadButton>,
    /// Of the stage that listened in the last pass.
    bindings: Option<Bindings>,
}

/// Lets the computer's gamepads work this context's stages. A computer that cannot list its devices has none.
pub fn watch_gamepads(context: &Context) {
    let context = context.clone();
    // The thread for rumble would wake all the time.
    thread::spawn(move || match GilrsBuilder::new().with_force_feedback(false).build() {
        Ok(gilrs) => serve(gilrs, &context),
        Err(error) => tracing::info!("there will be no gamepads: {error}"),
    });
}

/// Reports that a button has gone down or up.
pub fn report_gamepad(context: &Context, button: GamepadButton, is_down: bool) {
    context.plugin_or_default::<Gamepads>().lock().reported.push((button, is_down));
    context.request_repaint();
}

/// All gamepads that are connected count as one.
fn serve(mut gilrs: Gilrs, context: &Context) {
    let mut state = Gamepad::default();
    loop {
        if gilrs.next_event_blocking(None).is_none() {
            // It also returns for a signal or a device that is no gamepad. An error that lasts must not spin.
            thread::sleep(Duration::from_millis(4));
            continue;
        }
        let is_down = |button| gilrs.gamepads().any(|(_, gamepad)| gamepad.is_pressed(gilrs_button(button)));
        let lean = |axis| gilrs.gamepads().map(|(_, gamepad)| gamepad.value(axis)).sum::<f32>();
        for (button, is_down) in state.read(&is_down, lean(Axis::LeftStickX), -lean(Axis::LeftStickY)) {
            report_gamepad(context, button, is_down);
        }
    }
}

fn gilrs_button(button: GamepadButton) -> Button {
    match button {
        GamepadButton::Up => Button::DPadUp,
        GamepadButton::Left => Button::DPadLeft,
        GamepadButton::Down => Button::DPadDown,
        GamepadButton::Right => Button::DPadRight,
        GamepadButton::South => Button::South,
        GamepadButton::East => Button::East,
        GamepadButton::West => Button::West,
        GamepadButton::North => Button::North,
        GamepadButton::LeftBumper => Button::LeftTrigger,
        GamepadButton::RightBumper => Button::RightTrigger,
        GamepadButton::LeftTrigger => Button::LeftTrigger2,
        GamepadButton::RightTrigger => Button::RightTrigger2,
    }
}

/// Gives the screen this pass's presses and releases in order.
pub(crate) fn forward_gamepads(context: &Context, screen: &mut ScreenLoop) {
    let plugin = context.plugin_or_default::<Gamepads>();
    let mut gamepads = plugin.lock();
    gamepads.bindings = Some(screen.bindings().clone());
    for (button, is_down) in gamepads.changes.drain(..) {
        screen.set_gamepad_button(button, is_down);
    }
    // A button may have gone up in a pass that did not show this screen.
    for button in GamepadButton::ALL.into_iter().filter(|button| !gamepads.down.contains(button)) {
        screen.set_gamepad_button(button, false);
    }
}

impl egui::Plugin for Gamepads {
    fn debug_name(&self) -> &'static str {
        "gamepads"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.changes.clear();
        // The system reports a gamepad to every window.
        let bindings = self.bindings.take().filter(|_| input.focused);
        if bindings.is_none() {
            self.down.clear();
        }
        for (button, is_down) in mem::take(&mut self.reported) {
            let Some(bindings) = &bindings else { break };
            self.down.retain(|&held| held != button);
            self.down.extend(is_down.then_some(button));
            self.changes.push((button, is_down));
            if let Some(key) = button.key(bindings).and_then(egui_key).filter(|_| is_down) {
                let stroke = |pressed| Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers: Modifiers::NONE,
                };
                input.events.extend([stroke(true), stroke(false)]);
            }
        }
    }
}
