//! The displays that simulated players have.

use parlor_model::Conditions;

/// The area that a view gets, in CSS pixels, and whether a finger is used on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Display {
    pub(crate) size: [u32; 2],
    pub(crate) touch: bool,
}

impl Display {
    pub(crate) const WINDOW: Self = Self { size: [1280, 720], touch: false };
    /// What is left of an upright phone of 360 by 640.
    pub(crate) const PHONE: Self = Self { size: [360, 590], touch: true };
    /// A screen must cope with any shape, so some of these are odd.
    pub(crate) const ALL: [Self; 6] = [
        Self::WINDOW,
        Self::PHONE,
        Self { size: [1024, 768], touch: true },
        Self { size: [700, 700], touch: false },
        Self { size: [400, 800], touch: false },
        Self { size: [720, 240], touch: true },
    ];

    pub(crate) fn aspect(self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }

    /// The conditions of the same player on this display.
    pub(crate) fn apply(self, conditions: &Conditions) -> Conditions {
        let [width, height] = self.size.map(|side| side as f32);
        Conditions { width, height, touch: self.touch, ..conditions.clone() }
    }
}
