//! From the page's events to a screen's input.
//!
//! An event is read at once against the view on display, so it means what the player saw. What it gives is queued, and
//! the stage's owner is woken to run the screen.

mod choice;
mod drag;
mod focus;
mod gamepads;
mod keys;
mod listener;
mod pad;
mod pointer;
mod presses;
mod tooltip;

use emath::Rect;
use parlor_client_core::views::{CellGrid, Target, padding};
use parlor_client_core::{Bindings, GamepadButton, PadLayout, ScreenLoop};
use parlor_model::views::{Input, Node};
use parlor_model::{MatchTime, PhysicalKey};
use web_sys::HtmlElement;

use self::drag::Drag;
use self::gamepads::Gamepads;
use self::listener::Link;
pub(crate) use self::listener::Listener;
use self::pad::Pad;
use self::pointer::Pointing;
use self::presses::Press;
use self::tooltip::Tooltip;
use crate::dom;
use crate::renderer::Renderer;
use crate::tree::Part;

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

/// A control as it is on display. Its rectangles are in the window.
struct HitArea {
    index: usize,
    target: Target,
    rect: Rect,
    /// Inside its padding.
    content: Rect,
    cell_grid: Option<CellGrid>,
}

impl Controls {
    /// Draws what has changed.
    pub(crate) fn show(&mut self, now: MatchTime) {
        self.is_in_view = true;
        if self.renderer.show(now) {
            self.drag.take_if(|drag| drag.has_lost_its_control(&self.renderer));
            self.mark_drag();
            self.show_cursor();
            self.tooltip.refresh();
        }
    }

    pub(crate) fn set_bindings(&mut self, bindings: &Bindings) {
        if self.bindings != *bindings {
            self.bindings = bindings.clone();
            self.set_has_pad(self.pad.is_some());
        }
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
        self.drag = None;
        self.mark_drag();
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

    fn node(&self, index: usize) -> Option<(&Node, &Part)> {
        let tree = self.renderer.tree.as_ref()?;
        tree.view.nodes.get(index).zip(tree.parts.get(index))
    }

    fn area(&self, index: usize) -> Option<HitArea> {
        let (node, part) = self.node(index)?;
        let scale = self.renderer.tree.as_ref()?.look.scale;
        let rect = dom::rect(&part.element);
        let content = rect.shrink2(padding(node, scale).min(rect.size() / 2.0));
        let cell_grid = CellGrid::of_control(node, rect, content, scale);
        Some(HitArea { index, target: Target::of(node)?, rect, content, cell_grid })
    }

    fn area_of(&self, id: &str) -> Option<HitArea> {
        self.area(self.renderer.tree.as_ref()?.find(id)?)
    }

    fn focused_area(&self) -> Option<HitArea> {
        self.area(self.renderer.tree.as_ref()?.focused()?)
    }

    /// All controls that pass the test, in the order of the view.
    fn targets(&self, is_wanted: &dyn Fn(&Target) -> bool) -> Vec<usize> {
        let nodes = self.renderer.tree.iter().flat_map(|tree| &tree.view.nodes).enumerate();
        nodes.filter(|(_, node)| Target::of(node).is_some_and(|it| is_wanted(&it))).map(|(index, _)| index).collect()
    }

    /// The control in front at this place in the window, of those that pass the test.
    fn area_at(&self, at: emath::Pos2, is_wanted: &dyn Fn(&Target) -> bool) -> Option<HitArea> {
        let tree = self.renderer.tree.as_ref()?;
        let stack = dom::document().elements_from_point(at.x, at.y);
        let controls = stack.iter().filter_map(|element| tree.control_of(&element.into()));
        controls.filter_map(|index| self.area(index)).find(|area| is_wanted(&area.target))
    }
}
