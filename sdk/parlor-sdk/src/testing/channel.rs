//! One direction of a simulated network.

use std::collections::VecDeque;

use crate::{MatchTime, Random};

#[derive(Clone, Copy, Default)]
pub(super) struct Lag {
    pub(super) round_trip: u64,
    pub(super) jitter: u64,
}

/// One direction of a connection. Like TCP it keeps the order, so a slow item holds up those behind it.
pub(super) struct Channel<T> {
    pub(super) lag: Lag,
    random: Random,
    connected: bool,
    travelling: VecDeque<(MatchTime, T)>,
}

impl<T> Channel<T> {
    pub(super) fn new(lag: Lag, random: Random) -> Self {
        Self { lag, random, connected: true, travelling: VecDeque::new() }
    }

    pub(super) fn send(&mut self, now: MatchTime, item: T) {
        let delay = self.lag.round_trip / 2 + self.random.range(0..self.lag.jitter + 1);
        self.travelling.push_back((now + delay, item));
    }

    pub(super) fn next_arrival(&self) -> Option<MatchTime> {
        self.travelling.front().filter(|_| self.connected).map(|(arrival, _)| *arrival)
    }

    pub(super) fn receive(&mut self, now: MatchTime) -> Option<T> {
        self.travelling.pop_front_if(|(arrival, _)| self.connected && *arrival <= now).map(|(_, item)| item)
    }

    pub(super) fn travelling(&self) -> impl Iterator<Item = &T> {
        self.travelling.iter().map(|(_, item)| item)
    }

    pub(super) fn clear(&mut self) {
        self.travelling.clear();
    }

    pub(super) fn disconnect(&mut self) {
        self.connected = false;
    }

    /// Sends again whatever had not arrived.
    pub(super) fn reconnect(&mut self, now: MatchTime) {
        self.connected = true;
        for (_, item) in std::mem::take(&mut self.travelling) {
            self.send(now, item);
        }
    }
}
