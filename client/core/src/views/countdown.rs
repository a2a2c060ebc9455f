//! What a countdown shows at one time, and when that changes.

use emath::{Pos2, Rect, vec2};
use parlor_model::MatchTime;
use parlor_model::views::{Align, Color, Countdown, Font, Text, ThemeColor};

use super::Scale;

/// A countdown's bar moves at most this often, in milliseconds.
const STEP: u64 = 50;

/// Whole seconds, rounded up: `9`, `1:05`.
pub fn time_left(until: u64, now: MatchTime) -> String {
    match until.saturating_sub(now.0).div_ceil(1000) {
        seconds @ ..60 => seconds.to_string(),
        seconds => format!("{}:{:02}", seconds / 60, seconds % 60),
    }
}

/// A number, and a bar beside it.
pub struct CountdownFace {
    pub number: Text,
    /// The middle of the number's right end.
    pub number_at: Pos2,
    /// None where there is no room for one.
    pub bar: Option<Rect>,
    /// How full the bar is, from 0 to 1.
    pub fraction: f32,
    pub changes_at: Option<MatchTime>,
}

impl CountdownFace {
    pub fn new(&Countdown { from, until, .. }: &Countdown, rect: Rect, scale: Scale, now: MatchTime) -> Self {
        let total = until.saturating_sub(from).max(1);
        let left = until.saturating_sub(now.0);
        let size = (0.72 * scale.units(rect.size()).y).clamp(11.0, 48.0);
        let content = time_left(until, now);
        // The room for the longest number, so that the bar does not move.
        let digits = time_left(until, MatchTime(from)).len().max(content.len());
        let number_width = scale.length(size * 0.66 * digits as f32).min(rect.width());

        let room = rect.with_min_x(rect.left() + number_width + scale.length(size * 0.45));
        let thickness = scale.length(size * 0.5).min(room.height());
        let bar = Rect::from_center_size(room.center(), vec2(room.width(), thickness));
        let next_pixel = ((total as f32 / (bar.width() * scale.pixels_per_point).max(1.0)) as u64).max(STEP);
        let next_second = left.checked_sub(1).map(|left| left % 1000 + 1);
        Self {
            number: Text { content, size, font: Font::Bold, color: Color::Theme(ThemeColor::Text), align: Align::End },
            number_at: rect.left_center() + vec2(number_width, 0.0),
            bar: (bar.width() > bar.height()).then_some(bar),
            fraction: (left as f32 / total as f32).min(1.0),
            changes_at: next_second.map(|next_second| now + next_pixel.min(next_second)),
        }
    }
}
