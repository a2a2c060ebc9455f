//! From the page's events to a screen's input.
//!
//! An event is read at once against the view on display, so it means what the player saw. What it gives is queued, and
//! the stage's owner is woken to run the screen.

mod choice;
mod drag;
mod focus;
mod gamepads;
mod ghost;
mod hit_area;
mod keys;
mod listener;
mod pad;
mod pointer;
mod presses;
mod tooltip;

use parlor_client_core::views::Hover;
use parlor_client_core::{Bindings, GamepadButton, PadLayout, ScreenLoop};
use parlor_model::views::Input;
use parlor_model::{MatchTime, PhysicalKey};
use web_sys::HtmlElement;

use self::drag::Drag;
use self::gamepads::Gamepads;
use self::hit_area::HitArea;
use self::listener::Link;
pub(crate) use self::listener::Listener;
use self::pad::Pad;
use self::pointer::Pointing;
use self::presses::Press;
use self::tooltip::Tooltip;
use crate::dom;
use crate::renderer::Renderer;

/// The view on display, and what the player is in the middle of. That is kept by control id, so it outlasts a view.
pub(crate) struct Controls {
    pub renderer: Renderer,
    link: Link,
    stage: HtmlElement,
    /// Holds the view and the pad.
    frame: HtmlElement,
    bindings: Bindings,
    takes_input: bool,
    /// False while the stage is only ticked.
    is_in_view: bool,
    /// What the screen has yet to be told, in order.
    heard: Vec<Heard>,
    keys_down: Vec<PhysicalKey>,
    presses: Vec<Press>,
    /// When a pointer was last lifted from the view. The click that follows has been dealt with.
    lifted_at: Option<f64>,
    pointing: Option<Pointing>,
    drag: Option<Drag>,
    hover: Hover,
    /// The first control of a modal node, and the control that had the focus before that.
    modal_start: Option<String>,
    modal_opener: Option<String>,
    tooltip: Tooltip,
    pad: Option<Pad>,
    gamepads: Gamepads,
}

enum Heard {
    Input(Input),
    /// With whether it went down, as in the next two.
    Key(PhysicalKey, bool),
    Pad(String, bool),
    Gamepad(GamepadButton, bool),
    AllReleased,
}

impl Controls {
    /// Draws what has changed.
    pub(crate) fn show(&mut self, now: MatchTime) {
        self.is_in_view = true;
        let has_changed = self.renderer.show(now);
        self.check_drag();
        if has_changed {
            self.follow_modal();
            self.mark_drag();
            self.show_cursor();
            self.tooltip.refresh();
        }
    }

    pub(crate) fn set_bindings(&mut self, bindings: &Bindings, idle: &[String]) {
        if self.bindings != *bindings {
            self.bindings = bindings.clone();
            self.set_has_pad(self.pad.is_some());
        }
        self.pad.iter_mut().for_each(|pad| pad.leave_out(idle));
    }

    /// Passes on what has been heard.
    pub(crate) fn tell(&mut self, screen: &mut ScreenLoop) {
        for heard in self.heard.drain(..) {
            match heard {
                Heard::Input(input) => screen.input([input]),
                Heard::Key(key, true) => screen.press_key(key),
                Heard::Key(key, false) => screen.release_keys(|held| held == key),
                Heard::Pad(control, true) => screen.press_control(&control),
                Heard::Pad(control, false) => screen.release_control(&control),
                Heard::Gamepad(button, is_down) => screen.set_gamepad_button(button, is_down),
                Heard::AllReleased => screen.release_all(),
            }
        }
    }

    pub(crate) fn set_takes_input(&mut self, takes: bool) {
        if takes != self.takes_input {
            self.let_go();
            self.takes_input = takes;
            dom::set_class(&self.stage, "stage-idle", !takes);
        }
    }

    pub(crate) fn set_has_pad(&mut self, has: bool) {
        let has = has && !PadLayout::of(&self.bindings).is_empty();
        if self.pad.is_some() != has {
            self.let_go();
            self.pad = has.then(|| Pad::new(&self.frame, &self.bindings));
        }
    }

    /// Takes no input until it is shown again.
    pub(crate) fn hide(&mut self) {
        if self.is_in_view {
            self.let_go();
            self.is_in_view = false;
            self.renderer.start_afresh();
        }
    }

    /// Takes the view and the pad away for good.
    pub(crate) fn stop(&mut self) {
        self.hide();
        self.frame.remove();
    }

    /// Ends all that the player is in the middle of.
    fn let_go(&mut self) {
        self.release_pointer();
        self.presses.clear();
        self.end_drag(None);
        self.hover_at(None);
        self.tooltip.hide();
        self.keys_down.clear();
        self.pad.iter_mut().for_each(Pad::lift_all);
        self.heard.push(Heard::AllReleased);
    }

    fn is_live(&self) -> bool {
        self.takes_input && self.is_in_view && self.stage.is_connected()
    }

    fn report(&mut self, input: Option<Input>) {
        self.heard.extend(input.map(Heard::Input));
    }
}
