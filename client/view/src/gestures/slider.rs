//! How the pointer and the keys move a slider.

use egui::accesskit::{Action, ActionData};
use egui::{Key, Rect, Response, Ui};
use parlor_model::views::Slider;

use super::{keep_focus, plain_keys};

/// The steps in which a key crosses a slider that has none of its own.
const KEY_STEPS: f64 = 100.0;

/// The value under the pointer, while it holds the slider.
pub(super) fn by_pointer(slider: Slider, track: Rect, response: &Response) -> Option<f64> {
    let share = (response.interact_pointer_pos()?.x - track.left()) / track.width().max(1.0);
    Some(allowed(slider, slider.min + (slider.max - slider.min) * f64::from(share.clamp(0.0, 1.0))))
}

/// The value after this pass's keys and requests of assistive technology, if they changed it.
pub(super) fn by_keys(ui: &Ui, slider: Slider, response: &Response) -> Option<f64> {
    let step = if slider.step > 0.0 { slider.step } else { (slider.max - slider.min) / KEY_STEPS };
    let mut value = None;
    for key in if response.has_focus() { plain_keys(ui) } else { Vec::new() } {
        let before = value.unwrap_or(slider.value);
        value = Some(match key {
            Key::ArrowLeft => before - step,
            Key::ArrowRight => before + step,
            Key::PageDown => before - 10.0 * step,
            Key::PageUp => before + 10.0 * step,
            Key::Home => slider.min,
            Key::End => slider.max,
            _ => continue,
        });
        keep_focus(ui);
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

/// The nearest step, or an end.
fn allowed(Slider { min, max, step, .. }: Slider, value: f64) -> f64 {
    let stepped = min + ((value - min) / step).round() * step;
    if value >= max {
        max
    } else if stepped.is_finite() {
        stepped
    } else {
        value
    }
    .max(min)
    .min(max)
}
