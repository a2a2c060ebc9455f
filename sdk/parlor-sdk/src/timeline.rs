//! A value's recent past, for judging an action at its stamp.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::MatchTime;

/// A value and its recent past, for judging an action by what the player saw.
///
/// A screen records what it shows and looks up [`shown_at`](crate::ScreenContext::shown_at). A referee records what it
/// has announced and looks up an action's stamp.
///
/// ```
/// # use parlor_sdk::{MatchTime, Timeline};
/// let mut light = Timeline::new("red");
/// light.record(MatchTime(1_000), "green");
/// light.record(MatchTime(4_000), "amber");
/// assert_eq!(*light.at(MatchTime(3_999)), "green");
/// assert!(light.since(MatchTime(3_600)).eq(&["green", "amber"]));
///
/// light.forget_before(MatchTime(2_000));
/// assert_eq!(*light.at(MatchTime::ZERO), "green");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timeline<T> {
    oldest: T,
    changes: VecDeque<(MatchTime, T)>,
}

impl<T: PartialEq> Timeline<T> {
    /// A value that has not changed yet.
    pub fn new(value: T) -> Self {
        Self { oldest: value, changes: VecDeque::new() }
    }

    /// Notes the value from `time` on. Times must not decrease. An unchanged value takes no room.
    pub fn record(&mut self, time: MatchTime, value: T) {
        if *self.latest() != value {
            self.changes.push_back((time, value));
        }
    }

    /// The value last recorded.
    pub fn latest(&self) -> &T {
        self.changes.back().map_or(&self.oldest, |(_, value)| value)
    }

    /// The value at `time`, or the oldest that is remembered.
    pub fn at(&self, time: MatchTime) -> &T {
        self.changes.iter().rfind(|(from, _)| *from <= time).map_or(&self.oldest, |(_, value)| value)
    }

    /// The value at `time` and every later one, oldest first.
    pub fn since(&self, time: MatchTime) -> impl Iterator<Item = &T> {
        let later = self.changes.iter().filter(move |(from, _)| *from > time);
        std::iter::once(self.at(time)).chain(later.map(|(_, value)| value))
    }

    /// Drops the values that had been replaced by `time`.
    pub fn forget_before(&mut self, time: MatchTime) {
        while let Some((_, value)) = self.changes.pop_front_if(|(from, _)| *from <= time) {
            self.oldest = value;
        }
    }
}
