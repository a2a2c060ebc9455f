//! The input that comes back from a view.

use super::Point;

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub id: String,
    pub gesture: Gesture,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Pressed,
    Released,
    Clicked,
    CellClicked(Cell),
    Toggled(bool),
    Slid(f64),
    Edited(String),
    Submitted(String),
    DroppedOn(String),
    Pointer(Pointer),
    /// A screen that does not export `staging` is not told.
    Staging(StagingGesture),
}

/// A cell is given for a grid with the trait `cells`.
#[derive(Clone, Debug, PartialEq)]
pub enum StagingGesture {
    PickedUp(Option<Cell>),
    DragCancelled,
    CellDropped { from: Option<Cell>, target: String, to: Option<Cell> },
    Hovered(Option<Cell>),
    Unhovered,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub column: u32,
    pub row: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub at: Point,
    pub change: PointerChange,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerChange {
    Press(PointerButton),
    Move,
    Release(PointerButton),
    Wheel(Point),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerButton {
    Primary,
    Secondary,
    Middle,
}
