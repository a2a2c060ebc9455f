//! The token bucket behind every rate limit.

use std::time::Duration;

use tokio::time::Instant;

/// A token bucket that can go into debt, for costs that are known only afterwards.
#[derive(Clone)]
pub(crate) struct Bucket {
    per_second: f64,
    burst: f64,
    level: f64,
    at: Instant,
}

impl Bucket {
    pub(crate) fn new(per_second: u64, burst: u64) -> Self {
        Self::refilling(per_second, Duration::from_secs(1), burst)
    }

    pub(crate) fn refilling(tokens: u64, every: Duration, burst: u64) -> Self {
        let per_second = tokens as f64 / every.as_secs_f64();
        Self { per_second, burst: burst as f64, level: burst as f64, at: Instant::now() }
    }

    /// A full bucket with so many times the rate and the burst.
    pub(crate) fn widened(&self, times: u32) -> Self {
        let burst = self.burst * f64::from(times);
        Self { per_second: self.per_second * f64::from(times), burst, level: burst, at: self.at }
    }

    pub(crate) fn is_full(&mut self, now: Instant) -> bool {
        self.refill(now);
        self.level >= self.burst
    }

    pub(crate) fn give_back(&mut self, tokens: u64) {
        self.level = self.burst.min(self.level + tokens as f64);
    }

    pub(crate) fn pass_time(&mut self, time: Duration) {
        self.give_back((time.as_secs_f64() * self.per_second) as u64);
    }

    /// Takes the tokens only if they are there.
    pub(crate) fn take(&mut self, now: Instant, tokens: u64) -> bool {
        self.refill(now);
        let enough = self.level >= tokens as f64;
        if enough {
            self.level -= tokens as f64;
        }
        enough
    }

    /// Takes the tokens, and says how long the debt will take to pay off.
    pub(crate) fn spend(&mut self, now: Instant, tokens: u64) -> Option<Duration> {
        self.refill(now);
        self.level -= tokens as f64;
        (self.level < 0.0).then(|| Duration::from_secs_f64(-self.level / self.per_second))
    }

    fn refill(&mut self, now: Instant) {
        self.level = self.burst.min(self.level + now.duration_since(self.at).as_secs_f64() * self.per_second);
        self.at = self.at.max(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_then_only_the_rate() {
        let mut bucket = Bucket::new(10, 5);
        let start = Instant::now();
        assert_eq!((0..9).filter(|_| bucket.take(start, 1)).count(), 5);
        assert_eq!((0..9).filter(|_| bucket.take(start + Duration::from_millis(250), 1)).count(), 2);
        assert_eq!(bucket.spend(start + Duration::from_secs(60), 25), Some(Duration::from_secs(2)));
    }
}
