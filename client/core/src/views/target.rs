//! What a control takes, and what choosing it means.

use parlor_model::views::{Cell, CellLook, Control, Gesture, Gestures, Input, Node, Slider, Traits, Widget};

/// A node that takes input.
#[derive(Clone)]
pub struct Target {
    pub control: Control,
    pub kind: TargetKind,
    pub traits: Traits,
    /// What a click on it puts on the clipboard.
    pub copies: Option<String>,
    /// Whether it is disabled, and still takes a click away from what it covers, as one card of a fan does. Only a
    /// keyed control does that, so a screen without notes behaves as it always has.
    pub is_shield: bool,
    /// Of a grid whose cells are dragged: its columns, and for each cell whether it has something to pick up.
    filled: (u32, Vec<bool>),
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
    pub fn of(node: &Node) -> Option<Self> {
        let kind = match node.widget {
            Widget::Button => TargetKind::Button,
            Widget::Toggle(is_on) => TargetKind::Toggle(is_on),
            Widget::Slider(slider) => TargetKind::Slider(slider),
            Widget::TextInput(_) => TargetKind::TextInput,
            Widget::Grid(_) => TargetKind::Grid,
            _ => TargetKind::Plain,
        };
        let (control, note) = (node.control.clone()?, node.note());
        let is_filled = |look: &CellLook| look.image.is_some() || look.text.is_some();
        let filled = match &node.widget {
            Widget::Grid(grid) if note.traits.cells && control.gestures.contains(Gestures::DRAG) => {
                (grid.columns, grid.cells.iter().map(|&look| is_filled(&grid.looks[usize::from(look)])).collect())
            }
            _ => (0, Vec::new()),
        };
        let is_shield = !control.enabled && note.motion.is_some();
        Some(Self { control, kind, traits: note.traits, copies: note.copies.clone(), is_shield, filled })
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

    /// Whether Escape clicks it, while it is within a modal node.
    pub fn is_cancel(&self) -> bool {
        self.is_clickable() && self.control.id.rsplit(':').next() == Some("cancel")
    }

    /// Whether it takes any input other than a drop.
    pub fn is_active(&self) -> bool {
        self.control.enabled && !matches!(self.kind, TargetKind::Plain | TargetKind::Grid)
            || self.takes(Gestures::CLICK | Gestures::DRAG | Gestures::POINTER)
    }

    /// Whether the screen is told when the pointer is over it.
    pub fn hovers(&self) -> bool {
        self.control.enabled && self.traits.hover
    }

    /// The cell that a drag, a drop or a hover at `cell` names, which is none unless it goes by cell. If it does, a
    /// place beside its cells is no place at all.
    pub(super) fn place(&self, cell: Option<Cell>) -> Option<Option<Cell>> {
        if self.traits.cells { cell.map(Some) } else { Some(None) }
    }

    pub(super) fn can_lift(&self, cell: Option<Cell>) -> bool {
        let (columns, filled) = &self.filled;
        let is_filled = |Cell { column, row }| {
            column < *columns && filled.get(row as usize * *columns as usize + column as usize) == Some(&true)
        };
        self.takes(Gestures::DRAG) && cell.is_none_or(is_filled)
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
