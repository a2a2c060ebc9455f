//! The window's key events, before egui sees them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use egui::{Context, Event, Key, Modifiers, RawInput};
use parlor_client_core::{DEAD_KEY, note_key};
use parlor_model::PhysicalKey;

use super::key::physical;

/// A key going down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stroke {
    pub key: PhysicalKey,
    pub down: bool,
}

/// Sees key events before egui does. It turns them into clean strokes, and hides a game's keys from egui, which would
/// move the focus on an arrow and click the focused button on Space.
#[derive(Default)]
pub(crate) struct Keyboard {
    strokes: Vec<Stroke>,
    down: BTreeSet<Key>,
    /// The keys to hide in the next pass.
    reserved: Vec<PhysicalKey>,
    /// Whether a text field had the focus as this pass began. Enter and Escape are still its own as they end that.
    pub is_typing: bool,
    /// Whether anything had the focus as this pass began.
    pub had_focus: bool,
    modifiers: Modifiers,
    /// Where the layout has each logical key, as far as the player has shown.
    places: BTreeMap<Key, Key>,
    /// Keys that are taken to be down because of a clipboard event.
    guessed: BTreeSet<Key>,
}

impl Keyboard {
    pub(crate) fn with<R>(context: &Context, act: impl FnOnce(&mut Self) -> R) -> R {
        act(&mut context.plugin_or_default::<Self>().lock())
    }

    /// The strokes of this pass in order, without the system's repeat.
    pub(crate) fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }

    pub(crate) fn is_down(&self, key: PhysicalKey) -> bool {
        self.down.iter().any(|&down| physical(down) == Some(key))
    }

    /// Hides these keys from egui in the next pass.
    pub(crate) fn reserve(&mut self, keys: impl IntoIterator<Item = PhysicalKey>) {
        self.reserved.extend(keys);
    }

    /// Whether the coming pass will hide this event from egui, unless a text field has the focus.
    pub(crate) fn is_reserved(&self, event: &Event) -> bool {
        is_hidden(event, &self.reserved)
    }

    fn set(&mut self, key: Key, down: bool) {
        if if down { self.down.insert(key) } else { self.down.remove(&key) } {
            self.strokes.extend(physical(key).map(|key| Stroke { key, down }));
        }
    }

    fn see(&mut self, event: &Event) {
        match *event {
            Event::Key { key: logical, physical_key, pressed, modifiers, .. } => {
                let key = physical_key.unwrap_or(logical);
                self.modifiers = modifiers;
                self.places.insert(logical, key);
                if !pressed && !self.down.contains(&key) && is_clipboard_key(logical) {
                    // Its press was swallowed: it pasted an empty clipboard, or it was taken for another key.
                    for wrong in mem::take(&mut self.guessed) {
                        self.set(wrong, false);
                    }
                    self.set(key, true);
                }
                self.guessed.remove(&key);
                self.set(key, pressed);
            }
            Event::ModifiersChanged(modifiers) => self.modifiers = modifiers,
            Event::Cut => self.guess(if self.modifiers.shift { Key::Delete } else { Key::X }),
            Event::Copy => self.guess(Key::C),
            Event::Paste(_) | Event::PasteImage(_) => {
                self.guess(if self.modifiers.shift { Key::Insert } else { Key::V });
            }
            Event::WindowFocused(false) => {
                self.down.clone().into_iter().for_each(|key| self.set(key, false));
                self.guessed.clear();
                self.modifiers = Modifiers::NONE;
            }
            _ => {}
        }
    }

    /// What a press types comes as the next event.
    fn learn_name(&self, event: &Event, next: Option<&Event>) {
        let Event::Key { physical_key: Some(place), pressed: true, modifiers, .. } = *event else { return };
        let typed = if let Some(Event::Text(text)) = next { text } else { DEAD_KEY };
        let may_be_number_pad = matches!((place, typed), (Key::Slash, "/") | (Key::Minus, "-"));
        if let Some(key) = physical(place).filter(|_| !may_be_number_pad) {
            // egui does not count AltGr as a modifier.
            note_key(key.code(), typed.into(), modifiers.is_none() && self.down.len() == 1);
        }
    }

    /// The window reports a clipboard shortcut in place of its key going down, and later the key going up.
    fn guess(&mut self, logical: Key) {
        let key = self.places.get(&logical).copied().unwrap_or(logical);
        self.guessed.insert(key);
        self.set(key, true);
    }
}

fn is_clipboard_key(logical: Key) -> bool {
    matches!(logical, Key::X | Key::C | Key::V | Key::Insert | Key::Delete | Key::Cut | Key::Copy | Key::Paste)
}

/// Whether egui must not see this event. A chord with a modifier that the game does not use is the app's too, so that
/// its shortcuts and Shift+Tab go on working.
fn is_hidden(event: &Event, reserved: &[PhysicalKey]) -> bool {
    let Event::Key { key, physical_key, pressed: true, modifiers, .. } = *event else { return false };
    let is_reserved = |key| physical(key).is_some_and(|key| reserved.contains(&key));
    let held = [
        (modifiers.shift, [Key::ShiftLeft, Key::ShiftRight]),
        (modifiers.ctrl, [Key::ControlLeft, Key::ControlRight]),
        (modifiers.alt, [Key::AltLeft, Key::AltRight]),
        (modifiers.mac_cmd, [Key::SuperLeft, Key::SuperRight]),
    ];
    is_reserved(physical_key.unwrap_or(key))
        && held.into_iter().all(|(is_held, keys)| !is_held || keys.into_iter().any(is_reserved))
}

impl egui::Plugin for Keyboard {
    fn debug_name(&self) -> &'static str {
        "game keys"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        self.strokes.clear();
        for (position, event) in input.events.iter().enumerate() {
            self.see(event);
            self.learn_name(event, input.events.get(position + 1));
        }
        let reserved = mem::take(&mut self.reserved);
        self.is_typing = context.text_edit_focused();
        self.had_focus = context.memory(|memory| memory.focused().is_some());
        if !self.is_typing {
            input.events.retain(|event| !is_hidden(event, &reserved));
        }
    }
}
