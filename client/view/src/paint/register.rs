//! Tells egui where a view's controls and words are. That is where they will rest, whatever is in motion.

use egui::{Rect, Response, Sense, Ui};
use parlor_client_core::views::{CellGrid, Reach, Target, slider};
use parlor_model::views::Widget;

use super::walk::Parent;
use super::{Walk, describe};
use crate::gestures::HitArea;

impl Walk<'_> {
    /// Makes the node a widget of egui's, if it takes input or has something to say. `parent` has the node's own turn.
    pub(super) fn register(
        &mut self,
        ui: &mut Ui,
        index: usize,
        rect: Rect,
        content: Rect,
        parent: Parent,
    ) -> Option<Response> {
        let node = &self.scene.view.nodes[index];
        let is_inert = self.scene.reaches.nodes[index] == Reach::Inert;
        let bounds = parent.turn.bounds(rect);
        let response = if let Some(mut target) = Target::of(node) {
            target.control.enabled &= !is_inert;
            let scale = self.brush.scale;
            let area = HitArea {
                id: self.controls.id_of(&target.control.id),
                target,
                rect,
                turn: parent.turn,
                reach: bounds.intersect(ui.clip_rect()),
                track: slider::track(content, scale),
                cell_grid: CellGrid::of_control(node, rect, content, scale),
            };
            let response = match &node.widget {
                Widget::TextInput(input) => self.text_input(ui, &area.control, input, content, parent.turn),
                _ => ui.interact(bounds, area.id, self.controls.sense(ui, &area)),
            };
            if let (Widget::Grid(grid), Some(cell_grid), true) = (&node.widget, area.cell_grid, self.is_described) {
                let cursor = response.has_focus().then(|| self.controls.cursor(area.id, cell_grid));
                describe::cells(ui, &area, grid, node.label.as_deref().unwrap_or_default(), cell_grid, cursor);
            }
            self.controls.add(area, &response);
            response
        } else {
            let has_words = match &node.widget {
                Widget::Text(text) => parent.label != Some(&text.content),
                widget => matches!(widget, Widget::Countdown(_)),
            };
            let is_named = self.is_described && (has_words || node.label.is_some());
            (is_named || node.tooltip.is_some())
                .then(|| ui.interact(bounds, self.controls.id.with(index), Sense::hover()))?
        };
        describe::node(&response, node, is_inert, self.now);
        (!is_inert).then_some(response)
    }
}
