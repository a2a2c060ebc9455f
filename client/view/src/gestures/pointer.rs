//! The `pointer` gesture: presses, moves, releases and the wheel, each where it happened. And hover.

use egui::{Event, MouseWheelUnit, Pos2, Ui, Vec2};
use parlor_client_core::views::widgets::LINE;
use parlor_client_core::views::{Scale, Target};
use parlor_model::views::{Gesture, Gestures, Input, Pointer, PointerButton, PointerChange};

use super::hit_area::{front, is_solid};
use super::{Controls, HitArea};

#[derive(Default)]
pub(super) struct Pointing {
    at: Pos2,
    /// The control that was pressed. It follows the pointer anywhere until these buttons are up again.
    held: Option<(String, Vec<PointerButton>)>,
}

/// `at` is where the place would be if the control had no angle.
pub(super) fn input(area: &HitArea, scale: Scale, at: Pos2, change: PointerChange) -> Input {
    area.input(Gesture::Pointer(Pointer { at: scale.units(at - area.rect.min), change }))
}

impl Pointing {
    pub(super) fn read(&mut self, ui: &Ui, areas: &[HitArea], scale: Scale, inputs: &mut Vec<Input>) {
        if !areas.iter().any(|area| area.control.gestures.contains(Gestures::POINTER)) {
            self.held = None;
            return;
        }
        for event in ui.input(|input| input.events.clone()) {
            if let Event::PointerMoved(at) | Event::PointerButton { pos: at, .. } = event {
                self.at = at;
            }
            let held = self.held.as_ref().and_then(|(id, _)| areas.iter().find(|area| area.control.id == *id));
            if held.is_none() {
                self.held = None;
            }
            let under = || front(ui, areas, self.at, is_solid).filter(|area| area.takes(Gestures::POINTER));
            if let Some(area) = held.or_else(under) {
                let changes = self.changes(ui, area, scale, &event);
                inputs.extend(changes.into_iter().map(|change| input(area, scale, area.unturned(self.at), change)));
            }
        }
    }

    fn changes(&mut self, ui: &Ui, area: &HitArea, scale: Scale, event: &Event) -> Vec<PointerChange> {
        match *event {
            Event::PointerMoved(_) if area.control.enabled => vec![PointerChange::Move],
            Event::PointerButton { button, pressed, .. } => {
                let button = match button {
                    egui::PointerButton::Primary => PointerButton::Primary,
                    egui::PointerButton::Secondary => PointerButton::Secondary,
                    egui::PointerButton::Middle => PointerButton::Middle,
                    egui::PointerButton::Extra1 | egui::PointerButton::Extra2 => return Vec::new(),
                };
                self.set(area, button, pressed && area.control.enabled).into_iter().collect()
            }
            Event::MouseWheel { unit, delta, .. } if area.control.enabled => {
                // A scrolling area around the node must not move too.
                ui.input_mut(|input| input.smooth_scroll_delta = Vec2::ZERO);
                vec![PointerChange::Wheel(scale.units(match unit {
                    MouseWheelUnit::Point => delta,
                    MouseWheelUnit::Line => delta * scale.length(LINE),
                    MouseWheelUnit::Page => delta * area.rect.size(),
                }))]
            }
            Event::WindowFocused(false) => {
                self.held.take().into_iter().flat_map(|(_, buttons)| buttons).map(PointerChange::Release).collect()
            }
            _ => Vec::new(),
        }
    }

    fn set(&mut self, area: &HitArea, button: PointerButton, is_down: bool) -> Option<PointerChange> {
        let (_, buttons) = self.held.get_or_insert_with(|| (area.control.id.clone(), Vec::new()));
        let was_down = buttons.contains(&button);
        buttons.retain(|held| *held != button);
        buttons.extend(is_down.then_some(button));
        self.held.take_if(|(_, buttons)| buttons.is_empty());
        if is_down { Some(PointerChange::Press(button)) } else { was_down.then_some(PointerChange::Release(button)) }
    }
}

impl Controls {
    /// Finds what the pointer is over.
    pub(super) fn follow_pointer(&mut self, ui: &Ui, inputs: &mut Vec<Input>) {
        let at = ui.input(|input| input.pointer.hover_pos());
        let under = |is_wanted: fn(&Target) -> bool| front(ui, &self.areas, at?, is_wanted).zip(at);
        self.pointed = under(is_solid).map(|(area, at)| (area.id, at));
        // A card that rises when it is hovered would otherwise bob for ever under a pointer that rests on its edge.
        let moves = |event: &Event| matches!(event, Event::PointerMoved(_) | Event::PointerGone);
        if ui.input(|input| input.events.iter().any(moves) || input.is_scrolling()) {
            let over = under(|target| target.hovers() || target.is_shield);
            let over = over.filter(|(area, _)| area.hovers() && !ui.input(|input| input.any_touches()));
            self.hovered = over.map(|(area, _)| area.id);
            self.hover.set(over.map(|(area, at)| (&area.target, area.cell_at(at))), inputs);
        }
    }
}
