//! Which event is next, when, and with what stamp.

use parlor_model::{Body, Event, MatchTime, Seat, StampedAction, limits};

use crate::engine::{Engine, EventHandler};

/// Why a numbered action was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// It has come before. The seat's actions are settled up to this number.
    Repeated {
        handled: u64,
    },
    MatchOver,
    OutOfOrder {
        expected: u64,
    },
    TooManyWaiting,
}

impl<R: EventHandler> Engine<R> {
    /// Takes a seat's action with this number, which has arrived just now.
    pub fn submit(
        &mut self,
        now: MatchTime,
        seat: Seat,
        seq: u64,
        at: Option<MatchTime>,
        body: Body,
    ) -> Result<(), Rejection> {
        let handled = self.progress.counters(Some(seat)).1;
        let expected = handled + self.inbox.count(seat) + 1;
        if (1..expected).contains(&seq) {
            Err(Rejection::Repeated { handled })
        } else if !self.is_running() {
            Err(Rejection::MatchOver)
        } else if seq != expected {
            Err(Rejection::OutOfOrder { expected })
        } else if !self.has_room(seat) {
            Err(Rejection::TooManyWaiting)
        } else {
            self.enqueue(now, seat, at, body);
            Ok(())
        }
    }

    /// Whether one more of a seat's actions may wait.
    pub fn has_room(&self, seat: Seat) -> bool {
        self.inbox.has_room(seat)
    }

    /// Like [`submit`](Self::submit), for a simulated link that repeats nothing and waits until there is room.
    pub fn enqueue(&mut self, now: MatchTime, seat: Seat, at: Option<MatchTime>, body: Body) {
        self.inbox.push(seat, now, at, body);
    }

    /// Drops the actions of a seat that are not yet handled, and returns them. Their numbers are free again.
    pub fn take_waiting(&mut self, seat: Seat) -> Vec<StampedAction> {
        self.inbox
            .take(seat)
            .into_iter()
            .map(|waiting| StampedAction { at: waiting.stamp, body: waiting.body })
            .collect()
    }

    /// When the referee is next woken, which may be in the past.
    pub fn wake_due(&self) -> Option<MatchTime> {
        self.progress.wake_at.filter(|_| self.is_running()).map(|asked| asked.max(self.earliest_wake))
    }

    /// When [`take_due`](Self::take_due) next has an event.
    pub fn next_due(&self) -> Option<MatchTime> {
        let action = self.inbox.next().filter(|_| self.is_running()).map(|(_, due)| due);
        self.wake_due().into_iter().chain(action).min()
    }

    /// The next wake-up or action that is due, and the time at which to handle it. A wake-up wins a tie with an
    /// action, and actions that are due together keep the order of their arrival.
    pub fn take_due(&mut self, now: MatchTime) -> Option<(MatchTime, Event)> {
        let wake = self.wake_due().filter(|&due| due <= now);
        match (self.inbox.next().filter(|&(_, due)| due <= now && self.is_running()), wake) {
            (Some((seat, _)), None) => self.take_action(seat, now),
            // A busy host must not charge its own delay to a player, nor let wake-ups starve the actions.
            (Some((seat, due)), Some(wake)) if due < wake => self.take_action(seat, due.max(self.progress.now)),
            (_, Some(_)) => {
                self.earliest_wake = now + limits::WAKE_GAP_MILLIS;
                Some((now, Event::Wake))
            }
            (None, None) => None,
        }
    }

    fn take_action(&mut self, seat: Seat, now: MatchTime) -> Option<(MatchTime, Event)> {
        let action = self.inbox.pop(seat)?;
        let earliest = (now - self.rewind.into()).max(self.progress.seats[seat.index()].last_stamp);
        Some((now, Event::Action { seat, at: action.stamp.max(earliest).min(now), body: action.body }))
    }
}
