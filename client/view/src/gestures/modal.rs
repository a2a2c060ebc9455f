//! Gives the focus to a modal node, and gives it back.

use egui::{Id, Ui};

use super::Controls;

/// A modal node that is on display.
pub(super) struct Modal {
    /// Its first control.
    first: Option<Id>,
    /// What had the focus before.
    former: Option<Id>,
}

impl Controls {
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
        let is_reachable = || ui.is_enabled() && ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
        if let Some(id) = wanted.filter(|&id| self.contains(id) && is_reachable() && !is_busy()) {
            ui.memory_mut(|memory| memory.request_focus(id));
            ui.ctx().request_repaint();
        }
    }
}
