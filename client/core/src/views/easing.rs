//! The curve of every motion. It starts at speed, so a motion that takes over from another or from a drag has no pause.

/// [`ease`], as CSS writes it.
pub const EASING_CSS: &str = "cubic-bezier(.333,1,.667,1)";

/// How much of the way is done after this share of the time. Both go from 0 to 1.
pub fn ease(time: f32) -> f32 {
    let rest = 1.0 - time.clamp(0.0, 1.0);
    1.0 - rest * rest * rest
}
