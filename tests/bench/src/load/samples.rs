//! Measured times and their percentiles.

use std::time::Duration;

/// Durations, sorted.
pub(crate) struct Samples(Vec<Duration>);

impl FromIterator<Duration> for Samples {
    fn from_iter<I: IntoIterator<Item = Duration>>(durations: I) -> Self {
        let mut durations = Vec::from_iter(durations);
        durations.sort_unstable();
        Self(durations)
    }
}

impl Samples {
    /// The least sample that this many in a hundred do not exceed, in milliseconds. It is NaN if there are none.
    pub(crate) fn percentile(&self, percent: usize) -> f64 {
        let rank = (self.0.len() * percent).div_ceil(100);
        self.0.get(rank.saturating_sub(1)).map_or(f64::NAN, |sample| sample.as_secs_f64() * 1000.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_a_sample_by_its_rank() {
        let samples: Samples = (1..=200).rev().map(Duration::from_secs).collect();
        assert_eq!([50, 99, 100].map(|percent| samples.percentile(percent)), [100_000.0, 198_000.0, 200_000.0]);
        assert!(Samples::from_iter([]).percentile(99).is_nan());
    }
}
