//! The figures of all runs, with their spread.

use std::fmt;

use crate::load::Window;
use crate::scenario::Scenario;

pub(crate) const CPU: &str = "CPU per action, µs";
pub(crate) const MEMORY: &str = "memory per room, KiB";
pub(crate) const MEDIAN: &str = "median, ms";
pub(crate) const TAIL: &str = "99th percentile, ms";
pub(crate) const DISK: &str = "disk's 99th percentile for 4 KiB and a sync, ms";

/// What one run of a scenario found.
#[derive(Default)]
pub(crate) struct Figures {
    values: Vec<(String, f64)>,
    /// The worst 99th percentile of how late the generator sent, in milliseconds.
    pub(crate) lag: f64,
}

impl Figures {
    pub(crate) fn add(&mut self, label: impl Into<String>, value: f64) {
        self.values.push((label.into(), value));
    }

    pub(crate) fn get(&self, label: &str) -> f64 {
        self.values.iter().find(|(known, _)| known == label).map_or(f64::NAN, |(_, value)| *value)
    }

    /// The figures rest on this window, so its lag can void them.
    pub(crate) fn rest_on(&mut self, window: &Window) {
        self.lag = self.lag.max(window.lag.percentile(99));
    }

    pub(crate) fn include(&mut self, prefix: &str, other: Self) {
        self.lag = self.lag.max(other.lag);
        other.values.into_iter().for_each(|(label, value)| self.add(format!("{prefix}: {label}"), value));
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.iter().try_for_each(|(label, value)| writeln!(formatter, "  {:>9}  {label}", rounded(*value)))?;
        write!(formatter, "  {:>9}  generator's lag, 99th percentile, ms", rounded(self.lag))
    }
}

pub(crate) struct Runs {
    pub(crate) scenario: Scenario,
    pub(crate) kept: Vec<Figures>,
    pub(crate) discarded: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub(crate) least: f64,
    pub(crate) median: f64,
    pub(crate) most: f64,
}

impl Runs {
    pub(crate) fn spread(&self, label: &str) -> Option<Spread> {
        let mut values: Vec<f64> = self.kept.iter().map(|run| run.get(label)).filter(|value| !value.is_nan()).collect();
        values.sort_by(f64::total_cmp);
        let least = *values.first()?;
        let most = *values.last()?;
        Some(Spread { least, median: values[values.len() / 2].midpoint(values[(values.len() - 1) / 2]), most })
    }
}

pub(crate) struct Report(pub(crate) Vec<Runs>);

impl Report {
    pub(crate) fn is_complete(&self) -> bool {
        self.0.iter().all(|runs| !runs.kept.is_empty())
    }

    /// Parlor's CPU over that of each peer.
    fn ratios(&self, runs: &Runs) -> impl Iterator<Item = String> {
        let own = runs.spread(CPU).filter(|_| runs.scenario.peer().is_none());
        self.0.iter().filter_map(move |peer| {
            let ratio = own?.median / peer.spread(CPU)?.median;
            Some(format!("| CPU, {} = 1 | {ratio:.2} | | |", peer.scenario.peer()?))
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for runs in &self.0 {
            let name = runs.scenario;
            let kept = runs.kept.len();
            let discarded = runs.discarded;
            writeln!(formatter, "\n## {name}\nRuns: {kept} kept, {discarded} discarded.")?;
            let Some(first) = runs.kept.first() else { continue };
            writeln!(formatter, "\n| Figure | Median | Least | Most |\n|---|---|---|---|")?;
            for (label, spread) in first.values.iter().filter_map(|(label, _)| Some((label, runs.spread(label)?))) {
                let [median, least, most] = [spread.median, spread.least, spread.most].map(rounded);
                writeln!(formatter, "| {label} | {median} | {least} | {most} |")?;
            }
            self.ratios(runs).try_for_each(|line| writeln!(formatter, "{line}"))?;
        }
        Ok(())
    }
}

/// Rounds to about three digits.
pub(crate) fn rounded(value: f64) -> String {
    let decimals = [10.0, 100.0].iter().filter(|&&bound| value.abs() < bound && value.fract() != 0.0).count();
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_of_an_even_number_of_runs_lies_between_the_middle_two() {
        let run = |cpu| Figures { values: vec![(CPU.into(), cpu)], lag: 0.0 };
        let runs = Runs { scenario: Scenario::Relay, kept: [40.0, 10.0, 30.0, 20.0].map(run).into(), discarded: 0 };
        assert_eq!(runs.spread(CPU), Some(Spread { least: 10.0, median: 25.0, most: 40.0 }));
        assert_eq!(runs.spread(TAIL), None);
    }
}
