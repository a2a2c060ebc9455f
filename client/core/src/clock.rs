//! The estimate of the host's clock.

use std::collections::VecDeque;

use parlor_model::HostTime;
use parlor_protocol::ClockReading;
use web_time::{Duration, Instant};

/// About half a minute of pings, in which two clocks drift apart by less than 2 ms.
const SAMPLES: usize = 16;
/// Milliseconds of correction in each millisecond: too little to see in a moving picture.
const SLEW: f64 = 0.05;
/// A reading that is this much further off than lag explains means that this machine has slept.
const BREAK_MILLIS: f64 = 1000.0;

/// The host's time less the local time, and how wrong that may be. Both are in milliseconds.
#[derive(Clone, Copy)]
struct Sample {
    offset: f64,
    uncertainty: f64,
}

pub(crate) struct Clock {
    zero: Instant,
    last: Option<ClockReading>,
    samples: VecDeque<Sample>,
    /// Half of the best recent round trip. Unlike the samples, it outlasts an epoch.
    one_way: Option<f64>,
    /// The offset that was in use at `slewing_since`. From then on it moves towards the best sample's.
    offset: f64,
    slewing_since: Instant,
}

impl Clock {
    pub(crate) fn new(now: Instant) -> Self {
        Self { zero: now, last: None, samples: VecDeque::new(), one_way: None, offset: 0.0, slewing_since: now }
    }

    /// Takes a reading that has just arrived, with its round trip if it was asked for. Tells whether time jumped.
    pub(crate) fn read(&mut self, now: Instant, reading: ClockReading, round_trip: Option<Duration>) -> bool {
        let best = self.best();
        let uncertainty = round_trip.map_or(BREAK_MILLIS, |trip| millis(trip) / 2.0);
        let same_epoch = self.last.is_some_and(|last| (last.epoch, last.running) == (reading.epoch, reading.running));
        // An epoch's first reading may have been held up by the very stall that began the epoch.
        let known_way = self.one_way.filter(|_| !same_epoch || round_trip.is_none());
        let way_back = known_way.map_or(uncertainty, |one_way| one_way.min(uncertainty));
        let sample = Sample { offset: reading.time.0 as f64 + way_back - millis(now - self.zero), uncertainty };

        let slept = best.is_some_and(|best| (sample.offset - best.offset).abs() > BREAK_MILLIS + 2.0 * uncertainty);
        let jumps = !same_epoch || (slept && reading.running);
        self.offset = if jumps { sample.offset } else { self.offset_at(now) };
        self.slewing_since = now;
        self.last = Some(reading);
        if jumps {
            self.samples.clear();
        } else if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
        if round_trip.is_some() {
            self.one_way = self.best().map(|best| best.uncertainty);
        }
        jumps
    }

    /// Ends a correction at once, for when nobody has seen the time yet.
    pub(crate) fn settle(&mut self) {
        self.offset = self.best().map_or(self.offset, |best| best.offset);
    }

    pub(crate) fn is_running(&self) -> bool {
        self.last.is_some_and(|last| last.running)
    }

    pub(crate) fn time(&self, now: Instant) -> HostTime {
        match self.last {
            Some(last) if !last.running => last.time,
            _ => HostTime((millis(now - self.zero) + self.offset_at(now)) as u64),
        }
    }

    fn offset_at(&self, now: Instant) -> f64 {
        let reach = millis(now - self.slewing_since) * SLEW;
        self.offset + self.best().map_or(0.0, |best| (best.offset - self.offset).clamp(-reach, reach))
    }

    /// Of equals, the newest.
    fn best(&self) -> Option<Sample> {
        self.samples.iter().rev().copied().min_by(|a, b| a.uncertainty.total_cmp(&b.uncertainty))
    }
}

fn millis(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}
