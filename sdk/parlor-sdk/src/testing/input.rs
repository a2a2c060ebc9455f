//! Input in the form that a client gives it to a component.

use crate::contract::bindings::exports::parlor::game1_1_0::staging;
use crate::contract::bindings::parlor::game1_0_0::views::{self as wit, Gesture};
use crate::view::{Input, PointerButton, PointerChange};

pub(super) enum Given {
    Core(wit::Input),
    Staged(staging::Input),
}

/// `after` is how many events of the core come before it.
pub(super) fn to_wit(input: Input<'_>, after: usize) -> Given {
    let staged = |id: &str, gesture| Given::Staged(staging::Input { after: after as u32, id: id.into(), gesture });
    let cell =
        |at: Option<(usize, usize)>| at.map(|(column, row)| wit::Cell { column: column as u32, row: row as u32 });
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
        Input::PickedUp(id, at) => return staged(id, staging::Gesture::PickedUp(cell(at))),
        Input::DragCancelled(id) => return staged(id, staging::Gesture::DragCancelled),
        Input::CellDropped(id, from, target, to) => {
            let drop = staging::CellDrop { from: cell(from), target: target.into(), to: cell(to) };
            return staged(id, staging::Gesture::CellDropped(drop));
        }
        Input::Hovered(id, at) => return staged(id, staging::Gesture::Hovered(cell(at))),
        Input::Unhovered(id) => return staged(id, staging::Gesture::Unhovered),
    };
    Given::Core(wit::Input { id: id.into(), gesture })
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
