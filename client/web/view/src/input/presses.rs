//! Fingers and the mouse: what a press becomes. It may be a tap, a drag, a slide or a long press.

use emath::{Pos2, pos2};
use js_sys::{Array, Function};
use parlor_client_core::views::{Target, TargetKind, slider};
use parlor_model::views::Gesture;
use wasm_bindgen::JsCast;
use web_sys::{MouseEvent, PointerEvent};

use super::choice::Choice;
use super::{Controls, HitArea};
use crate::dom::{self, Interval};

/// How far a mouse and a finger can move and still click, in points.
const MOUSE_SLOP: f32 = 6.0;
const FINGER_SLOP: f32 = 10.0;
/// In milliseconds.
const LONG_PRESS: i32 = 500;

/// A finger or the mouse's main button, while it is down on the view.
pub(super) struct Press {
    pointer: i32,
    from: Pos2,
    control: Option<String>,
    has_moved: bool,
    /// Whether it has become a drag or a long press, and so is no tap.
    is_spent: bool,
    /// The last value that it gave a slider.
    slid: Option<f64>,
    long_press: Option<Interval>,
}

/// In the window. web-sys would cut the fraction off.
pub(super) fn position(event: &MouseEvent) -> Pos2 {
    let number = |name: &str| js_sys::Reflect::get(event, &name.into()).ok().and_then(|it| it.as_f64()).unwrap_or(0.0);
    pos2(number("clientX") as f32, number("clientY") as f32)
}

/// A browser reports one move in a frame, and keeps those that it stands for. Only a secure page may ask for them.
fn merged_moves(event: &PointerEvent) -> Option<Array> {
    let ask = js_sys::Reflect::get(event, &"getCoalescedEvents".into()).ok()?;
    Some(ask.dyn_ref::<Function>()?.call0(event).ok()?.unchecked_into())
}

fn is_mouse(event: &PointerEvent) -> bool {
    event.pointer_type() == "mouse"
}

impl Controls {
    pub(super) fn pointer_down(&mut self, event: &PointerEvent) {
        let Some(element) = dom::target(event).filter(|element| self.frame.contains(Some(element))) else { return };
        let (pointer, at) = (event.pointer_id(), position(event));
        self.tooltip.hide();
        if dom::is_within(&element, "input") {
            return;
        }
        self.drop_focus();
        if let (true, Some(pad)) = (self.is_live() && dom::is_within(&element, ".pad"), &mut self.pad) {
            self.frame.set_pointer_capture(pointer).ok();
            return pad.put_down(pointer, at, &mut self.heard);
        }
        let is_in_hand = |target: &Target| self.drag.as_ref().is_some_and(|drag| drag.load.fits(target));
        let is_hit = |target: &Target| target.is_active() || target.is_shield || is_in_hand(target);
        let area = self.area_at(at, &is_hit).filter(|_| self.is_live());
        if area.is_some() {
            // The frame outlasts every node, so a press is followed even if its node is moved.
            self.frame.set_pointer_capture(pointer).ok();
        }
        self.follow_pointer(event, area.as_ref());
        if event.button() == 0 {
            self.presses.retain(|press| press.pointer != pointer);
            let has_tooltip = !is_mouse(event) && dom::is_within(&element, "[data-tip]");
            self.presses.push(Press {
                pointer,
                from: at,
                control: area.map(|area| area.target.control.id),
                has_moved: false,
                is_spent: false,
                slid: None,
                long_press: has_tooltip.then(|| self.link.every(LONG_PRESS, Self::long_press)),
            });
            self.move_press(event);
        }
    }

    pub(super) fn pointer_move(&mut self, event: &PointerEvent) {
        if self.pad.as_mut().is_some_and(|pad| pad.slide(event.pointer_id(), position(event), &mut self.heard)) {
            return;
        }
        let element = dom::target(event);
        let may_point = self.pointing.is_none() && self.is_live() && is_mouse(event) && event.buttons() == 0;
        let area = may_point.then(|| self.area_at(position(event), &Target::is_active)).flatten();
        for earlier in merged_moves(event).filter(|_| self.pointing.is_some()).iter().flat_map(Array::iter) {
            self.follow_pointer(earlier.unchecked_ref(), None);
        }
        self.follow_pointer(event, area.as_ref());
        self.move_press(event);
        if event.pointer_type() != "touch" {
            self.hover_at(Some(position(event)));
        }
        if is_mouse(event) && event.buttons() == 0 {
            self.tooltip.show(element, true);
        }
    }

    /// It is not `lifted` when the browser has taken it, as for scrolling.
    pub(super) fn pointer_up(&mut self, event: &PointerEvent, is_lifted: bool) {
        let (pointer, at) = (event.pointer_id(), position(event));
        self.lifted_at = Some(event.time_stamp());
        if let Some(pad) = &mut self.pad {
            pad.lift(pointer, &mut self.heard);
        }
        if is_lifted {
            self.follow_pointer(event, None);
            self.move_press(event);
        } else if self.pointing.as_ref().is_some_and(|pointing| pointing.pointer == pointer) {
            self.release_pointer();
        }
        self.put_down(pointer, is_lifted.then_some(at));
        let Some(press) = self.presses.extract_if(.., |press| press.pointer == pointer).last() else { return };
        let area = press.control.as_deref().and_then(|id| self.area_of(id)).filter(|_| is_lifted && !press.is_spent);
        // A thumb rolls, so a button that it has not left still counts.
        let is_tap =
            |area: &HitArea| !press.has_moved || area.cell_grid.is_none() && area.rect.contains(area.upright(at));
        if let Some(area) = area.filter(is_tap) {
            self.choose(&area, Choice::Pointer, area.cell_at(press.from));
        }
    }

    pub(super) fn pointer_left(&mut self, event: &PointerEvent) {
        if event.pointer_type() != "touch" && event.target() == event.current_target() {
            self.tooltip.hide();
            self.hover_at(None);
        }
    }

    fn move_press(&mut self, event: &PointerEvent) {
        let (pointer, at) = (event.pointer_id(), position(event));
        let Some(place) = self.presses.iter().position(|press| press.pointer == pointer) else { return };
        let mut press = self.presses.remove(place);
        let area = press.control.as_deref().and_then(|id| self.area_of(id)).filter(|area| area.target.control.enabled);
        if !press.has_moved && press.from.distance(at) > if is_mouse(event) { MOUSE_SLOP } else { FINGER_SLOP } {
            (press.has_moved, press.long_press) = (true, None);
            self.tooltip.hide();
            if let Some(area) = &area {
                press.is_spent = self.lift(area, pointer, press.from).is_some();
            }
        }
        self.carry(pointer, at);
        if let Some((area, tree)) = area.zip(self.renderer.tree.as_ref())
            && let TargetKind::Slider(range) = area.target.kind
        {
            let value = slider::value_at(range, slider::track(area.content, tree.look.scale), area.upright(at).x);
            let has_changed = press.slid.replace(value).unwrap_or(range.value) != value;
            self.report(has_changed.then(|| area.target.input(Gesture::Slid(value))));
        }
        self.presses.insert(place, press);
    }

    /// The tooltip stays until the next touch, since the finger may cover it.
    fn long_press(&mut self) {
        let Some(press) = self.presses.iter_mut().find(|press| press.long_press.is_some()) else { return };
        (press.is_spent, press.long_press) = (true, None);
        self.tooltip.show(dom::document().element_from_point(press.from.x, press.from.y), false);
    }
}
