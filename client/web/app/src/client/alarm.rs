//! Running the client at a time, or for the next frame.

use gloo_events::EventListener;
use sycamore::web::window;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::Worker;
use web_time::Instant;

use super::{cell, page};

pub(super) struct Alarm {
    /// A hidden tab's own timers fire once a minute, but a worker's are left alone.
    timer: Worker,
    armed_for: Option<Instant>,
    on_frame: Closure<dyn Fn()>,
    awaits_frame: bool,
}

impl Alarm {
    pub(super) fn new() -> Self {
        let timer = Worker::new(&page::file("timer.js")).expect("a browser that runs WebAssembly has workers");
        EventListener::new(&timer, "message", |_| cell::run(Box::new(|client| client.alarm.armed_for = None))).forget();
        let on_frame = Closure::new(|| cell::run(Box::new(|client| client.alarm.awaits_frame = false)));
        Self { timer, armed_for: None, on_frame, awaits_frame: false }
    }

    /// It may also ring earlier.
    pub(super) fn ring_by(&mut self, time: Instant) {
        if self.armed_for.is_none_or(|armed| time < armed) {
            self.armed_for = Some(time);
            let millis = time.saturating_duration_since(Instant::now()).as_secs_f64() * 1000.0;
            _ = self.timer.post_message(&millis.ceil().into());
        }
    }

    pub(super) fn ring_for_frame(&mut self) {
        if !std::mem::replace(&mut self.awaits_frame, true) {
            _ = window().request_animation_frame(self.on_frame.as_ref().unchecked_ref());
        }
    }
}
