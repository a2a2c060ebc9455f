//! The keyboard: a game's own keys, and the keys that work a view's controls.

use parlor_client_core::views::{TargetKind, slider};
use parlor_model::PhysicalKey;
use parlor_model::views::{Gesture, PointerChange};
use web_sys::{Element, KeyboardEvent};

use super::choice::Choice;
use super::{Controls, Heard, HitArea};
use crate::dom;

const TEXT_FIELDS: &str = "textarea,select,[contenteditable],input:not([type=range],[type=checkbox],[type=radio])";

/// Whose the keyboard is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Focus {
    /// Nothing has the focus, or one of the view's controls has.
    Stage,
    /// One of the app's buttons.
    App,
    /// A text field, of the app's or of the view's.
    Typing,
    Dialog,
}

impl Controls {
    pub(super) fn focus(&self) -> Focus {
        let document = dom::document();
        let active = document.active_element().filter(|active| Some(active) != document.body().as_deref());
        let is_in = |selector| active.as_ref().is_some_and(|active: &Element| dom::is_within(active, selector));
        // A click on a modal's backdrop leaves the focus on nothing.
        if is_in("dialog") || active.is_none() && document.query_selector(":modal").is_ok_and(|it| it.is_some()) {
            Focus::Dialog
        } else if is_in(TEXT_FIELDS) {
            Focus::Typing
        } else if !is_in(".view") && is_in("a,button,input,summary,[tabindex='0']") {
            Focus::App
        } else {
            Focus::Stage
        }
    }

    pub(super) fn key_down(&mut self, event: &KeyboardEvent) {
        if !self.is_live() {
            return;
        }
        let is_used = match (self.focus(), PhysicalKey::from_code(&event.code())) {
            (Focus::Typing, _) => self.key_in_field(event),
            (Focus::Dialog, _) | (_, None) => false,
            (focus, Some(key)) => self.game_key(event, key, focus) || focus == Focus::Stage && self.view_key(event),
        };
        if is_used {
            event.prevent_default();
        }
    }

    pub(super) fn key_up(&mut self, event: &KeyboardEvent) {
        let Some(key) = PhysicalKey::from_code(&event.code()) else { return };
        // Some browsers click the focused button as Space goes up.
        let is_on_a_control = self.renderer.tree.as_ref().is_some_and(|tree| tree.focused().is_some());
        if key.code() == "Space" && (self.keys_down.contains(&key) || is_on_a_control) && self.focus() != Focus::Typing
        {
            event.prevent_default();
        }
        // A Mac reports no key going up while Command is down.
        self.release_keys(&|held| held == key || key.code().starts_with("Meta"));
    }

    pub(super) fn release_keys(&mut self, is_up: &dyn Fn(PhysicalKey) -> bool) {
        self.heard.extend(self.keys_down.extract_if(.., |key| is_up(*key)).map(|key| Heard::Key(key, false)));
    }

    /// Presses the control that the key is bound to. Returns whether the key is the game's alone.
    ///
    /// On one of the app's buttons Enter is the app's, or a game could bind every key that works it. A chord with a
    /// modifier that the game does not use is the browser's too, so that its shortcuts and Shift+Tab go on working.
    fn game_key(&mut self, event: &KeyboardEvent, key: PhysicalKey, focus: Focus) -> bool {
        if self.bindings.keys().all(|bound| bound != key) || focus == Focus::App && key.code() == "Enter" {
            return false;
        }
        if !event.repeat() {
            self.release_keys(&|held| held == key);
            self.keys_down.push(key);
            self.heard.push(Heard::Key(key, true));
        }
        let held = [
            (event.shift_key(), "Shift"),
            (event.ctrl_key(), "Control"),
            (event.alt_key(), "Alt"),
            (event.meta_key(), "Meta"),
        ];
        held.into_iter().all(|(is_held, name)| !is_held || self.bindings.keys().any(|key| key.code().starts_with(name)))
    }

    fn key_in_field(&mut self, event: &KeyboardEvent) -> bool {
        let Some(area) = self.focused_area().filter(|_| !event.is_composing()) else { return false };
        let Some(field) = self.node(area.index).and_then(|(_, part)| part.field.clone()) else { return false };
        match event.key().as_str() {
            "Enter" if !event.repeat() && area.target.control.enabled => {
                self.report(Some(area.target.input(Gesture::Submitted(field.value()))));
            }
            "Escape" => self.drop_focus(),
            _ => return false,
        }
        true
    }

    /// These keys go by what the layout makes of them, as they do in the rest of the page.
    fn view_key(&mut self, event: &KeyboardEvent) -> bool {
        let name = event.key();
        let Some(key) = PhysicalKey::from_code(if name == " " { "Space" } else { &name }) else { return false };
        if key.code() == "Tab" {
            return self.focus_next_drop_target(event.shift_key());
        }
        let has_modifier = event.shift_key() || event.ctrl_key() || event.alt_key() || event.meta_key();
        !has_modifier && self.work_view(key, event.repeat())
    }

    /// Works the view's own controls. Returns whether the key meant anything to them.
    pub(super) fn work_view(&mut self, key: PhysicalKey, is_repeat: bool) -> bool {
        let area = self.focused_area();
        match (key.code(), &area) {
            ("Escape", _) => return self.put_back() || !is_repeat && self.escape_modal().is_some(),
            ("Enter" | "Space", Some(_)) if is_repeat => {}
            ("Enter", Some(area)) => self.choose(area, Choice::Enter, None),
            ("Space", Some(area)) => self.choose(area, Choice::Space, None),
            (_, Some(area)) if area.target.control.enabled && self.move_within(area, key) => {}
            _ => return self.move_focus(key),
        }
        true
    }

    /// Moves a slider's knob or a cursor, if the key does that.
    fn move_within(&mut self, area: &HitArea, key: PhysicalKey) -> bool {
        if let TargetKind::Slider(range) = area.target.kind {
            let value = slider::after_key(range, key);
            self.report(
                value.filter(|&value| value != range.value).map(|value| area.target.input(Gesture::Slid(value))),
            );
            return value.is_some();
        }
        let Some(cell_grid) = area.cell_grid.filter(|_| self.drag.is_none() || area.target.traits.cells) else {
            return false;
        };
        let Some(cell) = self.cursor(area).and_then(|cursor| cell_grid.step(cursor, key)) else { return false };
        self.set_cursor(area.index, cell);
        self.point_at_cell(area, cell, PointerChange::Move);
        self.show_cursor();
        true
    }
}
