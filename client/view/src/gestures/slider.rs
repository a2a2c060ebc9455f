//! How the pointer and the keys move a slider.

use egui::accesskit::{Action, ActionData};
use egui::{Response, Ui};
use parlor_client_core::views::slider::{after_key, allowed, key_step, value_at};
use parlor_model::views::Slider;

use super::{HitArea, keep_focus, plain_keys};
use crate::keyboard::physical;

/// The value under the pointer, while it holds the slider.
pub(super) fn by_pointer(slider: Slider, area: &HitArea, response: &Response) -> Option<f64> {
    Some(value_at(slider, area.track, area.unturned(response.interact_pointer_pos()?).x))
}

/// The value after this pass's keys and requests of assistive technology, if they changed it.
pub(super) fn by_keys(ui: &Ui, slider: Slider, response: &Response) -> Option<f64> {
    let step = key_step(slider);
    let mut value = None;
    for key in plain_keys(ui).into_iter().filter(|_| response.has_focus()).filter_map(physical) {
        if let Some(moved) = after_key(Slider { value: value.unwrap_or(slider.value), ..slider }, key) {
            value = Some(moved);
            keep_focus(ui);
        }
    }
    ui.input(|input| {
        for (action, change) in [(Action::Increment, step), (Action::Decrement, -step)] {
            if input.has_accesskit_action_request(response.id, action) {
                value = Some(slider.value + change);
            }
        }
        for request in input.accesskit_action_requests(response.id, Action::SetValue) {
            if let Some(ActionData::NumericValue(wanted)) = request.data {
                value = Some(wanted);
            }
        }
    });
    value.map(|value| allowed(slider, value)).filter(|value| *value != slider.value)
}
