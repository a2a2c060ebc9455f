//! What a control takes, and what choosing it means.

use parlor_model::views::{Cell, Control, Gesture, Gestures, Input, Node, Slider, Widget};

/// A node that takes input.
#[derive(Clone)]
pub struct Target {
    pub control: Control,
    pub kind: TargetKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TargetKind {
    Plain,
    Button,
    Toggle(bool),
    Slider(Slider),
    TextInput,
    Grid,
}

impl Target {
    /// What assistive technology is told of a control that can be dragged.
    pub const DRAG_HINT: &str = "Space picks it up.";

    pub fn of(node: &Node) -> Option<Self> {
        let kind = match node.widget {
            Widget::Button => TargetKind::Button,
            Widget::Toggle(is_on) => TargetKind::Toggle(is_on),
            Widget::Slider(slider) => TargetKind::Slider(slider),
            Widget::TextInput(_) => TargetKind::TextInput,
            Widget::Grid(_) => TargetKind::Grid,
            _ => TargetKind::Plain,
        };
        Some(Self { control: node.control.clone()?, kind })
    }

    /// Whether it takes any of these.
    pub fn takes(&self, gestures: Gestures) -> bool {
        self.control.enabled && self.control.gestures.intersects(gestures)
    }

    /// Whether choosing it means something by itself.
    pub fn is_clickable(&self) -> bool {
        let is_built_in = matches!(self.kind, TargetKind::Button | TargetKind::Toggle(_));
        self.takes(Gestures::CLICK) || self.control.enabled && is_built_in
    }

    /// Whether it takes any input other than a drop.
    pub fn is_active(&self) -> bool {
        self.control.enabled && !matches!(self.kind, TargetKind::Plain | TargetKind::Grid)
            || self.takes(Gestures::CLICK | Gestures::DRAG | Gestures::POINTER)
    }

    /// Whether the control with this id can be dropped on it.
    pub fn accepts(&self, dragged: &str) -> bool {
        self.takes(Gestures::DROP) && self.control.id != dragged
    }

    /// Whether choosing it takes it in hand. Only Space does that to one that can also be clicked.
    pub fn is_picked_up(&self, by_space: bool) -> bool {
        self.takes(Gestures::DRAG) && (by_space || !self.is_clickable())
    }

    /// What choosing it tells the screen. A grid needs the cell.
    pub fn chosen(&self, cell: Option<Cell>) -> Option<Input> {
        let gesture = match self.kind {
            _ if !self.is_clickable() => None,
            TargetKind::Toggle(is_on) => Some(Gesture::Toggled(!is_on)),
            TargetKind::Grid => cell.map(Gesture::CellClicked),
            _ => Some(Gesture::Clicked),
        };
        gesture.map(|gesture| self.input(gesture))
    }

    pub fn input(&self, gesture: Gesture) -> Input {
        Input { id: self.control.id.clone(), gesture }
    }
}
