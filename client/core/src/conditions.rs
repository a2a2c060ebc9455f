//! Decides when a screen hears of a change in its conditions.

use parlor_model::Conditions;

/// For how many runs the area must keep its size before a small change is told.
const SETTLING_RUNS: u8 = 4;
/// A change of the area by this share is told at once, as when a phone is turned.
const LEAP: f32 = 0.125;

/// Holds back the sizes that a window passes through while it is resized.
#[derive(Default)]
pub(crate) struct Settling {
    size: (f32, f32),
    runs: u8,
}

impl Settling {
    /// Whether this run is to tell the screen.
    pub(crate) fn is_due(&mut self, told: &Conditions, now: &Conditions) -> bool {
        let size = (now.width, now.height);
        self.runs = if size == self.size { self.runs.saturating_add(1) } else { 0 };
        self.size = size;
        let leaps = |told: f32, now: f32| (now - told).abs() > told * LEAP;
        let is_urgent = (&told.language, told.touch, told.rated) != (&now.language, now.touch, now.rated)
            || leaps(told.width, now.width)
            || leaps(told.height, now.height);
        is_urgent || told != now && self.runs >= SETTLING_RUNS
    }
}
