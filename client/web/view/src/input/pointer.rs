//! The `pointer` gesture: presses, moves, releases and the wheel, each where it happened. And hovering.

use emath::{Pos2, vec2};
use parlor_client_core::views::{Target, widgets};
use parlor_model::views::{Cell, Gesture, Gestures, Pointer, PointerButton, PointerChange};
use web_sys::{PointerEvent, WheelEvent};

use super::presses::position;
use super::{Controls, Heard, HitArea};

/// Each with its bit in an event's `buttons`.
const BUTTONS: [(u16, PointerButton); 3] =
    [(1, PointerButton::Primary), (2, PointerButton::Secondary), (4, PointerButton::Middle)];

/// The control that was pressed. It follows that pointer anywhere until its buttons are up again. A screen knows of
/// one pointer, so other fingers are left out meanwhile.
pub(super) struct Pointing {
    pub pointer: i32,
    control: String,
    at: Pos2,
    buttons: u16,
}

impl Controls {
    /// Reports how the pointer has changed to the control that holds it, or else to the one `under` it.
    pub(super) fn follow_pointer(&mut self, event: &PointerEvent, under: Option<&HitArea>) {
        let (pointer, at) = (event.pointer_id(), position(event));
        if self.pointing.as_ref().is_some_and(|held| held.pointer != pointer) {
            return;
        }
        let held = self.pointing.take();
        let holder = held.as_ref().and_then(|held| self.area_of(&held.control));
        let Some(area) = holder.as_ref().or(under.filter(|area| area.target.takes(Gestures::POINTER))) else { return };
        let is_enabled = area.target.control.enabled;
        let before = held.as_ref().map_or(0, |held| held.buttons);
        let buttons = if is_enabled { event.buttons() } else { event.buttons() & before };
        if is_enabled && held.is_none_or(|held| held.at != at) {
            self.point(area, at, PointerChange::Move);
        }
        self.change_buttons(area, at, before, buttons);
        self.pointing =
            (buttons != 0).then(|| Pointing { pointer, control: area.target.control.id.clone(), at, buttons });
    }

    /// Tells the screen what a mouse or a pen has moved over. A new view does not count, or a card that rises when it is
    /// hovered would bob for ever under a pointer that rests on its edge.
    pub(super) fn hover_at(&mut self, mouse: Option<Pos2>) {
        let mut nodes = self.renderer.tree.iter().flat_map(|tree| &tree.view.nodes);
        let at = mouse.filter(|_| nodes.any(|node| node.note().traits.hover) && self.is_live());
        let over = at.and_then(|at| Some((self.area_at(at, &|it| it.hovers() || it.is_shield)?, at)));
        let over = over.filter(|(area, _)| area.target.hovers());
        let mut inputs = Vec::new();
        self.hover.set(over.as_ref().map(|(area, at)| (&area.target, area.cell_at(*at))), &mut inputs);
        self.heard.extend(inputs.into_iter().map(Heard::Input));
    }

    pub(super) fn release_pointer(&mut self) {
        if let Some(held) = self.pointing.take()
            && let Some(area) = self.area_of(&held.control)
        {
            self.change_buttons(&area, held.at, held.buttons, 0);
        }
    }

    pub(super) fn wheel(&mut self, event: &WheelEvent) {
        let at = position(event);
        let held = self.pointing.as_ref().and_then(|held| self.area_of(&held.control));
        let area = held.or_else(|| self.area_at(at, &Target::is_active));
        // With Ctrl the wheel is the browser's zoom.
        let area = area.filter(|area| area.target.takes(Gestures::POINTER) && self.is_live() && !event.ctrl_key());
        let Some((area, tree)) = area.zip(self.renderer.tree.as_ref()) else { return };
        // A scrolling area around the node must not move too.
        event.prevent_default();
        let (scale, mode) = (tree.look.scale, event.delta_mode());
        let delta = -vec2(event.delta_x() as f32, event.delta_y() as f32);
        let points = match mode {
            WheelEvent::DOM_DELTA_LINE => delta * scale.length(widgets::LINE),
            WheelEvent::DOM_DELTA_PAGE => delta * area.rect.size(),
            _ => delta,
        };
        self.point(&area, at, PointerChange::Wheel(scale.units(points)));
    }

    /// The keyboard stands in for the pointer.
    pub(super) fn point_at_cell(&mut self, area: &HitArea, cell: Cell, change: PointerChange) {
        if let Some(cell_grid) = area.cell_grid.filter(|_| area.target.takes(Gestures::POINTER)) {
            self.point(area, area.in_window(cell_grid.rect(cell).center()), change);
        }
    }

    fn change_buttons(&mut self, area: &HitArea, at: Pos2, before: u16, after: u16) {
        for (bit, button) in BUTTONS.into_iter().filter(|(bit, _)| (before ^ after) & bit != 0) {
            self.point(
                area,
                at,
                if after & bit == 0 { PointerChange::Release(button) } else { PointerChange::Press(button) },
            );
        }
    }

    fn point(&mut self, area: &HitArea, at: Pos2, change: PointerChange) {
        let at = self.renderer.tree.as_ref().map(|tree| tree.look.scale.units(area.upright(at) - area.rect.min));
        self.report(at.map(|at| area.target.input(Gesture::Pointer(Pointer { at, change }))));
    }
}
