//! Drag and drop. The pointer drags a node; a click or a key takes it in hand, and another puts it on a target.

use egui::{Key, PointerButton, Response, Ui, Vec2};
use parlor_model::views::{Gesture, Gestures, Input};

use super::{Controls, HitArea, was_struck};

pub(super) struct Drag {
    pub control: String,
    /// Where the pointer holds the node, from its corner. None when it is in hand.
    pub grip: Option<Vec2>,
}

impl Drag {
    pub(super) fn by_pointer(ui: &Ui, area: &HitArea, response: &Response) -> Option<Self> {
        let pressed_at = ui.input(|input| input.pointer.press_origin())?;
        let is_lifted = area.takes(Gestures::DRAG) && response.drag_started_by(PointerButton::Primary);
        is_lifted.then(|| Self { control: area.control.id.clone(), grip: Some(pressed_at - area.rect.min) })
    }

    pub(super) fn in_hand(area: &HitArea) -> Self {
        Self { control: area.control.id.clone(), grip: None }
    }

    pub(super) fn fits(&self, target: &HitArea) -> bool {
        target.accepts(&self.control)
    }

    pub(super) fn drop_on(self, target: &HitArea) -> Input {
        Input { id: self.control, gesture: Gesture::DroppedOn(target.control.id.clone()) }
    }
}

impl Controls {
    pub(crate) fn pointer_grip(&self, control: &str) -> Option<Vec2> {
        self.drag.as_ref().filter(|drag| drag.control == control)?.grip
    }

    pub(crate) fn is_in_hand(&self, control: &str) -> bool {
        self.drag.as_ref().is_some_and(|drag| drag.control == control && drag.grip.is_none())
    }

    /// Whether something other than this control is being dragged.
    pub(crate) fn would_drop_on(&self, control: &str) -> bool {
        self.drag.as_ref().is_some_and(|drag| drag.control != control)
    }

    /// Ends any drag on Escape, and one by the pointer when that lets go.
    pub(super) fn put_down(&mut self, ui: &Ui) -> Option<Input> {
        if was_struck(ui, Key::Escape)
            && let Some(drag) = self.drag.take()
        {
            if drag.grip.is_none() {
                ui.memory_mut(|memory| memory.request_focus(self.id_of(&drag.control)));
            }
            return None;
        }
        let (is_held, at) = ui.input(|input| (input.pointer.primary_down(), input.pointer.interact_pos()));
        let drag = self.drag.take_if(|drag| drag.grip.is_some() && !is_held)?;
        let target = self.areas.iter().rfind(|area| drag.fits(area) && at.is_some_and(|at| area.reach.contains(at)))?;
        Some(drag.drop_on(target))
    }
}
