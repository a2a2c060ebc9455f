//! What choosing a control does, and what its field reports.

use parlor_client_core::views::slider;
use parlor_model::views::{Cell, Gesture, PointerButton, PointerChange, Widget};
use web_sys::Event;

use super::{Controls, HitArea};
use crate::dom;

/// A click that comes this soon after a pointer was lifted is that pointer's, in milliseconds.
const CLICK_DELAY: f64 = 700.0;

/// How the player chose a control.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    Pointer,
    /// Or a request of assistive technology.
    Enter,
    Space,
}

impl Controls {
    /// Without a `cell`, a key chooses the one under its cursor.
    pub(super) fn choose(&mut self, area: &HitArea, choice: Choice, cell: Option<Cell>) {
        let cell = if choice == Choice::Pointer { cell } else { cell.or_else(|| self.cursor(area)) };
        if !area.target.control.enabled || self.drag_by_hand(area, choice, cell) {
            return;
        }
        if let Some(cell) = cell.filter(|_| choice != Choice::Pointer) {
            self.point_at_cell(area, cell, PointerChange::Press(PointerButton::Primary));
            self.point_at_cell(area, cell, PointerChange::Release(PointerButton::Primary));
        }
        let input = area.target.chosen(cell);
        if let Some(text) = area.target.copies.as_ref().filter(|_| input.is_some()) {
            dom::copy(text);
        }
        self.report(input);
    }

    /// Pointers and keys are read as they go down and up, so this is for the clicks of assistive technology.
    pub(super) fn click(&mut self, event: &Event) {
        let follows_pointer = self.lifted_at.take().is_some_and(|time| event.time_stamp() - time < CLICK_DELAY);
        let Some(element) = dom::target(event).filter(|_| self.is_live() && !follows_pointer) else { return };
        if let Some(pad) = &self.pad {
            self.heard.extend(pad.tap(&element));
        }
        if let Some(area) = self.renderer.tree.as_ref().and_then(|tree| self.area(tree.control_of(&element)?)) {
            let cells = self.node(area.index).and_then(|(_, part)| part.cells.as_ref());
            let cell = cells.zip(area.cell_grid).and_then(|(cells, cell_grid)| cells.cell_of(&element, cell_grid));
            self.choose(&area, Choice::Enter, cell);
        }
    }

    /// Text has been typed, or assistive technology has moved a slider.
    pub(super) fn edit(&mut self, event: &Event) {
        let control =
            dom::target(event).and_then(|target| self.area(self.renderer.tree.as_ref()?.control_of(&target)?));
        let Some(HitArea { index, target, .. }) = control else { return };
        let Some((node, Some(field))) = self.node(index).map(|(node, part)| (node, &part.field)) else { return };
        let gesture = match &node.widget {
            Widget::TextInput(input) => {
                // `maxlength` would count an emoji twice.
                let typed = field.value();
                let excess = typed.chars().count().saturating_sub(input.max_chars as usize);
                Gesture::Edited(if excess == 0 { typed } else { take_back(field, &typed, excess) })
            }
            Widget::Slider(range) => {
                let wanted = field.value_as_number();
                // The browser knows nothing of the steps, and its own may be too small to reach the next.
                let stepped = range.value + slider::key_step(*range).copysign(wanted - range.value);
                let nearest = slider::allowed(*range, wanted);
                field.set_value_as_number(range.value);
                Gesture::Slid(if nearest == range.value && wanted != nearest {
                    slider::allowed(*range, stepped)
                } else {
                    nearest
                })
            }
            _ => return,
        };
        self.report((self.is_live() && target.control.enabled).then(|| target.input(gesture)));
    }
}

/// Removes the characters before the caret, which were typed last. Returns what is left.
fn take_back(field: &web_sys::HtmlInputElement, typed: &str, characters: usize) -> String {
    let caret = field.selection_start().ok().flatten().unwrap_or(u32::MAX) as usize;
    let mut kept: Vec<char> = typed.chars().collect();
    let units = |characters: &[char]| characters.iter().map(|character| character.len_utf16()).sum::<usize>();
    let mut passed = 0;
    let before_caret = kept.iter().take_while(|character| {
        passed += character.len_utf16();
        passed <= caret
    });
    let start = before_caret.count().saturating_sub(characters);
    kept.drain(start..start + characters);
    let (left, caret) = (String::from_iter(&kept), units(&kept[..start]) as u32);
    field.set_value(&left);
    field.set_selection_range(caret, caret).ok();
    left
}
