//! Hands the page's events to a stage's controls, and wakes the stage's owner when they have given something.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_events::EventListener;
use parlor_client_core::Bindings;
use parlor_client_core::views::Hover;
use parlor_web_sandbox::Wake;
use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget, HtmlElement};

use super::Controls;
use super::gamepads::Gamepads;
use super::tooltip::Tooltip;
use crate::dom::{self, Interval};
use crate::renderer::Renderer;

type Handler = fn(&mut Controls, &Event);

const OF_WINDOW: [(&str, Handler); 7] = [
    // A browser's autofill sends plain events under these two names.
    ("keydown", |controls, event| _ = event.dyn_ref().map(|event| controls.key_down(event))),
    ("keyup", |controls, event| _ = event.dyn_ref().map(|event| controls.key_up(event))),
    ("focusin", |controls, _| controls.focus_moved()),
    ("focusout", |controls, _| controls.tooltip.hide()),
    ("blur", |controls, event| {
        if event.target() == event.current_target() {
            controls.let_go();
        }
    }),
    ("gamepadconnected", |controls, _| controls.watch_gamepads()),
    ("gamepaddisconnected", |controls, _| controls.watch_gamepads()),
];

const OF_STAGE: [(&str, Handler); 11] = [
    ("pointerdown", |controls, event| controls.pointer_down(event.unchecked_ref())),
    ("pointermove", |controls, event| controls.pointer_move(event.unchecked_ref())),
    ("pointerup", |controls, event| controls.pointer_up(event.unchecked_ref(), true)),
    ("pointercancel", |controls, event| controls.pointer_up(event.unchecked_ref(), false)),
    ("pointerleave", |controls, event| controls.pointer_left(event.unchecked_ref())),
    ("wheel", |controls, event| controls.wheel(event.unchecked_ref())),
    ("click", |controls, event| controls.click(event)),
    ("input", |controls, event| controls.edit(event)),
    ("mousedown", |controls, event| controls.keep_focus_from_pointer(event)),
    ("contextmenu", |controls, event| controls.keep_focus_from_pointer(event)),
    // Two quick taps on the pad would bring up a phone's magnifier.
    ("touchstart", |controls, event| {
        if controls.pad.is_some() && dom::target(event).is_some_and(|target| dom::is_within(&target, ".pad")) {
            event.prevent_default();
        }
    }),
];

pub(crate) struct Listener {
    controls: Rc<RefCell<Controls>>,
    _listeners: Vec<EventListener>,
}

/// How an event or a timer reaches the controls.
#[derive(Clone)]
pub(super) struct Link {
    controls: Weak<RefCell<Controls>>,
    wake: Wake,
}

impl Link {
    fn call(&self, act: &dyn Fn(&mut Controls)) {
        let Some(controls) = self.controls.upgrade() else { return };
        // The browser reports at once what our own changes do to the focus. None of that is the player's doing.
        let Ok(mut controls) = controls.try_borrow_mut() else { return };
        act(&mut controls);
        let has_heard = !controls.heard.is_empty();
        drop(controls);
        if has_heard {
            (self.wake)();
        }
    }

    pub(super) fn every(&self, millis: i32, act: fn(&mut Controls)) -> Interval {
        let link = self.clone();
        Interval::new(millis, Box::new(move || link.clone().call(&act)))
    }
}

impl Listener {
    pub(crate) fn new(stage: &HtmlElement, bindings: &Bindings, wake: Wake) -> Self {
        let frame = dom::append(stage, "div", "stage-frame");
        let renderer = Renderer::new(frame.clone(), wake.clone());
        dom::set(&renderer.element, "tabindex", "-1");
        let controls = Rc::new_cyclic(|controls| {
            RefCell::new(Controls {
                link: Link { controls: controls.clone(), wake },
                stage: stage.clone(),
                tooltip: Tooltip::new(&renderer.element),
                renderer,
                frame,
                bindings: bindings.clone(),
                takes_input: true,
                is_in_view: false,
                heard: Vec::new(),
                keys_down: Vec::new(),
                presses: Vec::new(),
                lifted_at: None,
                pointing: None,
                drag: None,
                hover: Hover::default(),
                modal_start: None,
                modal_opener: None,
                pad: None,
                gamepads: Gamepads::default(),
            })
        });
        controls.borrow_mut().watch_gamepads();

        let mut listeners = Vec::new();
        let sources: [(&EventTarget, &[_]); 2] = [(&dom::window(), &OF_WINDOW), (stage, &OF_STAGE)];
        for (source, handlers) in sources {
            for &(kind, handle) in handlers {
                let link = controls.borrow().link.clone();
                let hear = move |event: &Event| link.clone().call(&|controls| handle(controls, event));
                listeners.push(dom::listen(source, kind, Box::new(hear)));
            }
        }
        Self { controls, _listeners: listeners }
    }

    /// No event reaches the controls meanwhile.
    pub(crate) fn with<R>(&self, act: impl FnOnce(&mut Controls) -> R) -> R {
        act(&mut self.controls.borrow_mut())
    }
}
