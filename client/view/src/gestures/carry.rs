//! Drag and drop. The pointer drags a node; a click or a key takes it in hand, and another puts it on a target.

use egui::{Key, PointerButton, Response, Ui, Vec2};
use parlor_model::views::{Gesture, Gestures, Input};

use super::{Controls, Spot, was_struck};

pub(super) struct Carry {
    pub control: String,
    /// Where the pointer holds the node, from its corner. None when it is in hand.
    pub grip: Option<Vec2>,
}

impl Carry {
    pub(super) fn by_pointer(ui: &Ui, spot: &Spot, response: &Response) -> Option<Self> {
        let pressed_at = ui.input(|input| input.pointer.press_origin())?;
        let is_lifted = spot.takes(Gestures::DRAG) && response.drag_started_by(PointerButton::Primary);
        is_lifted.then(|| Self { control: spot.control.id.clone(), grip: Some(pressed_at - spot.rect.min) })
    }

    pub(super) fn in_hand(spot: &Spot) -> Self {
        Self { control: spot.control.id.clone(), grip: None }
    }

    pub(super) fn fits(&self, target: &Spot) -> bool {
        target.takes(Gestures::DROP) && target.control.id != self.control
    }

    pub(super) fn drop_on(self, target: &Spot) -> Input {
        Input { id: self.control, gesture: Gesture::DroppedOn(target.control.id.clone()) }
    }
}

impl Controls {
    pub(crate) fn pointer_grip(&self, control: &str) -> Option<Vec2> {
        self.carry.as_ref().filter(|carry| carry.control == control)?.grip
    }

    pub(crate) fn is_in_hand(&self, control: &str) -> bool {
        self.carry.as_ref().is_some_and(|carry| carry.control == control && carry.grip.is_none())
    }

    /// Whether something other than this control is being carried.
    pub(crate) fn would_drop_on(&self, control: &str) -> bool {
        self.carry.as_ref().is_some_and(|carry| carry.control != control)
    }

    /// Ends the carry on Escape, and a drag when the pointer lets go.
    pub(super) fn put_down(&mut self, ui: &Ui) -> Option<Input> {
        if was_struck(ui, Key::Escape)
            && let Some(carry) = self.carry.take()
        {
            if carry.grip.is_none() {
                ui.memory_mut(|memory| memory.request_focus(self.id_of(&carry.control)));
            }
            return None;
        }
        let (is_held, at) = ui.input(|input| (input.pointer.primary_down(), input.pointer.interact_pos()));
        let carry = self.carry.take_if(|carry| carry.grip.is_some() && !is_held)?;
        let target =
            self.spots.iter().rfind(|spot| carry.fits(spot) && at.is_some_and(|at| spot.reach.contains(at)))?;
        Some(carry.drop_on(target))
    }
}
