//! Turns the pointer and the keys into a screen's inputs.

use egui::accesskit::Action;
use egui::{Event, Key, Response, Ui};
use parlor_client_core::views::{CellGrid, Scale, TargetKind};
use parlor_model::views::{Cell, Gesture, Gestures, Input, PointerButton, PointerChange};

use super::drag::Drag;
use super::{Controls, HitArea, cell_id, keep_focus, plain_keys, pointer, slider, was_struck};
use crate::keyboard::physical;

/// How the player chose a control.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Pointer,
    /// Or a request of assistive technology.
    Enter,
    Space,
}

/// One pass's reading of the controls.
struct Reading<'a> {
    ui: &'a Ui,
    scale: Scale,
    areas: &'a [HitArea],
    inputs: Vec<Input>,
}

impl Controls {
    /// The gestures of this pass.
    pub(crate) fn read(&mut self, ui: &Ui, scale: Scale) -> Vec<Input> {
        let mut inputs = self.take_typing();
        self.pointing.read(ui, &self.areas, scale, &mut inputs);
        inputs.extend(self.put_down(ui));
        let (focused, is_held) = (ui.memory(|memory| memory.focused()), ui.input(|input| input.pointer.any_down()));
        if !is_held && ui.input(|input| input.events.is_empty()) {
            return inputs;
        }

        let areas = std::mem::take(&mut self.areas);
        let mut reading = Reading { ui, scale, areas: &areas, inputs };
        for area in areas.iter().filter(|area| area.control.enabled && area.kind != TargetKind::TextInput) {
            if let Some(response) = ui.ctx().read_response(area.id).filter(Response::enabled) {
                self.read_area(&mut reading, area, &response, focused == Some(area.id));
            }
        }
        let inputs = reading.inputs;
        self.areas = areas;
        self.slid.take_if(|_| !is_held);
        inputs
    }

    fn read_area(&mut self, reading: &mut Reading, area: &HitArea, response: &Response, is_focused: bool) {
        let ui = reading.ui;
        if let Some(drag) = Drag::by_pointer(ui, area, response) {
            self.drag = Some(drag);
        }
        if let TargetKind::Slider(range) = area.kind {
            let last = self.slid.unwrap_or(range.value);
            let dragged = slider::by_pointer(range, area.track, response).filter(|value| *value != last);
            self.slid = dragged.or(self.slid);
            let value = dragged.or_else(|| slider::by_keys(ui, range, response));
            reading.inputs.extend(value.map(|value| area.input(Gesture::Slid(value))));
        }
        let mut cell = None;
        if let Some(cell_grid) = area.cell_grid {
            if is_focused && self.drag.is_none() {
                self.move_cursor(reading, area, cell_grid);
            }
            cell = requested_cell(ui, area, cell_grid);
        }

        let is_requested = ui.input(|input| input.has_accesskit_action_request(area.id, Action::Click));
        let choice = if response.clicked_by(egui::PointerButton::Primary) {
            Choice::Pointer
        } else if cell.is_some() || is_requested || is_focused && was_struck(ui, Key::Enter) {
            Choice::Enter
        } else if is_focused && was_struck(ui, Key::Space) {
            Choice::Space
        } else {
            return;
        };
        if !self.drag_by_hand(reading, area, choice) {
            let cell = area.cell_grid.and_then(|cell_grid| match choice {
                Choice::Pointer => cell_grid.cell_at(response.interact_pointer_pos()?),
                Choice::Enter | Choice::Space => Some(cell.unwrap_or(self.cursor(area.id, cell_grid))),
            });
            reading.choose(area, choice, cell);
        }
    }

    fn move_cursor(&mut self, reading: &mut Reading, area: &HitArea, cell_grid: CellGrid) {
        for key in plain_keys(reading.ui).into_iter().filter_map(physical) {
            if let Some(cell) = cell_grid.step(self.cursor(area.id, cell_grid), key) {
                self.cursors.insert(area.id, cell);
                reading.point(area, cell, PointerChange::Move);
                keep_focus(reading.ui);
            }
        }
    }

    /// Whether choosing the control picked it up, or put down what was in hand.
    fn drag_by_hand(&mut self, reading: &mut Reading, area: &HitArea, choice: Choice) -> bool {
        let focus = |id| {
            if choice != Choice::Pointer {
                reading.ui.memory_mut(|memory| memory.request_focus(id));
            }
        };
        if let Some(drag) = self.drag.take() {
            if drag.fits(area) {
                focus(self.id_of(&drag.control));
                reading.inputs.push(drag.drop_on(area));
                return true;
            } else if drag.control == area.control.id {
                return true;
            }
        }
        let is_picked_up = area.is_picked_up(choice == Choice::Space);
        if is_picked_up {
            let drag = self.drag.insert(Drag::in_hand(area));
            reading.areas.iter().find(|target| drag.fits(target)).map(|target| target.id).into_iter().for_each(focus);
        }
        is_picked_up
    }
}

impl Reading<'_> {
    fn choose(&mut self, area: &HitArea, choice: Choice, cell: Option<Cell>) {
        if let Some(cell) = cell.filter(|_| choice != Choice::Pointer) {
            self.point(area, cell, PointerChange::Press(PointerButton::Primary));
            self.point(area, cell, PointerChange::Release(PointerButton::Primary));
        }
        self.inputs.extend(area.chosen(cell));
    }

    /// The keyboard stands in for the pointer.
    fn point(&mut self, area: &HitArea, cell: Cell, change: PointerChange) {
        if let Some(cell_grid) = area.cell_grid.filter(|_| area.takes(Gestures::POINTER)) {
            self.inputs.push(pointer::input(area, self.scale, cell_grid.rect(cell).center(), change));
        }
    }
}

/// The cell that assistive technology asks to click.
fn requested_cell(ui: &Ui, area: &HitArea, cell_grid: CellGrid) -> Option<Cell> {
    ui.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::AccessKitActionRequest(request) if request.action == Action::Click => {
                cell_grid.cells().find(|&cell| cell_id(area.id, cell).accesskit_id() == request.target_node)
            }
            _ => None,
        })
    })
}
