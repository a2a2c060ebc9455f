//! When to ask for the player's matches. However often they change, that takes a small share of the request rate.

use web_time::{Duration, Instant};

const GAP: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct ListRequests {
    pub(super) is_wanted: bool,
    pub(super) is_unanswered: bool,
    not_before: Option<Instant>,
}

impl ListRequests {
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.not_before.filter(|_| self.is_wanted)
    }

    /// Whether to ask now.
    pub(super) fn take_due(&mut self, now: Instant) -> bool {
        let is_due = self.is_wanted && self.not_before.is_none_or(|time| time <= now);
        if is_due {
            *self = Self { is_wanted: false, is_unanswered: true, not_before: Some(now + GAP) };
        }
        is_due
    }
}
