//! Actions that have arrived and are not yet in the log.

use std::collections::VecDeque;

use parlor_model::{Body, MatchTime, Seat, limits};

pub(crate) struct Waiting {
    pub(crate) stamp: MatchTime,
    pub(crate) body: Body,
    /// Its arrival, or its stamp if that was slightly ahead.
    due: MatchTime,
    arrival: u64,
}

#[derive(Default)]
struct Queue {
    actions: VecDeque<Waiting>,
    bytes: usize,
}

#[derive(Default)]
pub(crate) struct Inbox {
    seats: Vec<Queue>,
    arrivals: u64,
}

impl Inbox {
    pub(crate) fn count(&self, seat: Seat) -> u64 {
        self.seats.get(seat.index()).map_or(0, |queue| queue.actions.len() as u64)
    }

    pub(crate) fn has_room(&self, seat: Seat) -> bool {
        let queue = self.seats.get(seat.index());
        queue.is_none_or(|it| it.actions.len() < limits::WAITING_ACTIONS && it.bytes < limits::UNCOMMITTED_BYTES)
    }

    pub(crate) fn push(&mut self, seat: Seat, now: MatchTime, at: Option<MatchTime>, body: Body) {
        if self.seats.len() <= seat.index() {
            self.seats.resize_with(seat.index() + 1, Queue::default);
        }
        let queue = &mut self.seats[seat.index()];
        let stamp = at.filter(|&at| at <= now + limits::STAMP_LEAD_MILLIS).unwrap_or(now);
        let due = queue.actions.back().map_or(now, |last| last.due).max(now).max(stamp);
        self.arrivals += 1;
        queue.bytes += body.as_str().len();
        queue.actions.push_back(Waiting { stamp, body, due, arrival: self.arrivals });
    }

    /// Whose action is next, and when.
    pub(crate) fn next(&self) -> Option<(Seat, MatchTime)> {
        let firsts =
            Seat::all(self.seats.len()).filter_map(|seat| Some((seat, self.seats[seat.index()].actions.front()?)));
        firsts.min_by_key(|(_, action)| (action.due, action.arrival)).map(|(seat, action)| (seat, action.due))
    }

    pub(crate) fn pop(&mut self, seat: Seat) -> Option<Waiting> {
        let queue = self.seats.get_mut(seat.index())?;
        queue.actions.pop_front().inspect(|action| queue.bytes -= action.body.as_str().len())
    }

    pub(crate) fn take(&mut self, seat: Seat) -> VecDeque<Waiting> {
        self.seats.get_mut(seat.index()).map(std::mem::take).unwrap_or_default().actions
    }
}
