//! The limits that show only when a view is laid out and painted.

use std::fmt;

use egui::{Color32, FontId, Rect, Ui, vec2};
use parlor_model::limits;

use super::describe;
use crate::Palette;

/// The limit at which the rest of a view was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overrun {
    Overdraw,
    /// With the number that was allowed.
    Vertices(usize),
    Glyphs,
    Layout,
}

impl fmt::Display for Overrun {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, most, what, name) = match *self {
            Self::Overdraw => ("paints its area", limits::VIEW_OVERDRAW as usize, "times over", "VIEW_OVERDRAW"),
            Self::Vertices(most) => ("needs", most, "vertices", "VIEW_VERTICES"),
            Self::Glyphs => ("has", limits::VIEW_GLYPHS, "different glyphs", "VIEW_GLYPHS"),
            Self::Layout => ("takes", limits::VIEW_LAYOUT_STEPS, "steps to lay out", "VIEW_LAYOUT_STEPS"),
        };
        write!(formatter, "the view {verb} more than {most} {what} ({name})")
    }
}

impl Overrun {
    /// Names the limit along the top of `rect`. It takes no room and no input from the view beneath.
    pub(crate) fn show(self, ui: &Ui, rect: Rect) {
        let palette = Palette::of(ui);
        let painter = ui.painter_at(rect);
        let text = format!("Not all is drawn: {self}.");
        let margin = vec2(8.0, 4.0);
        let width = rect.width() - 2.0 * margin.x;
        let galley = painter.layout(text.clone(), FontId::proportional(13.0), Color32::PLACEHOLDER, width);
        let strip = rect.with_max_y(rect.top() + galley.size().y + 2.0 * margin.y);
        painter.rect_filled(strip, 0, palette.warning);
        painter.galley(strip.min + margin, galley, palette.on_accent);
        describe::text(ui, ui.scope_id().with("overrun"), strip, &text);
    }
}
