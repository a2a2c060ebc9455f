//! Gives the focus to a modal node and gives it back, and lets Escape close the node.

use egui::{Id, Key, Popup, Ui};
use parlor_model::views::Input;

use super::{Controls, was_struck};
use crate::keyboard::was_typing;

/// A modal node that is on display.
pub(super) struct Modal {
    /// Its first control.
    first: Option<Id>,
    /// What had the focus before.
    former: Option<Id>,
}

impl Controls {
    /// The click that an Escape in this pass stands for. Whatever else it can end comes first.
    pub(super) fn escape_modal(&self, ui: &Ui) -> Option<Input> {
        let is_meant = self.modal.is_some()
            && was_struck(ui, Key::Escape)
            && self.drag.is_none()
            && !was_typing(ui)
            && !Popup::is_any_open(ui)
            && is_reachable(ui);
        self.areas.iter().find(|area| is_meant && area.is_cancel())?.chosen(None)
    }

    /// Call it once the controls have been painted. While there is a modal node, only its controls are active.
    pub(super) fn follow_modal(&mut self, ui: &Ui, has_modal: bool) {
        let focused = ui.memory(|memory| memory.focused());
        let is_active = |id: Id| self.areas.iter().any(|area| area.id == id && area.is_active());
        let wanted = if has_modal {
            let first = self.areas.iter().find(|area| area.is_active()).map(|area| area.id);
            let was = self.modal.take();
            let former = was.as_ref().map_or(focused, |was| was.former);
            self.modal = Some(Modal { first, former });
            first.filter(|_| was.is_none_or(|was| was.first != first) && !focused.is_some_and(is_active))
        } else {
            self.modal.take().and_then(|modal| modal.former)
        };
        // A player who is writing in the app's chat, or is in one of its dialogs, is left to it.
        let is_own = |id| self.contains(id) || self.focused.is_some_and(|(last, _)| last == id);
        let is_busy = || ui.ctx().text_edit_focused() && !focused.is_some_and(is_own);
        if let Some(id) = wanted.filter(|&id| self.contains(id) && is_reachable(ui) && !is_busy()) {
            ui.memory_mut(|memory| memory.request_focus(id));
            ui.ctx().request_repaint();
        }
    }
}

fn is_reachable(ui: &Ui) -> bool {
    ui.is_enabled() && ui.memory(|memory| memory.allows_interaction(ui.layer_id()))
}
