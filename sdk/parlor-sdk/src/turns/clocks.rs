//! The players' clocks.

use serde::{Deserialize, Serialize};

use crate::{MatchTime, Seat};

/// How much time each seat has. Give it to [`Turn::start_clocks`](super::Turn::start_clocks).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    millis: u64,
    /// Without one, a clock is set back after each move.
    increment: Option<u64>,
}

impl TimeControl {
    /// This many milliseconds for the whole match, and `increment` more after each move.
    pub fn fischer(millis: u64, increment: u64) -> Self {
        Self { millis, increment: Some(increment) }
    }

    /// This many milliseconds for each move.
    pub fn per_move(millis: u64) -> Self {
        Self { millis, increment: None }
    }
}

/// A seat's clock runs while it is awaited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Clocks {
    control: TimeControl,
    seats: Vec<Clock>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Clock {
    /// The milliseconds on it when it last started or stopped.
    left: u64,
    /// When it started, if it runs.
    since: Option<MatchTime>,
}

impl Clocks {
    pub(super) fn new(control: TimeControl) -> Self {
        Self { control, seats: Vec::new() }
    }

    /// Runs the clocks of the awaited seats from now on, and stops the others.
    pub(super) fn run(&mut self, now: MatchTime, awaited: impl Iterator<Item = bool>) {
        for (index, is_awaited) in awaited.enumerate() {
            if index == self.seats.len() {
                self.seats.push(Clock { left: self.control.millis, since: None });
            }
            match &mut self.seats[index] {
                Clock { since, .. } if is_awaited => *since = since.or(Some(now)),
                Clock { left, since } => {
                    let used = since.take().map_or(0, |since| now.since(since));
                    *left = self.control.increment.map_or(self.control.millis, |_| left.saturating_sub(used));
                }
            }
        }
    }

    /// Stops a seat's clock at the stamp of its move, so that the way to the host costs it nothing.
    pub(super) fn press(&mut self, seat: Seat, at: MatchTime) {
        if let Some(Clock { left, since }) = self.seats.get_mut(seat.index())
            && let Some(since) = since.take()
        {
            let rest = left.saturating_sub(at.since(since));
            *left = self.control.increment.map_or(self.control.millis, |increment| rest.saturating_add(increment));
        }
    }

    pub(super) fn started_at(&self, seat: Seat) -> Option<MatchTime> {
        self.seats.get(seat.index())?.since
    }

    /// When a running clock runs out.
    pub(super) fn deadline(&self, seat: Seat) -> Option<MatchTime> {
        Some(self.started_at(seat)? + self.seats[seat.index()].left)
    }

    /// The clock that runs out first.
    pub(super) fn first_deadline(&self) -> Option<(MatchTime, Seat)> {
        Seat::all(self.seats.len()).filter_map(|seat| Some((self.deadline(seat)?, seat))).min()
    }

    pub(super) fn left(&self, seat: Seat, now: MatchTime) -> Option<u64> {
        let &Clock { left, since } = self.seats.get(seat.index())?;
        Some(left.saturating_sub(since.map_or(0, |since| now.since(since))))
    }
}

/// As a client shows a running clock.
pub(super) fn format(millis: u64) -> String {
    match millis / 1_000 {
        seconds @ ..10 => format!("{seconds}.{}", millis % 1_000 / 100),
        seconds @ ..3_600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3_600, seconds / 60 % 60, seconds % 60),
    }
}
