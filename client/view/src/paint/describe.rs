//! What assistive technology, and so a test, is told about a view.

use egui::accesskit::{Action, Role, Toggled};
use egui::{Id, Rect, Response, Sense, Ui, WidgetInfo};
use parlor_client_core::views::{CellGrid, time_left};
use parlor_model::MatchTime;
use parlor_model::views::{Cell, Gestures, Grid, Node, Widget};
use parlor_words::say;

use crate::gestures::{HitArea, cell_id};

pub(super) fn is_listening(ui: &Ui) -> bool {
    ui.ctx().accesskit_node_builder(egui::accesskit_root_id(), |_| ()).is_some()
}

pub(crate) fn text(ui: &Ui, id: Id, rect: Rect, content: &str) {
    ui.interact(rect, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(Role::Label, true, content));
}

pub(super) fn node(response: &Response, node: &Node, is_inert: bool, now: MatchTime) {
    let gestures = node.control.as_ref().map_or(Gestures::empty(), |control| control.gestures);
    let role = match &node.widget {
        Widget::Button => Role::Button,
        Widget::Toggle(_) => Role::Switch,
        Widget::Slider(_) => Role::Slider,
        Widget::TextInput(_) => Role::TextInput,
        Widget::Grid(_) => Role::Grid,
        Widget::Meter(_) => Role::Meter,
        Widget::Countdown(_) => Role::Timer,
        _ if gestures.intersects(Gestures::CLICK | Gestures::DRAG | Gestures::DROP) => Role::Button,
        _ if node.note().traits.modal => Role::Dialog,
        Widget::Text(_) if node.note().counts_down_to.is_some() => Role::Timer,
        Widget::Text(_) if node.control.is_none() => Role::Label,
        Widget::Image(_) => Role::Image,
        Widget::Canvas(_) => Role::Canvas,
        _ => Role::Group,
    };
    let label = node.label.as_deref().unwrap_or(match &node.widget {
        Widget::Text(text) => &text.content,
        Widget::Countdown(_) => say!("view-time-left"),
        _ => "",
    });
    let is_enabled = node.control.as_ref().is_none_or(|control| control.enabled && !is_inert);
    // egui has described its own text field, but for the name.
    if role != Role::TextInput {
        response.widget_info(|| WidgetInfo::labeled(role, is_enabled, label));
    }
    response.ctx.accesskit_node_builder(response.id, |described| {
        if node.control.as_ref().is_some_and(|control| control.selected) {
            described.set_selected(true);
        }
        let hint = gestures.contains(Gestures::DRAG).then_some(say!("view-drag-hint"));
        if let Some(description) = node.tooltip.as_deref().or(hint) {
            described.set_description(description);
        }
        match &node.widget {
            Widget::TextInput(_) => described.set_label(label),
            Widget::Toggle(is_on) => described.set_toggled(Toggled::from(*is_on)),
            Widget::Meter(meter) => described.set_numeric_value(meter.fraction.clamp(0.0, 1.0).into()),
            Widget::Countdown(countdown) => described.set_value(time_left(countdown.until, now)),
            Widget::Slider(slider) => {
                described.set_numeric_value(slider.value);
                described.set_min_numeric_value(slider.min);
                described.set_max_numeric_value(slider.max);
                for action in [Action::Increment, Action::Decrement, Action::SetValue] {
                    described.add_action(action);
                }
            }
            _ => {}
        }
    });
}

/// Names each cell of a grid that takes input.
pub(super) fn cells(ui: &Ui, area: &HitArea, grid: &Grid, label: &str, cell_grid: CellGrid, cursor: Option<Cell>) {
    let (id, is_enabled) = (area.id, area.control.enabled);
    let is_listed = |cell: Cell| grid.cells.len() <= CellGrid::LISTED_CELLS || cursor == Some(cell);
    for (cell, &look) in cell_grid.cells().zip(&grid.cells).filter(|(cell, _)| is_listed(*cell)) {
        let name = CellGrid::cell_name(label, cell);
        let response = ui.interact(area.turn.bounds(cell_grid.rect(cell)), cell_id(id, cell), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::GridCell, is_enabled, &name));
        ui.ctx().accesskit_node_builder(response.id, |described| {
            let look = &grid.looks[usize::from(look)];
            if let Some(content) = CellGrid::cell_content(look) {
                described.set_value(content);
            }
            described.add_action(Action::Click);
        });
    }
    if let Some(cursor) = cursor {
        let cursor = cell_id(id, cursor).accesskit_id();
        ui.ctx().accesskit_node_builder(id, |described| described.set_active_descendant(cursor));
    }
}
