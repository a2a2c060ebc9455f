"""A player's input, from the WIT's."""

from typing import Any

from wit_world.imports import views

from .. import input as own


def read_input(given: views.Input) -> own.Input:
    match given.gesture:
        case views.Gesture_Pressed():
            return own.Pressed(given.id)
        case views.Gesture_Released():
            return own.Released(given.id)
        case views.Gesture_Clicked():
            return own.Clicked(given.id)
        case views.Gesture_CellClicked(cell):
            return own.CellClicked(given.id, cell.column, cell.row)
        case views.Gesture_Toggled(on):
            return own.Toggled(given.id, on)
        case views.Gesture_Slid(value):
            return own.Slid(given.id, value)
        case views.Gesture_Edited(text):
            return own.Edited(given.id, text)
        case views.Gesture_Submitted(text):
            return own.Submitted(given.id, text)
        case views.Gesture_DroppedOn(target):
            return own.Dropped(given.id, target)
        case views.Gesture_Pointer(pointer):
            return read_pointer(given.id, pointer.at, pointer.change)


def read_pointer(node: str, at: views.Point, change: views.PointerChange) -> own.Pointer:
    if isinstance(change, views.PointerChange_Move):
        return own.Pointer(node, "move", at.x, at.y)
    if isinstance(change, views.PointerChange_Wheel):
        return own.Pointer(node, "wheel", at.x, at.y, wheel=(change.value.x, change.value.y))
    button: Any = change.value.name.lower()
    return own.Pointer(
        node, "press" if isinstance(change, views.PointerChange_Press) else "release", at.x, at.y, button
    )
