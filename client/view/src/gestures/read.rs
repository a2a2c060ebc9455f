//! Turns the pointer and the keys into a screen's inputs.

use egui::accesskit::Action;
use egui::{Event, Key, Pos2, Response, Ui};
use parlor_client_core::views::{CellGrid, Load, Scale, TargetKind};
use parlor_model::views::{Cell, Gesture, Gestures, Input, PointerButton, PointerChange};

use super::hit_area::{front, is_solid};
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
        let mut inputs = self.take_late_input();
        self.pointing.read(ui, &self.areas, scale, &mut inputs);
        self.follow_pointer(ui, &mut inputs);
        inputs.extend(self.escape_modal(ui));
        inputs.extend(self.carry(ui));
        let (focused, is_held) = (ui.memory(|memory| memory.focused()), ui.input(|input| input.pointer.any_down()));
        if !is_held && ui.input(|input| input.events.is_empty()) {
            return inputs;
        }

        let areas = std::mem::take(&mut self.areas);
        let mut reading = Reading { ui, scale, areas: &areas, inputs };
        for area in
            areas.iter().filter(|area| area.is_shield || area.control.enabled && area.kind != TargetKind::TextInput)
        {
            if let Some(response) = ui.ctx().read_response(area.id).filter(Response::enabled) {
                self.read_area(&mut reading, area, &response, focused == Some(area.id));
            }
        }
        let inputs = reading.inputs;
        self.areas = areas;
        self.slid.take_if(|_| !is_held);
        inputs
    }

    fn read_area<'a>(&mut self, reading: &mut Reading<'a>, area: &'a HitArea, response: &Response, is_focused: bool) {
        let ui = reading.ui;
        if response.drag_started_by(egui::PointerButton::Primary)
            && let Some(at) = ui.input(|input| input.pointer.press_origin())
            && let Some(area) = reading.hit(area, at)
        {
            let now_at = response.interact_pointer_pos().unwrap_or(at);
            reading.inputs.extend(self.lift(reading.areas, area, [at, now_at]));
        }
        if response.clicked_by(egui::PointerButton::Primary)
            && let Some(at) = response.interact_pointer_pos()
            && let Some(area) = reading.hit(area, at)
        {
            self.choose(reading, area, Choice::Pointer, area.cell_at(at));
        }
        if area.is_shield {
            return;
        }
        if let TargetKind::Slider(range) = area.kind {
            let last = self.slid.unwrap_or(range.value);
            let dragged = slider::by_pointer(range, area, response).filter(|value| *value != last);
            self.slid = dragged.or(self.slid);
            let value = dragged.or_else(|| slider::by_keys(ui, range, response));
            reading.inputs.extend(value.map(|value| area.input(Gesture::Slid(value))));
        }
        let mut cell = None;
        if let Some(cell_grid) = area.cell_grid {
            if is_focused && (self.drag.is_none() || area.traits.cells) {
                self.move_cursor(reading, area, cell_grid);
            }
            cell = requested_cell(ui, area, cell_grid);
        }

        let is_requested = ui.input(|input| input.has_accesskit_action_request(area.id, Action::Click));
        let choice = if cell.is_some() || is_requested || is_focused && was_struck(ui, Key::Enter) {
            Choice::Enter
        } else if is_focused && was_struck(ui, Key::Space) {
            Choice::Space
        } else {
            return;
        };
        let cell = area.cell_grid.map(|cell_grid| cell.unwrap_or(self.cursor(area.id, cell_grid)));
        self.choose(reading, area, choice, cell);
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

    /// Puts down what is in hand, or picks the control up, or else clicks it.
    fn choose(&mut self, reading: &mut Reading, area: &HitArea, choice: Choice, cell: Option<Cell>) {
        let ui = reading.ui;
        let focus = |id| {
            if choice != Choice::Pointer {
                ui.memory_mut(|memory| memory.request_focus(id));
            }
        };
        let load = Load::of(area, cell);
        if let Some(held) = self.drag.take().map(|drag| drag.load) {
            if held.fits(area) {
                focus(self.id_of(&held.control));
                return reading.inputs.push(held.dropped(area, cell));
            }
            reading.inputs.push(held.cancelled());
            if load.as_ref() == Some(&held) {
                return;
            }
        }
        match load.filter(|_| area.is_picked_up(choice == Choice::Space)) {
            Some(load) => {
                reading.inputs.push(load.picked_up());
                self.take_in_hand(load, area, reading.areas).into_iter().for_each(focus);
            }
            None => reading.click(area, choice, cell),
        }
    }
}

impl<'a> Reading<'a> {
    /// The control that the pointer has really hit, when egui says that it is this one.
    fn hit(&self, area: &'a HitArea, at: Pos2) -> Option<&'a HitArea> {
        if area.is_turned() && !area.contains(at) { front(self.ui, self.areas, at, is_solid) } else { Some(area) }
    }

    fn click(&mut self, area: &HitArea, choice: Choice, cell: Option<Cell>) {
        if let Some(cell) = cell.filter(|_| choice != Choice::Pointer) {
            self.point(area, cell, PointerChange::Press(PointerButton::Primary));
            self.point(area, cell, PointerChange::Release(PointerButton::Primary));
        }
        let chosen = area.chosen(cell);
        if let Some(text) = area.copies.as_ref().filter(|_| chosen.is_some()) {
            self.ui.ctx().copy_text(text.clone());
        }
        self.inputs.extend(chosen);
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
