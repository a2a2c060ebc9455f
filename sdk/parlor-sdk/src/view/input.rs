//! What a player does to a view.

use super::{staging, wit};

/// Something that the player did. The first field is the id of a control of the manifest, or of a node.
///
/// ```
/// # use parlor_sdk::view::Input;
/// fn describe(input: Input) -> Option<String> {
///     match input {
///         Input::Pressed("fold") | Input::Clicked("fold") => Some("fold".into()),
///         Input::Dropped(card, "pile") => Some(format!("discard {card}")),
///         _ => None,
///     }
/// }
/// assert_eq!(describe(Input::Dropped("seven", "pile")).unwrap(), "discard seven");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input<'a> {
    /// A control's key went down. The system's key repeat is not passed on.
    Pressed(&'a str),
    /// A control's last key went up, or the window lost the focus.
    Released(&'a str),
    /// A button or a clickable node was chosen, by pointer or by keyboard.
    Clicked(&'a str),
    /// A cell of a clickable grid was chosen: its column and row, from the top left.
    CellClicked(&'a str, usize, usize),
    /// A toggle was switched to this.
    Toggled(&'a str, bool),
    /// A slider was moved to this.
    Slid(&'a str, f64),
    /// A text input now holds this.
    Edited(&'a str, &'a str),
    /// Enter was pressed in a text input that holds this.
    Submitted(&'a str, &'a str),
    /// A draggable node was dropped on the target with the second id.
    Dropped(&'a str, &'a str),
    /// The pointer did something at this x and y from the node's top left corner.
    Pointer(&'a str, f32, f32, PointerChange),
    /// A drag began on a node, or on this column and row of a grid that goes [`by_cell`](super::Node::by_cell).
    PickedUp(&'a str, Option<(usize, usize)>),
    /// A drag ended with no drop.
    DragCancelled(&'a str),
    /// A drag ended on the target with the second id, and either end is a grid that goes by cell.
    CellDropped(&'a str, Option<(usize, usize)>, &'a str, Option<(usize, usize)>),
    /// The pointer came onto a [`hoverable`](super::Node::hoverable) node, or onto another of its cells.
    Hovered(&'a str, Option<(usize, usize)>),
    /// The pointer left it.
    Unhovered(&'a str),
}

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PointerChange {
    /// A button went down.
    Press(PointerButton),
    /// It moved.
    Move,
    /// A button went up.
    Release(PointerButton),
    /// The wheel asks to move the content by this x and y.
    Wheel(f32, f32),
}

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointerButton {
    /// Usually the left one.
    Primary,
    /// Usually the right one.
    Secondary,
    /// The wheel's.
    Middle,
}

impl<'a> Input<'a> {
    pub(crate) fn from_staging(input: &'a staging::Input) -> Self {
        let id = input.id.as_str();
        let cell = |cell: &Option<wit::Cell>| cell.map(|cell| (cell.column as usize, cell.row as usize));
        match &input.gesture {
            staging::Gesture::PickedUp(at) => Self::PickedUp(id, cell(at)),
            staging::Gesture::DragCancelled => Self::DragCancelled(id),
            staging::Gesture::CellDropped(it) => Self::CellDropped(id, cell(&it.from), &it.target, cell(&it.to)),
            staging::Gesture::Hovered(at) => Self::Hovered(id, cell(at)),
            staging::Gesture::Unhovered => Self::Unhovered(id),
        }
    }

    pub(crate) fn from_wit(input: &'a wit::Input) -> Self {
        let id = input.id.as_str();
        match &input.gesture {
            wit::Gesture::Pressed => Self::Pressed(id),
            wit::Gesture::Released => Self::Released(id),
            wit::Gesture::Clicked => Self::Clicked(id),
            wit::Gesture::CellClicked(cell) => Self::CellClicked(id, cell.column as usize, cell.row as usize),
            wit::Gesture::Toggled(on) => Self::Toggled(id, *on),
            wit::Gesture::Slid(value) => Self::Slid(id, *value),
            wit::Gesture::Edited(text) => Self::Edited(id, text),
            wit::Gesture::Submitted(text) => Self::Submitted(id, text),
            wit::Gesture::DroppedOn(target) => Self::Dropped(id, target),
            wit::Gesture::Pointer(pointer) => {
                let change = match pointer.change {
                    wit::PointerChange::Press(button) => PointerChange::Press(PointerButton::from_wit(button)),
                    wit::PointerChange::Move => PointerChange::Move,
                    wit::PointerChange::Release(button) => PointerChange::Release(PointerButton::from_wit(button)),
                    wit::PointerChange::Wheel(by) => PointerChange::Wheel(by.x, by.y),
                };
                Self::Pointer(id, pointer.at.x, pointer.at.y, change)
            }
        }
    }
}

impl PointerButton {
    fn from_wit(button: wit::PointerButton) -> Self {
        match button {
            wit::PointerButton::Primary => Self::Primary,
            wit::PointerButton::Secondary => Self::Secondary,
            wit::PointerButton::Middle => Self::Middle,
        }
    }
}
