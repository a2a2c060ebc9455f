//! The times of matches that are played over days.

use parlor_model::limits;
use parlor_words::say;

pub(crate) const DAY_MILLIS: u64 = 86_400_000;

/// `3 days a move`, or `Live`.
pub fn pace(days_per_move: Option<u32>) -> String {
    days_per_move.map_or(say!("days-live").into(), |days| say!("days-pace", count = days))
}

/// All that a room can be made with, and their names.
pub fn paces() -> impl Iterator<Item = (Option<u32>, String)> {
    (0..=limits::DAYS_PER_MOVE).map(|days| (days > 0).then_some(days)).map(|days| (days, pace(days)))
}

/// `2 days 5 h`, `5 h 12 min` or `12 min`. Only a part of a minute is rounded up.
pub fn span(millis: u64) -> String {
    let minutes = millis.div_ceil(60_000).max(1) as usize;
    match (minutes / 1440, minutes / 60 % 24, minutes % 60) {
        (0, 0, minutes) => say!("time-minutes", minutes),
        (0, hours, 0) => say!("time-hours", hours),
        (0, hours, minutes) => say!("time-hours-minutes", hours, minutes),
        (days, 0, _) => say!("time-days", count = days),
        (days, hours, _) => say!("time-days-hours", count = days, hours),
    }
}
