//! Input in the form that a client gives it to a component.

use crate::contract::bindings::parlor::game::views::{self as wit, Gesture};
use crate::view::{Input, PointerButton, PointerChange};

pub(super) fn to_wit(input: Input<'_>) -> wit::Input {
    let (id, gesture) = match input {
        Input::Pressed(id) => (id, Gesture::Pressed),
        Input::Released(id) => (id, Gesture::Released),
        Input::Clicked(id) => (id, Gesture::Clicked),
        Input::CellClicked(id, column, row) => {
            (id, Gesture::CellClicked(wit::Cell { column: column as u32, row: row as u32 }))
        }
        Input::Toggled(id, on) => (id, Gesture::Toggled(on)),
        Input::Slid(id, value) => (id, Gesture::Slid(value)),
        Input::Edited(id, text) => (id, Gesture::Edited(text.into())),
        Input::Submitted(id, text) => (id, Gesture::Submitted(text.into())),
        Input::Dropped(id, target) => (id, Gesture::DroppedOn(target.into())),
        Input::Pointer(id, x, y, change) => {
            (id, Gesture::Pointer(wit::Pointer { at: wit::Point { x, y }, change: pointer_change(change) }))
        }
    };
    wit::Input { id: id.into(), gesture }
}

fn pointer_change(change: PointerChange) -> wit::PointerChange {
    let button = |button| match button {
        PointerButton::Primary => wit::PointerButton::Primary,
        PointerButton::Secondary => wit::PointerButton::Secondary,
        PointerButton::Middle => wit::PointerButton::Middle,
    };
    match change {
        PointerChange::Press(pressed) => wit::PointerChange::Press(button(pressed)),
        PointerChange::Move => wit::PointerChange::Move,
        PointerChange::Release(released) => wit::PointerChange::Release(button(released)),
        PointerChange::Wheel(x, y) => wit::PointerChange::Wheel(wit::Point { x, y }),
    }
}
