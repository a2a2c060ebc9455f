//! Keys that work anywhere on a page.

use gloo_events::{EventListener, EventListenerOptions};
use sycamore::prelude::on_cleanup;
use sycamore::web::document;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

/// Hears each key that goes down for as long as the current scope lives, and may prevent its default.
pub(crate) fn on_key_down(hear: Box<dyn Fn(&KeyboardEvent)>) {
    // A browser's autofill sends plain events under this name.
    let hear = move |event: &Event| _ = event.dyn_ref().map(&hear);
    let options = EventListenerOptions::enable_prevent_default();
    let listener = EventListener::new_with_options(&document(), "keydown", options, hear);
    on_cleanup(move || drop(listener));
}
