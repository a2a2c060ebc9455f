//! Whether the player is using a finger.

use egui::{Context, Event, RawInput};

/// Goes by the last thing that was used, since many laptops have both a touch screen and a mouse.
#[derive(Default)]
pub(crate) struct Touch(bool);

pub(crate) fn uses_touch(context: &Context) -> bool {
    context.plugin_or_default::<Touch>().lock().0
}

impl egui::Plugin for Touch {
    fn debug_name(&self) -> &'static str {
        "touch"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        // A finger moves the pointer too, so only a mouse's own motion tells of a mouse.
        if input.events.iter().any(|event| matches!(event, Event::Touch { .. })) {
            self.0 = true;
        } else if input.events.iter().any(|event| matches!(event, Event::MouseMoved(_))) {
            self.0 = false;
        }
    }
}
