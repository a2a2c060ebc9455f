use egui::accesskit::Action;
use egui::{Event, Key, Response, Ui};
use parlor_model::views::{Cell, Gesture, Gestures, Input, PointerButton, PointerChange};

use super::carry::Carry;
use super::{Controls, Kind, Lattice, Spot, cell_id, keep_focus, plain_keys, pointer, slider, was_struck};
use crate::scale::Scale;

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
    spots: &'a [Spot],
    inputs: Vec<Input>,
}

impl Controls {
    /// The gestures of this pass.
    pub(crate) fn read(&mut self, ui: &Ui, scale: Scale) -> Vec<Input> {
        let mut inputs = self.take_typing();
        self.pointing.read(ui, &self.spots, scale, &mut inputs);
        inputs.extend(self.put_down(ui));
        let (focused, is_held) = (ui.memory(|memory| memory.focused()), ui.input(|input| input.pointer.any_down()));
        if !is_held && ui.input(|input| input.events.is_empty()) {
            return inputs;
        }

        let spots = std::mem::take(&mut self.spots);
        let mut reading = Reading { ui, scale, spots: &spots, inputs };
        for spot in spots.iter().filter(|spot| spot.control.enabled && spot.kind != Kind::TextInput) {
            if let Some(response) = ui.ctx().read_response(spot.id).filter(Response::enabled) {
                self.read_spot(&mut reading, spot, &response, focused == Some(spot.id));
            }
        }
        let inputs = reading.inputs;
        self.spots = spots;
        self.slid.take_if(|_| !is_held);
        inputs
    }

    fn read_spot(&mut self, reading: &mut Reading, spot: &Spot, response: &Response, is_focused: bool) {
        let ui = reading.ui;
        if let Some(carry) = Carry::by_pointer(ui, spot, response) {
            self.carry = Some(carry);
        }
        if let Kind::Slider(range, track) = spot.kind {
            let last = self.slid.unwrap_or(range.value);
            let dragged = slider::by_pointer(range, track, response).filter(|value| *value != last);
            self.slid = dragged.or(self.slid);
            let value = dragged.or_else(|| slider::by_keys(ui, range, response));
            reading.inputs.extend(value.map(|value| spot.input(Gesture::Slid(value))));
        }
        let mut cell = None;
        if let Some(lattice) = spot.lattice {
            if is_focused && self.carry.is_none() {
                self.move_cursor(reading, spot, lattice);
            }
            cell = requested_cell(ui, spot, lattice);
        }

        let is_requested = ui.input(|input| input.has_accesskit_action_request(spot.id, Action::Click));
        let choice = if response.clicked_by(egui::PointerButton::Primary) {
            Choice::Pointer
        } else if cell.is_some() || is_requested || is_focused && was_struck(ui, Key::Enter) {
            Choice::Enter
        } else if is_focused && was_struck(ui, Key::Space) {
            Choice::Space
        } else {
            return;
        };
        if !self.carry_by_hand(reading, spot, choice) {
            let cell = spot.lattice.and_then(|lattice| match choice {
                Choice::Pointer => lattice.cell_at(response.interact_pointer_pos()?),
                Choice::Enter | Choice::Space => Some(cell.unwrap_or(self.cursor(spot.id, lattice))),
            });
            reading.choose(spot, choice, cell);
        }
    }

    fn move_cursor(&mut self, reading: &mut Reading, spot: &Spot, lattice: Lattice) {
        for key in plain_keys(reading.ui) {
            if let Some(cell) = lattice.step(self.cursor(spot.id, lattice), key) {
                self.cursors.insert(spot.id, cell);
                reading.point(spot, cell, PointerChange::Move);
                keep_focus(reading.ui);
            }
        }
    }

    /// Whether choosing the control picked it up, or put down what was in hand.
    fn carry_by_hand(&mut self, reading: &mut Reading, spot: &Spot, choice: Choice) -> bool {
        let focus = |id| {
            if choice != Choice::Pointer {
                reading.ui.memory_mut(|memory| memory.request_focus(id));
            }
        };
        if let Some(carry) = self.carry.take() {
            if carry.fits(spot) {
                focus(self.id_of(&carry.control));
                reading.inputs.push(carry.drop_on(spot));
                return true;
            } else if carry.control == spot.control.id {
                return true;
            }
        }
        let is_picked_up = spot.takes(Gestures::DRAG) && (choice == Choice::Space || !spot.is_clickable());
        if is_picked_up {
            let carry = self.carry.insert(Carry::in_hand(spot));
            reading.spots.iter().find(|target| carry.fits(target)).map(|target| target.id).into_iter().for_each(focus);
        }
        is_picked_up
    }
}

impl Reading<'_> {
    fn choose(&mut self, spot: &Spot, choice: Choice, cell: Option<Cell>) {
        if let Some(cell) = cell.filter(|_| choice != Choice::Pointer) {
            self.point(spot, cell, PointerChange::Press(PointerButton::Primary));
            self.point(spot, cell, PointerChange::Release(PointerButton::Primary));
        }
        let gesture = match spot.kind {
            _ if !spot.is_clickable() => None,
            Kind::Toggle(is_on) => Some(Gesture::Toggled(!is_on)),
            Kind::Grid => cell.map(Gesture::CellClicked),
            _ => Some(Gesture::Clicked),
        };
        self.inputs.extend(gesture.map(|gesture| spot.input(gesture)));
    }

    /// The keyboard stands in for the pointer.
    fn point(&mut self, spot: &Spot, cell: Cell, change: PointerChange) {
        if let Some(lattice) = spot.lattice.filter(|_| spot.takes(Gestures::POINTER)) {
            self.inputs.push(pointer::input(spot, self.scale, lattice.rect(cell).center(), change));
        }
    }
}

/// The cell that assistive technology asks to click.
fn requested_cell(ui: &Ui, spot: &Spot, lattice: Lattice) -> Option<Cell> {
    ui.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::AccessKitActionRequest(request) if request.action == Action::Click => {
                lattice.cells().find(|&cell| cell_id(spot.id, cell).accesskit_id() == request.target_node)
            }
            _ => None,
        })
    })
}
