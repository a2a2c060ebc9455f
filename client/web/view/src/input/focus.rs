//! Where the focus goes within a view.

use emath::{Vec2, vec2};
use parlor_client_core::views::Target;
use parlor_model::PhysicalKey;
use parlor_model::views::Cell;
use web_sys::Event;

use super::keys::Focus;
use super::{Controls, HitArea};
use crate::dom;

impl Controls {
    pub(super) fn focus_moved(&mut self) {
        if matches!(self.focus(), Focus::Typing | Focus::Dialog) {
            self.release_keys(&|_| true);
        }
        self.show_cursor();
        self.mark_drag();
        let focused = self.renderer.tree.as_ref().and_then(|tree| Some(&tree.parts[tree.focused()?]));
        if let Some(part) = focused.filter(|_| self.focus() != Focus::Typing) {
            self.tooltip.show(Some(part.element.clone().into()), false);
        }
    }

    pub(super) fn give_focus(&mut self, index: usize) {
        if let Some((_, part)) = self.node(index) {
            part.handle().focus().ok();
            self.focus_moved();
        }
    }

    /// Gives the keyboard to the game, with no control in focus.
    pub(super) fn drop_focus(&mut self) {
        self.renderer.element.focus().ok();
    }

    /// Takes the focus into a modal node that has come, and back from one that has gone.
    pub(super) fn follow_modal(&mut self) -> Option<()> {
        let id = |index| self.renderer.tree.as_ref()?.target(index).map(|target| target.control.id);
        let has_modal = self.renderer.tree.as_ref()?.has_modal;
        let start = has_modal.then(|| id(*self.targets(&Target::is_active).first()?)).flatten();
        if start == self.modal_start {
            return None;
        }
        let focused = self.focused_area().map(|area| area.target.control);
        // The app's chat and dialogs keep it, and so does a control within the modal node.
        let may_move = match &focused {
            Some(control) => !(has_modal && control.enabled),
            None => matches!(self.focus(), Focus::Stage | Focus::App),
        };
        if std::mem::replace(&mut self.modal_start, start).is_none() {
            self.modal_opener = focused.map(|control| control.id);
        }
        let next = self.modal_start.as_ref().or(self.modal_opener.as_ref()).filter(|_| may_move && self.is_live());
        self.give_focus(self.area_of(next?)?.index);
        Some(())
    }

    /// Clicks the control that closes a modal node, if there is one.
    pub(super) fn escape_modal(&mut self) -> Option<()> {
        let tree = self.renderer.tree.as_ref().filter(|tree| tree.has_modal)?;
        let click = tree.target(*self.targets(&Target::is_cancel).first()?)?.chosen(None);
        self.report(click);
        Some(())
    }

    /// A pointer focuses only a text field, as on the desktop, and only there does it select text or open a menu.
    pub(super) fn keep_focus_from_pointer(&mut self, event: &Event) {
        if dom::target(event).is_some_and(|target| !dom::is_within(&target, "input,.stage-fault")) {
            event.prevent_default();
        }
    }

    /// Where the keyboard is within a grid or a node that takes the pointer.
    pub(super) fn cursor(&self, area: &HitArea) -> Option<Cell> {
        let (cell_grid, cells) = area.cell_grid.zip(self.node(area.index)?.1.cells.as_ref())?;
        Some(cells.cursor.map_or(cell_grid.middle(), |cell| cell_grid.nearest(cell)))
    }

    pub(super) fn set_cursor(&mut self, index: usize, cell: Cell) {
        if let Some(cells) = self.renderer.tree.as_mut().and_then(|tree| tree.parts[index].cells.as_mut()) {
            cells.cursor = Some(cell);
        }
    }

    pub(super) fn show_cursor(&self) -> Option<()> {
        let index = self.renderer.tree.as_ref()?.focused()?;
        let (node, part) = self.node(index)?;
        let (cells, area) = (part.cells.as_ref()?, self.area(index)?);
        cells.show_cursor(&part.element, node, area.cell_grid?, self.cursor(&area)?);
        Some(())
    }

    /// An arrow goes to the nearest control on that side, or to the first when none has the focus. Returns whether
    /// there was one.
    pub(super) fn move_focus(&mut self, key: PhysicalKey) -> bool {
        let direction = match key.code() {
            "ArrowLeft" => vec2(-1.0, 0.0),
            "ArrowRight" => vec2(1.0, 0.0),
            "ArrowUp" => vec2(0.0, -1.0),
            "ArrowDown" => vec2(0.0, 1.0),
            _ => return false,
        };
        let stops = match &self.drag {
            Some(drag) => self.targets(&|target| drag.load.fits(target)),
            None => self.targets(&Target::is_active),
        };
        let is_on_scroll = || dom::document().active_element().is_some_and(|it| it.class_list().contains("v-scroll"));
        let next = match self.focused_area() {
            Some(from) => self.nearest(&from, direction, &stops),
            None if direction.y != 0.0 && is_on_scroll() => None,
            None => stops.first().copied(),
        };
        next.map(|index| self.give_focus(index)).is_some()
    }

    fn nearest(&self, from: &HitArea, direction: Vec2, stops: &[usize]) -> Option<usize> {
        let others = stops.iter().filter(|&&index| index != from.index).filter_map(|&index| self.area(index));
        let distances = others.filter_map(|to| {
            let between = to.rect.center() - from.rect.center();
            let ahead = between.dot(direction);
            // What overlaps sideways is straight ahead.
            let aside = (between.abs() - (to.rect.size() + from.rect.size()) / 2.0).dot(direction.yx().abs()).max(0.0);
            (ahead > 1.0 && aside <= ahead).then(|| (to.index, between.length() + 2.0 * aside))
        });
        distances.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
    }

    /// With something in hand, Tab goes from target to target. Returns whether it did.
    pub(super) fn focus_next_drop_target(&mut self, is_backwards: bool) -> bool {
        let Some(drag) = &self.drag else { return false };
        let stops = self.targets(&|target| drag.load.fits(target));
        let from = self.renderer.tree.as_ref().and_then(|tree| tree.focused());
        let next = if is_backwards {
            stops.iter().rfind(|&&stop| Some(stop) < from).or(stops.last())
        } else {
            stops.iter().find(|&&stop| Some(stop) > from).or(stops.first())
        };
        next.map(|&index| self.give_focus(index)).is_some()
    }
}
