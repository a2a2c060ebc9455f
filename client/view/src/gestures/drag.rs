//! Drag and drop. The pointer drags a node or a cell; a click or a key takes it in hand, and another puts it on a target.

use egui::{Event, Id, Key, Pos2, Ui, Vec2};
use parlor_client_core::views::Load;
use parlor_model::views::Input;

use super::hit_area::front;
use super::{Controls, HitArea, was_struck};

pub(crate) struct Drag {
    pub load: Load,
    /// None when it is in hand.
    pub(super) grip: Option<Grip>,
}

#[derive(Clone, Copy)]
pub(super) struct Grip {
    /// Where the pointer holds the load, from its middle.
    hold: Vec2,
    /// Where the pointer was last seen.
    at: Pos2,
    /// The control that it would be dropped on there.
    over: Option<Id>,
}

impl Drag {
    /// Where the pointer has brought the load's middle.
    pub(crate) fn center(&self) -> Option<Pos2> {
        self.grip.map(|grip| grip.at - grip.hold)
    }
}

impl Controls {
    /// The drag that has taken something from this control.
    pub(crate) fn drag_of(&self, control: &str) -> Option<&Drag> {
        self.drag.as_ref().filter(|drag| drag.load.control == control)
    }

    pub(crate) fn would_drop_on(&self, area: &HitArea) -> bool {
        self.drag.as_ref().is_some_and(|drag| drag.load.fits(area))
    }

    /// Where the pointer is, if it holds a load over this control.
    pub(crate) fn drop_point(&self, area: &HitArea) -> Option<Pos2> {
        self.drag.as_ref()?.grip.filter(|grip| grip.over == Some(area.id)).map(|grip| grip.at)
    }

    /// Ends any drag without a drop.
    pub(crate) fn cancel_drag(&mut self) -> Option<Input> {
        self.end_drag().map(|load| load.cancelled())
    }

    /// Starts a drag of what the pointer was pressed on. It has gone `from` there to `at`.
    pub(super) fn lift(&mut self, areas: &[HitArea], area: &HitArea, [from, at]: [Pos2; 2]) -> Vec<Input> {
        let Some(load) = Load::of(area, area.cell_at(from)) else { return Vec::new() };
        let inputs = self.cancel_drag().into_iter().chain([load.picked_up()]).collect();
        let over = areas.iter().rfind(|target| load.fits(target) && target.contains(at)).map(|target| target.id);
        let grip = Grip { hold: from - area.center(load.cell), at, over };
        self.drag = Some(Drag { load, grip: Some(grip) });
        inputs
    }

    /// Takes a control or its cell in hand, and returns the first target, with its cursor under the load.
    pub(super) fn take_in_hand(&mut self, load: Load, area: &HitArea, areas: &[HitArea]) -> Option<Id> {
        let target = [area].into_iter().chain(areas).find(|target| load.fits(target));
        if let Some(target) = target.filter(|target| target.traits.cells) {
            self.cursors.extend(target.cell_at(area.center(load.cell)).map(|cell| (target.id, cell)));
        }
        self.drag = Some(Drag { load, grip: None });
        target.map(|target| target.id)
    }

    /// Follows the pointer. Ends any drag on Escape or when the view loses the focus, and one by the pointer when that
    /// lets go.
    pub(super) fn carry(&mut self, ui: &Ui) -> Option<Input> {
        let drag = self.drag.as_mut()?;
        let (is_held, at) = ui.input(|input| (input.pointer.primary_down(), input.pointer.interact_pos()));
        let target = at.and_then(|at| front(ui, &self.areas, at, |target| drag.load.fits(target)));
        if let Some(grip) = &mut drag.grip {
            (grip.at, grip.over) = (at.unwrap_or(grip.at), target.map(|target| target.id));
        }
        let (is_in_hand, own) = (drag.grip.is_none(), drag.load.control.clone());
        let dropped = target.zip(at).map(|(target, at)| drag.load.dropped(target, target.cell_at(at)));

        let is_typing_elsewhere = ui.ctx().text_edit_focused()
            && ui.memory(|memory| memory.focused()).is_some_and(|focused| !self.contains(focused));
        let has_lost_focus = !ui.is_enabled()
            || ui.input(|input| input.events.contains(&Event::WindowFocused(false)))
            || !ui.memory(|memory| memory.allows_interaction(ui.layer_id()))
            || is_in_hand && is_typing_elsewhere;
        let is_escaped = was_struck(ui, Key::Escape);
        if is_escaped && is_in_hand {
            ui.memory_mut(|memory| memory.request_focus(self.id_of(&own)));
        }
        if has_lost_focus || is_escaped {
            self.cancel_drag()
        } else if is_in_hand || is_held {
            None
        } else {
            self.end_drag().map(|load| dropped.unwrap_or_else(|| load.cancelled()))
        }
    }

    fn end_drag(&mut self) -> Option<Load> {
        let drag = self.drag.take()?;
        let area = self.areas.iter().find(|area| area.control.id == drag.load.control);
        if let (Some(center), Some(area), None) = (drag.center(), area, drag.load.cell) {
            self.let_go = Some((drag.load.control.clone(), center - area.center(None)));
        }
        Some(drag.load)
    }
}
