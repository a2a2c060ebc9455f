//! Where a control was painted, and what kind it is.

use egui::{Id, Rect};
use parlor_model::views::{Control, Gesture, Gestures, Input, Slider};

use super::CellGrid;

/// A control as it was painted.
pub(crate) struct HitArea {
    pub id: Id,
    pub control: Control,
    pub kind: Kind,
    pub rect: Rect,
    /// The part of it that is in view.
    pub reach: Rect,
    pub cell_grid: Option<CellGrid>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Plain,
    Button,
    Toggle(bool),
    /// With the track of its knob.
    Slider(Slider, Rect),
    TextInput,
    Grid,
}

impl HitArea {
    pub(super) fn takes(&self, gesture: Gestures) -> bool {
        self.control.enabled && self.control.gestures.intersects(gesture)
    }

    /// Whether choosing it means something by itself.
    pub(super) fn is_clickable(&self) -> bool {
        self.takes(Gestures::CLICK) || self.control.enabled && matches!(self.kind, Kind::Button | Kind::Toggle(_))
    }

    /// Whether it takes any input other than a drop.
    pub(super) fn is_active(&self) -> bool {
        self.control.enabled && !matches!(self.kind, Kind::Plain | Kind::Grid)
            || self.takes(Gestures::CLICK | Gestures::DRAG | Gestures::POINTER)
    }

    pub(super) fn input(&self, gesture: Gesture) -> Input {
        Input { id: self.control.id.clone(), gesture }
    }
}
