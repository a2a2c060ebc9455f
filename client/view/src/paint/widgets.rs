//! How the built-in widgets look.

use egui::{Color32, CornerRadius, Rect, pos2, vec2};
use parlor_model::MatchTime;
use parlor_model::views::{Align, Color, Countdown, Font, Meter, Node, Slider, Text, ThemeColor};

use super::Brush;
use crate::Palette;
use crate::layout::{TOGGLE_GAP, TOGGLE_SWITCH, widget_text};
use crate::palette::contrast;

/// A countdown's bar moves at most this often, in milliseconds.
const COUNTDOWN_STEP: u64 = 50;

fn pill(rect: Rect) -> CornerRadius {
    CornerRadius::same((rect.size().min_elem() / 2.0).ceil() as u8)
}

/// Wraps to `rect`. A single line stands in the middle of it, so that it lines up with the widgets of its row.
pub(super) fn text(brush: &mut Brush, text: &Text, rect: Rect) {
    let lettering = brush.typesetter.set(text, rect.width());
    let x = match text.align {
        Align::Start | Align::Stretch => rect.left(),
        Align::Center => rect.center().x,
        Align::End => rect.right(),
    };
    let y = if lettering.rows() == 1 { rect.center().y } else { rect.top() + lettering.size().y / 2.0 };
    brush.write(&lettering, pos2(x, y), 0.0, brush.solid(text.color));
}

pub(super) fn button_label(brush: &mut Brush, node: &Node, rect: Rect, fill: Color32) {
    let behind = brush.palette.background.blend(fill);
    let light = Color32::WHITE;
    let dark = Palette::LIGHT.text;
    let color = if contrast(light, behind) > contrast(dark, behind) { light } else { dark };
    let lettering = brush.typesetter.set(&widget_text(node), rect.width());
    brush.write(&lettering, rect.center(), 0.0, color);
}

pub(super) fn toggle(brush: &mut Brush, node: &Node, rect: Rect, is_on: bool) {
    let (scale, palette) = (brush.scale, brush.palette);
    let size = TOGGLE_SWITCH * scale.length(1.0);
    let switch = scale.snap(Rect::from_min_size(rect.left_center() - vec2(0.0, size.y / 2.0), size));
    let slot = switch.shrink(scale.thickness(3.0));
    let knob = if is_on {
        slot.with_min_x(slot.right() - slot.height())
    } else {
        slot.with_max_x(slot.left() + slot.height())
    };
    brush.slab(switch, pill(switch), if is_on { palette.accent } else { palette.outline });
    brush.slab(knob, pill(knob), if is_on { palette.on_accent } else { palette.muted });
    let lettering = brush.typesetter.line(&widget_text(node));
    brush.write(&lettering, switch.right_center() + vec2(scale.length(TOGGLE_GAP), 0.0), 0.0, palette.text);
}

/// Where the middle of a slider's knob can be, with the knob's size as its height.
pub(super) fn slider_track(brush: &Brush, rect: Rect) -> Rect {
    let knob = brush.scale.length(18.0).min(rect.size().min_elem());
    Rect::from_center_size(rect.center(), vec2(rect.width() - knob, knob))
}

pub(super) fn slider(brush: &mut Brush, slider: &Slider, rect: Rect) {
    let track = slider_track(brush, rect);
    let palette = brush.palette;
    let share = if slider.max > slider.min { (slider.value - slider.min) / (slider.max - slider.min) } else { 0.0 };
    let x = track.left() + track.width() * share.clamp(0.0, 1.0) as f32;
    let rail = Rect::from_center_size(rect.center(), vec2(rect.width(), brush.scale.thickness(6.0)));
    let knob = Rect::from_center_size(pos2(x, rect.center().y), egui::Vec2::splat(track.height()));
    brush.slab(rail, pill(rail), palette.outline);
    brush.slab(rail.with_max_x(x), pill(rail), palette.accent);
    brush.slab(knob, pill(knob), palette.on_accent);
    brush.ring(knob, pill(knob), 5.0, palette.accent);
}

/// One that is taller than wide fills from the bottom.
pub(super) fn meter(brush: &mut Brush, node: &Node, &Meter { fraction, color }: &Meter, rect: Rect) {
    let radius = if node.style.radius > 0.0 { brush.scale.radius(node.style.radius) } else { pill(rect) };
    if node.style.fill.is_none() {
        brush.slab(rect, radius, brush.palette.muted.gamma_multiply(0.25));
    }
    let length = rect.size() * fraction.clamp(0.0, 1.0);
    let filled = if length.y > length.x {
        rect.with_min_y(rect.bottom() - length.y)
    } else {
        rect.with_max_x(rect.left() + length.x)
    };
    brush.slab(filled, radius, brush.solid(color));
}

/// Whole seconds, rounded up: `9`, `1:05`.
pub(super) fn time_left(until: u64, now: MatchTime) -> String {
    match until.saturating_sub(now.0).div_ceil(1000) {
        seconds @ ..60 => seconds.to_string(),
        seconds => format!("{}:{:02}", seconds / 60, seconds % 60),
    }
}

/// Returns when it next changes.
pub(super) fn countdown(
    brush: &mut Brush,
    node: &Node,
    &Countdown { from, until, color }: &Countdown,
    rect: Rect,
    now: MatchTime,
) -> Option<MatchTime> {
    let scale = brush.scale;
    let total = until.saturating_sub(from).max(1);
    let left = until.saturating_sub(now.0);
    let size = (0.72 * scale.units(rect.size()).y).clamp(11.0, 48.0);
    let content = time_left(until, now);
    // The room for the longest number, so that the bar does not move.
    let digits = time_left(until, MatchTime(from)).len().max(content.len());
    let number_width = scale.length(size * 0.66 * digits as f32).min(rect.width());
    let number = Text { content, size, font: Font::Bold, color: Color::Theme(ThemeColor::Text), align: Align::End };
    let lettering = brush.typesetter.line(&number);
    brush.write(&lettering, rect.left_center() + vec2(number_width, 0.0), 0.0, brush.palette.text);

    let room = rect.with_min_x(rect.left() + number_width + scale.length(size * 0.45));
    let bar = Rect::from_center_size(room.center(), vec2(room.width(), scale.length(size * 0.5).min(room.height())));
    if bar.width() > bar.height() {
        meter(brush, node, &Meter { fraction: left as f32 / total as f32, color }, bar);
    }
    let next_pixel = ((total as f32 / (bar.width() * scale.pixels_per_point).max(1.0)) as u64).max(COUNTDOWN_STEP);
    let next_second = left.checked_sub(1)? % 1000 + 1;
    Some(now + next_pixel.min(next_second))
}
