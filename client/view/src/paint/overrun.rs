//! Says that a part of a view was left out.

use egui::{Color32, FontId, Rect, Ui, vec2};
use parlor_client_core::views::Overrun;

use super::describe;
use crate::Palette;

/// Names the limit along the top of `rect`. It takes no room and no input from the view beneath.
pub(crate) fn show_overrun(overrun: Overrun, ui: &Ui, rect: Rect) {
    let palette = Palette::of(ui);
    let painter = ui.painter_at(rect);
    let text = overrun.notice();
    let margin = vec2(8.0, 4.0);
    let width = rect.width() - 2.0 * margin.x;
    let galley = painter.layout(text.clone(), FontId::proportional(13.0), Color32::PLACEHOLDER, width);
    let strip = rect.with_max_y(rect.top() + galley.size().y + 2.0 * margin.y);
    painter.rect_filled(strip, 0, palette.warning);
    painter.galley(strip.min + margin, galley, palette.on_accent);
    describe::text(ui, ui.scope_id().with("overrun"), strip, &text);
}
