//! How the built-in widgets look.

use egui::{CornerRadius, Rect, pos2, vec2};
use parlor_client_core::views::widgets::{self, METER_TRACK_OPACITY, TOGGLE_GAP, TOGGLE_SWITCH};
use parlor_client_core::views::{CountdownFace, slider};
use parlor_model::MatchTime;
use parlor_model::views::{Align, Color, Countdown, Meter, Node, Slider, Text};

use super::Brush;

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

pub(super) fn button_label(brush: &mut Brush, node: &Node, rect: Rect) {
    let color = widgets::fill(node)
        .map_or(brush.palette.text, |fill| brush.solid(Color::Rgba(brush.palette.colors().ink_on(fill))));
    let lettering = brush.typesetter.set(&widgets::label(node), rect.width());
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
    let lettering = brush.typesetter.line(&widgets::label(node));
    brush.write(&lettering, switch.right_center() + vec2(scale.length(TOGGLE_GAP), 0.0), 0.0, palette.text);
}

pub(super) fn slider(brush: &mut Brush, slider: &Slider, rect: Rect) {
    let track = slider::track(rect, brush.scale);
    let palette = brush.palette;
    let x = track.left() + track.width() * slider::share(*slider);
    let rail = Rect::from_center_size(rect.center(), vec2(rect.width(), brush.scale.thickness(6.0)));
    let knob = Rect::from_center_size(pos2(x, rect.center().y), egui::Vec2::splat(track.height()));
    brush.slab(rail, pill(rail), palette.outline);
    brush.slab(rail.with_max_x(x), pill(rail), palette.accent);
    brush.slab(knob, pill(knob), palette.on_accent);
    brush.ring(knob, pill(knob), 5.0, palette.accent);
}

/// One that is taller than wide fills from the bottom.
pub(super) fn meter(brush: &mut Brush, node: &Node, &Meter { fraction, color }: &Meter, rect: Rect) {
    let radius = if node.style.radius > 0.0 { brush.radius(node.style.radius) } else { pill(rect) };
    if node.style.fill.is_none() {
        brush.slab(rect, radius, brush.palette.muted.gamma_multiply(METER_TRACK_OPACITY));
    }
    let length = rect.size() * fraction.clamp(0.0, 1.0);
    let filled = if length.y > length.x {
        rect.with_min_y(rect.bottom() - length.y)
    } else {
        rect.with_max_x(rect.left() + length.x)
    };
    brush.slab(filled, radius, brush.solid(color));
}

/// Returns when it next changes.
pub(super) fn countdown(
    brush: &mut Brush,
    node: &Node,
    countdown: &Countdown,
    rect: Rect,
    now: MatchTime,
) -> Option<MatchTime> {
    let face = CountdownFace::new(countdown, rect, brush.scale, now);
    let lettering = brush.typesetter.line(&face.number);
    brush.write(&lettering, face.number_at, 0.0, brush.palette.text);
    if let Some(bar) = face.bar {
        meter(brush, node, &Meter { fraction: face.fraction, color: countdown.color }, bar);
    }
    face.changes_at
}
