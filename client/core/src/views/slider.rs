//! Which values a slider takes, and how the pointer and the keys move it.

use emath::{Rect, vec2};
use parlor_model::PhysicalKey;
use parlor_model::views::Slider;

use super::Scale;

/// Across the knob, in the view's units.
pub const KNOB: f32 = 18.0;
/// The steps in which a key crosses a slider that has none of its own.
const KEY_STEPS: f64 = 100.0;

/// Where the middle of the knob can be within `rect`, with the knob's size as its height.
pub fn track(rect: Rect, scale: Scale) -> Rect {
    let knob = scale.length(KNOB).min(rect.size().min_elem());
    Rect::from_center_size(rect.center(), vec2(rect.width() - knob, knob))
}

/// How far along the track the knob is, from 0 to 1.
pub fn share(Slider { value, min, max, .. }: Slider) -> f32 {
    if max > min { ((value - min) / (max - min)).clamp(0.0, 1.0) as f32 } else { 0.0 }
}

/// The value under a pointer at `x`.
pub fn value_at(slider: Slider, track: Rect, x: f32) -> f64 {
    let share = (x - track.left()) / track.width().max(1.0);
    allowed(slider, slider.min + (slider.max - slider.min) * f64::from(share.clamp(0.0, 1.0)))
}

/// By how much an arrow key moves it.
pub fn key_step(slider: Slider) -> f64 {
    if slider.step > 0.0 { slider.step } else { (slider.max - slider.min) / KEY_STEPS }
}

/// None for a key that means nothing to a slider.
pub fn after_key(slider: Slider, key: PhysicalKey) -> Option<f64> {
    let step = key_step(slider);
    let value = match key.code() {
        "ArrowLeft" => slider.value - step,
        "ArrowRight" => slider.value + step,
        "PageDown" => slider.value - 10.0 * step,
        "PageUp" => slider.value + 10.0 * step,
        "Home" => slider.min,
        "End" => slider.max,
        _ => return None,
    };
    Some(allowed(slider, value))
}

/// The nearest step, or an end.
pub fn allowed(Slider { min, max, step, .. }: Slider, value: f64) -> f64 {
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
