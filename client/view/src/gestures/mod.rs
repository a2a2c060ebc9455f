//! From egui's input to a view's gestures.
//!
//! Input is read against the controls as they were last painted, before the screen draws again. So it means what the
//! player saw, and the same frame shows its effect.

mod controls;
mod drag;
mod hit_area;
mod modal;
mod pointer;
mod read;
mod slider;

use egui::{Event, Key, Ui};

pub(crate) use self::controls::{Controls, Scrolled};
pub(crate) use self::hit_area::{HitArea, cell_id};

/// Whether the key went down in this pass, other than by the system's repeat.
pub(crate) fn was_struck(ui: &Ui, struck: Key) -> bool {
    let is_it = |event: &Event| matches!(*event, Event::Key { key, pressed: true, repeat: false, .. } if key == struck);
    ui.input(|input| input.events.iter().any(is_it))
}

/// The keys that went down in this pass without a modifier, repeats included.
fn plain_keys(ui: &Ui) -> Vec<Key> {
    ui.input(|input| {
        let keys = input.events.iter().filter_map(|event| match *event {
            Event::Key { key, pressed: true, modifiers, .. } if modifiers.is_none() => Some(key),
            _ => None,
        });
        keys.collect()
    })
}

/// Says that an arrow key was used, so that egui does not move the focus too.
fn keep_focus(ui: &Ui) {
    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
}
