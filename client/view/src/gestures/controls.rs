//! Keeps the state of a view's controls from one frame to the next.

use std::collections::BTreeMap;
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering};

use egui::{Id, IdMap, Key, Pos2, Response, Sense, Ui};
use parlor_client_core::views::{CellGrid, TargetKind};
use parlor_model::views::{Cell, Gesture, Gestures, Input};

use super::drag::Drag;
use super::pointer::Pointing;
use super::{HitArea, plain_keys};
use crate::keyboard::Keyboard;

/// The controls on display, and what the player is in the middle of. All of that is kept by id, so it outlasts a view.
pub(crate) struct Controls {
    pub id: Id,
    /// From back to front.
    pub(super) areas: Vec<HitArea>,
    pub(super) drag: Option<Drag>,
    pub(super) pointing: Pointing,
    /// Where the keyboard's cursor is, within each control that has had one.
    pub(super) cursors: IdMap<Cell>,
    /// The last value of the slider that the pointer holds.
    pub(super) slid: Option<f64>,
    /// The control that last had the focus, and its place.
    focused: Option<(Id, Pos2)>,
    drafts: BTreeMap<String, Draft>,
    typing: Vec<Input>,
}

struct Draft {
    declared: String,
    typed: String,
}

impl Controls {
    pub(crate) fn new() -> Self {
        // Two views side by side may use the same ids.
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            id: Id::unique(("view", MADE.fetch_add(1, Ordering::Relaxed))),
            areas: Vec::new(),
            drag: None,
            pointing: Pointing::default(),
            cursors: IdMap::default(),
            slid: None,
            focused: None,
            drafts: BTreeMap::new(),
            typing: Vec::new(),
        }
    }

    pub(crate) fn id_of(&self, control: &str) -> Id {
        self.id.with(("control", control))
    }

    pub(crate) fn contains(&self, id: Id) -> bool {
        self.areas.iter().any(|area| area.id == id)
    }

    pub(crate) fn begin_painting(&mut self) {
        self.areas.clear();
    }

    /// What egui is to watch a control for.
    pub(crate) fn sense(&self, ui: &Ui, area: &HitArea) -> Sense {
        let is_dragged = area.takes(Gestures::DRAG | Gestures::POINTER) || matches!(area.kind, TargetKind::Slider(..));
        let mut sense = match (area.is_active(), is_dragged) {
            (false, _) => Sense::hover(),
            (true, false) => Sense::click(),
            (true, true) => Sense::click_and_drag(),
        };
        if matches!(self.drag, Some(Drag { grip: None, .. })) {
            // With something in hand, the keyboard goes from target to target.
            sense = if area.takes(Gestures::DROP) { Sense::click() } else { sense - Sense::FOCUSABLE };
        }
        // A control that is disabled for a while, as between turns, keeps the focus.
        if ui.memory(|memory| memory.has_focus(area.id)) { sense | Sense::FOCUSABLE } else { sense }
    }

    pub(crate) fn add(&mut self, area: HitArea, response: &Response) {
        if response.has_focus() {
            if self.focused.is_none_or(|(id, _)| id != area.id) {
                response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
            }
            self.focused = Some((area.id, area.rect.center()));
        }
        self.areas.push(area);
    }

    /// Forgets what belonged to controls that are gone.
    pub(crate) fn end_painting(&mut self) {
        let areas = &self.areas;
        let named = |name: &str| areas.iter().find(|area| area.control.id == name);
        self.drag.take_if(|drag| named(&drag.control).is_none_or(|area| !area.takes(Gestures::DRAG)));
        self.cursors.retain(|id, _| areas.iter().any(|area| area.id == *id));
        self.drafts.retain(|name, _| named(name).is_some());
    }

    pub(crate) fn cursor(&self, id: Id, cell_grid: CellGrid) -> Cell {
        self.cursors.get(&id).map_or(cell_grid.middle(), |&cell| cell_grid.nearest(cell))
    }

    /// What is typed in a text field, which is `declared` again whenever that changes.
    pub(crate) fn draft(&mut self, control: &str, declared: &str) -> &mut String {
        let fresh = || Draft { declared: declared.to_owned(), typed: declared.to_owned() };
        let draft = self.drafts.entry(control.to_owned()).or_insert_with(fresh);
        if draft.declared != declared {
            *draft = fresh();
        }
        &mut draft.typed
    }

    /// egui reads a text field only as it paints it, so its gestures wait for the next pass.
    pub(crate) fn report_typing(&mut self, control: &str, gesture: Gesture) {
        self.typing.push(Input { id: control.to_owned(), gesture });
    }

    pub(crate) fn has_typing(&self) -> bool {
        !self.typing.is_empty()
    }

    pub(super) fn take_typing(&mut self) -> Vec<Input> {
        mem::take(&mut self.typing)
    }

    /// When nothing has the focus, Tab or an arrow gives it to the control nearest to where it last was, or the first.
    pub(crate) fn offer_focus(&self, ui: &Ui) {
        let is_asked_for = |key| match ui.memory(|memory| memory.focused()) {
            None => matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown),
            // egui has just given it to the window's first widget, which is the app's.
            Some(id) => key == Key::Tab && !self.contains(id) && !Keyboard::with(ui, |keyboard| keyboard.had_focus),
        };
        if !plain_keys(ui).into_iter().any(is_asked_for) {
            return;
        }
        let distance = |area: &HitArea| self.focused.map_or(0.0, |(_, place)| area.rect.center().distance(place));
        let active = self.areas.iter().filter(|area| area.is_active());
        if let Some(area) = active.min_by(|one, other| distance(one).total_cmp(&distance(other))) {
            ui.memory_mut(|memory| memory.request_focus(area.id));
            super::keep_focus(ui);
        }
    }
}
