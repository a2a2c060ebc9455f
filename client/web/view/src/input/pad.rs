//! The on-screen pad: a game's controls as buttons for two thumbs.

use emath::{Pos2, Rect};
use parlor_client_core::{Binding, Bindings, PadLayout};
use parlor_model::Pad as Layout;
use parlor_words::say;
use web_sys::{Element, HtmlElement};

use super::Heard;
use crate::dom;
use crate::look::Css;

/// In the order of a layout's cross.
const DIRECTIONS: [&str; 4] = ["up", "left", "down", "right"];
const PER_ROW: usize = 3;
/// A finger that lands this near a button presses it, in points.
const REACH: f32 = 24.0;
/// A finger must be this far inside another button to slide onto it, so that a rolling thumb presses nothing.
const SLIDE_DEPTH: f32 = 6.0;
/// A finger holds its button until it is this far from it.
const HOLD: f32 = 48.0;

pub(super) struct Pad {
    /// The left thumb's part and the right one's, where the game has controls for them.
    halves: Vec<HtmlElement>,
    buttons: Vec<Button>,
    /// Each pointer that came down on the pad, and the button that it holds.
    fingers: Vec<(i32, Option<usize>)>,
}

struct Button {
    control: String,
    element: HtmlElement,
    /// As of the last finger to come down.
    rect: Rect,
    is_down: bool,
    is_idle: bool,
}

impl Pad {
    pub(super) fn new(frame: &HtmlElement, bindings: &Bindings) -> Self {
        let PadLayout { cross, buttons, laid_out } = PadLayout::of(bindings);
        let mut pad = Self { halves: Vec::new(), buttons: Vec::new(), fingers: Vec::new() };
        if let Some(layout) = laid_out {
            pad.lay_out(frame, layout, bindings, cross);
            return pad;
        }
        let (mut right, has_cross) = (buttons, cross.iter().any(Option::is_some));
        if has_cross {
            right = thumb_order(right);
            pad.add_cross(frame, cross);
        } else if right.len() > 1 {
            // With no directions to work, the left thumb takes half of the buttons.
            let left = right.split_off(right.len().div_ceil(2));
            pad.add_rows(frame, ("pad pad-left pad-buttons", say!("pad-more")), &left, 1);
        }
        pad.add_rows(frame, ("pad pad-right pad-buttons", say!("pad-controls")), &right, if has_cross { 2 } else { 1 });
        pad
    }

    /// A control that is repeated along a row is one wider button, and a direction shows as its arrow.
    fn lay_out(&mut self, frame: &HtmlElement, layout: &Layout, bindings: &Bindings, cross: [Option<&Binding>; 4]) {
        let columns = |rows: &[Vec<String>]| rows.iter().map(Vec::len).max().unwrap_or(0) as f32;
        let all = columns(&layout.left) + columns(&layout.right);
        let halves = [
            (&layout.left, "pad pad-left pad-laid-out", say!("pad-left")),
            (&layout.right, "pad pad-right pad-laid-out", say!("pad-right")),
        ];
        for (rows, class, label) in halves.into_iter().filter(|(rows, ..)| !rows.is_empty()) {
            let half = self.add_half(frame, class, label);
            dom::set_style(&half, &Css::default().number("--columns", columns(rows)).number("--all", all).0);
            for ids in rows {
                let row = dom::append(&half, "div", "pad-row");
                for run in ids.chunk_by(|one, next| one == next) {
                    let binding = bindings.all().iter().find(|binding| binding.control == run[0]);
                    let element = match binding {
                        Some(binding) => {
                            self.add_button(&row, binding, cross.iter().position(|&it| it == Some(binding)))
                        }
                        None => dom::append(&row, "div", ""),
                    };
                    dom::set_style(&element, &Css::default().number("--span", run.len() as f32).0);
                }
            }
        }
    }

    fn add_cross(&mut self, frame: &HtmlElement, cross: [Option<&Binding>; 4]) {
        let half = self.add_half(frame, "pad pad-left pad-cross", say!("pad-directions"));
        let arms = cross.into_iter().enumerate().filter_map(|(arm, binding)| Some((arm, binding?)));
        dom::set(&half, "data-arms", &arms.clone().map(|(arm, _)| DIRECTIONS[arm]).collect::<Vec<_>>().join(" "));
        arms.for_each(|(arm, binding)| _ = self.add_button(&half, binding, Some(arm)));
    }

    /// The first controls are the lowest, where the thumb rests, and get the rows with more room.
    fn add_rows(&mut self, frame: &HtmlElement, (class, label): (&str, &str), mut rest: &[&Binding], fewest: usize) {
        if rest.is_empty() {
            return;
        }
        let half = self.add_half(frame, class, label);
        for rows_left in (1..=rest.len().div_ceil(PER_ROW).max(fewest).min(rest.len())).rev() {
            let (own, others) = rest.split_at(rest.len() / rows_left);
            let row = dom::append(&half, "div", "pad-row");
            own.iter().for_each(|binding| _ = self.add_button(&row, binding, None));
            rest = others;
        }
    }

    fn add_half(&mut self, frame: &HtmlElement, class: &str, label: &str) -> HtmlElement {
        let half = dom::append(frame, "div", class);
        dom::set(&half, "role", "group");
        dom::set(&half, "aria-label", label);
        self.halves.push(half.clone());
        half
    }

    fn add_button(&mut self, parent: &HtmlElement, binding: &Binding, arm: Option<usize>) -> HtmlElement {
        let element = dom::append(parent, "button", "");
        if let Some(arm) = arm {
            dom::set(&element, "data-arm", DIRECTIONS[arm]);
            dom::set(&element, "aria-label", &binding.label);
        } else {
            element.set_text_content(Some(&binding.label));
        }
        // A player with a keyboard has the keys themselves.
        dom::set(&element, "tabindex", "-1");
        let control = binding.control.clone();
        self.buttons.push(Button {
            control,
            element: element.clone(),
            rect: Rect::NOTHING,
            is_down: false,
            is_idle: false,
        });
        element
    }

    /// The buttons of idle controls leave gaps, so that the others stay under the thumbs.
    pub(super) fn leave_out(&mut self, idle: &[String]) {
        for button in &mut self.buttons {
            if button.is_idle != idle.contains(&button.control) {
                button.is_idle = !button.is_idle;
                dom::set_class(&button.element, "pad-idle", button.is_idle);
            }
        }
    }

    pub(super) fn put_down(&mut self, pointer: i32, at: Pos2, heard: &mut Vec<Heard>) {
        self.buttons.iter_mut().for_each(|button| button.rect = dom::rect(&button.element));
        let distance = |&index: &usize| self.buttons[index].rect.distance_to_pos(at);
        let nearest = (0..self.buttons.len()).min_by(|one, other| distance(one).total_cmp(&distance(other)));
        let held = nearest.filter(|index| distance(index) <= REACH && !self.buttons[*index].is_idle);
        self.fingers.retain(|&(other, _)| other != pointer);
        self.fingers.push((pointer, held));
        self.report(heard);
    }

    /// Returns whether the pointer is one of the pad's.
    pub(super) fn slide(&mut self, pointer: i32, at: Pos2, heard: &mut Vec<Heard>) -> bool {
        let Some((_, held)) = self.fingers.iter_mut().find(|(own, _)| *own == pointer) else { return false };
        let entered =
            self.buttons.iter().position(|button| !button.is_idle && button.rect.shrink(SLIDE_DEPTH).contains(at));
        *held = entered.or(held.filter(|&index| self.buttons[index].rect.distance_to_pos(at) <= HOLD));
        self.report(heard);
        true
    }

    pub(super) fn lift(&mut self, pointer: i32, heard: &mut Vec<Heard>) {
        self.fingers.retain(|&(other, _)| other != pointer);
        self.report(heard);
    }

    /// The screen is not told.
    pub(super) fn lift_all(&mut self) {
        self.fingers.clear();
        self.report(&mut Vec::new());
    }

    /// A press and a release, if the element is a button of the pad.
    pub(super) fn tap(&self, element: &Element) -> impl Iterator<Item = Heard> {
        let button = self.buttons.iter().find(|button| *button.element == *element);
        button.into_iter().flat_map(|button| [true, false].map(|is_down| Heard::Pad(button.control.clone(), is_down)))
    }

    /// Releases come first, so that a slide never holds both buttons.
    fn report(&mut self, heard: &mut Vec<Heard>) {
        for is_down in [false, true] {
            for (index, button) in self.buttons.iter_mut().enumerate() {
                if button.is_down != is_down && self.fingers.iter().any(|&(_, held)| held == Some(index)) == is_down {
                    button.is_down = is_down;
                    dom::set_class(&button.element, "pad-down", is_down);
                    heard.push(Heard::Pad(button.control.clone(), is_down));
                }
            }
        }
    }
}

impl Drop for Pad {
    fn drop(&mut self) {
        self.halves.iter().for_each(|half| half.remove());
    }
}

/// Among many controls, the one on Space is often one that cannot be taken back. It starts the second row, where the
/// thumb finds it at the edge and does not rest on it.
fn thumb_order(mut buttons: Vec<&Binding>) -> Vec<&Binding> {
    if let Some(place) = buttons.iter().position(|binding| binding.has_default("Space")).filter(|_| buttons.len() > 3) {
        let (first_row, binding) = (buttons.len() / buttons.len().div_ceil(PER_ROW), buttons.remove(place));
        buttons.insert(first_row, binding);
    }
    buttons
}
