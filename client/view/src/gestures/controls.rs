//! Keeps the state of a view's controls from one frame to the next.

use std::collections::BTreeMap;
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering};

use egui::{Id, IdMap, Key, Pos2, Response, Sense, Ui, Vec2};
use parlor_client_core::views::{CellGrid, Hover, TargetKind};
use parlor_model::views::{Cell, Gesture, Gestures, Input};

use super::drag::Drag;
use super::modal::Modal;
use super::pointer::Pointing;
use super::{HitArea, plain_keys};
use crate::keyboard::Keyboard;

/// The controls on display, and what the player is in the middle of. All of that is kept by id, so it outlasts a view.
pub(crate) struct Controls {
    pub id: Id,
    /// From back to front.
    pub(super) areas: Vec<HitArea>,
    pub(super) drag: Option<Drag>,
    /// The control that the pointer has just let go of, and how far from its place.
    pub let_go: Option<(String, Vec2)>,
    pub(super) pointing: Pointing,
    pub(super) hover: Hover,
    /// The control that the screen has been told the pointer is over.
    pub(super) hovered: Option<Id>,
    /// The active control under the pointer, and the place. egui would take a turned one for its upright bounds.
    pub(super) pointed: Option<(Id, Pos2)>,
    pub(super) modal: Option<Modal>,
    pub scrolled: IdMap<Scrolled>,
    /// Where the keyboard's cursor is, within each control that has had one.
    pub(super) cursors: IdMap<Cell>,
    /// The last value of the slider that the pointer holds.
    pub(super) slid: Option<f64>,
    /// The control that last had the focus, and its place.
    pub(super) focused: Option<(Id, Pos2)>,
    /// The control that had the focus when the view was last enabled, and whether it has been disabled since.
    held_focus: Option<Id>,
    was_disabled: bool,
    drafts: BTreeMap<String, Draft>,
    /// The gestures that came of painting, which wait for the next pass.
    late: Vec<Input>,
}

/// How far a scrolling area has been scrolled, and how far it could be.
#[derive(Clone, Copy)]
pub(crate) struct Scrolled {
    pub offset: f32,
    pub end: f32,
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
            let_go: None,
            pointing: Pointing::default(),
            hover: Hover::default(),
            hovered: None,
            pointed: None,
            modal: None,
            scrolled: IdMap::default(),
            cursors: IdMap::default(),
            slid: None,
            focused: None,
            held_focus: None,
            was_disabled: false,
            drafts: BTreeMap::new(),
            late: Vec::new(),
        }
    }

    pub(crate) fn id_of(&self, control: &str) -> Id {
        self.id.with(("control", control))
    }

    pub(crate) fn contains(&self, id: Id) -> bool {
        self.areas.iter().any(|area| area.id == id)
    }

    pub(crate) fn area(&self, id: Id) -> Option<&HitArea> {
        self.areas.iter().rfind(|area| area.id == id)
    }

    /// Where the pointer is, if this is the active control under it.
    pub(crate) fn pointed_at(&self, id: Id) -> Option<Pos2> {
        self.pointed.filter(|&(pointed, _)| pointed == id).map(|(_, at)| at)
    }

    pub(crate) fn begin_painting(&mut self) {
        self.areas.clear();
    }

    /// What egui is to watch a control for.
    pub(crate) fn sense(&self, ui: &Ui, area: &HitArea) -> Sense {
        let is_dragged = area.takes(Gestures::DRAG | Gestures::POINTER) || matches!(area.kind, TargetKind::Slider(..));
        let mut sense = match (area.is_active(), is_dragged) {
            (false, _) if area.is_shield => Sense::CLICK | Sense::DRAG,
            (false, _) => Sense::hover(),
            (true, false) => Sense::click(),
            (true, true) => Sense::click_and_drag(),
        };
        if matches!(self.drag, Some(Drag { grip: None, .. })) {
            // With something in hand, the keyboard goes from target to target.
            sense = if area.takes(Gestures::DROP) { sense | Sense::click() } else { sense - Sense::FOCUSABLE };
        }
        // A control that is disabled for a while, as between turns, keeps the focus.
        if ui.memory(|memory| memory.has_focus(area.id)) { sense | Sense::FOCUSABLE } else { sense }
    }

    pub(crate) fn add(&mut self, area: HitArea, response: &Response) {
        if response.has_focus() {
            if self.focused.is_none_or(|(id, _)| id != area.id) {
                response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
            }
            self.focused = Some((area.id, area.center(None)));
        }
        self.areas.push(area);
    }

    /// Forgets what belonged to controls that are gone.
    pub(crate) fn end_painting(&mut self, ui: &Ui, has_modal: bool) {
        if ui.is_enabled() {
            self.restore_focus(ui);
            self.follow_modal(ui, has_modal);
        }
        self.was_disabled = !ui.is_enabled();
        let areas = &self.areas;
        let named = |name: &str| areas.iter().find(|area| area.control.id == name);
        self.cursors.retain(|id, _| areas.iter().any(|area| area.id == *id));
        self.drafts.retain(|name, _| named(name).is_some());
        let is_lost = |Drag { load, .. }: &Drag| !named(&load.control).is_some_and(|area| load.is_still_in(area));
        if self.drag.as_ref().is_some_and(is_lost) {
            let cancelled = self.cancel_drag();
            self.late.extend(cancelled);
        }
        if self.hovered.take_if(|id| !self.areas.iter().any(|area| area.id == *id && area.hovers())).is_some() {
            self.hover.set(None, &mut self.late);
        }
    }

    /// egui takes the focus from a view while that is disabled, as it is in a pause.
    fn restore_focus(&mut self, ui: &Ui) {
        let focused = ui.memory(|memory| memory.focused());
        let lost = self.held_focus.filter(|_| self.was_disabled && focused.is_none());
        self.held_focus = focused.or(lost).filter(|&id| self.contains(id));
        if let Some(id) = lost.and(self.held_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
            ui.ctx().request_repaint();
        }
    }

    /// Ends any drag and hover.
    pub(crate) fn leave(&mut self) -> Vec<Input> {
        let mut inputs = Vec::from_iter(self.cancel_drag());
        self.hovered = None;
        self.hover.set(None, &mut inputs);
        inputs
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
        self.late.push(Input { id: control.to_owned(), gesture });
    }

    pub(crate) fn has_late_input(&self) -> bool {
        !self.late.is_empty()
    }

    pub(super) fn take_late_input(&mut self) -> Vec<Input> {
        mem::take(&mut self.late)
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
        let distance = |area: &HitArea| self.focused.map_or(0.0, |(_, place)| area.center(None).distance(place));
        let active = self.areas.iter().filter(|area| area.is_active());
        if let Some(area) = active.min_by(|one, other| distance(one).total_cmp(&distance(other))) {
            ui.memory_mut(|memory| memory.request_focus(area.id));
            super::keep_focus(ui);
        }
    }
}
