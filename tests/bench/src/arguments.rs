//! The benchmark's command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, value_parser};

use crate::scenario::Scenario;

/// Measures Parlor beside a bare WebSocket relay, or loads a host of your own.
#[derive(Clone, Parser)]
#[command(name = "parlor-bench")]
pub(crate) struct Arguments {
    /// What to run. By default, `relay`, `floor`, `trivial` and the three games; with --server, `tetris`
    pub(crate) scenarios: Vec<Scenario>,
    /// Adds Colyseus, which is installed into your cache folder at its first use
    #[arg(long, conflicts_with = "server")]
    pub(crate) colyseus: bool,
    /// Two-seat rooms
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=100_000))]
    pub(crate) rooms: u32,
    /// Actions of each player in a second. Stacker and the turn games keep their own pace
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=40))]
    pub(crate) rate: u32,
    /// The length of a timed run
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(1..=3600))]
    pub(crate) seconds: u32,
    /// How often each scenario is run
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    pub(crate) repeats: u32,
    /// How often a discarded run is tried again
    #[arg(long, default_value_t = 1)]
    pub(crate) retries: u32,
    /// A run is discarded if over 1% of its actions were sent later than this
    #[arg(long, default_value_t = 10, value_name = "MILLISECONDS")]
    pub(crate) max_lag: u32,
    /// Loads this host, such as ws://10.0.0.5:7420/ws, and starts none
    #[arg(long, value_name = "URL")]
    pub(crate) server: Option<String>,
    /// Where the hosts keep their data. It should be on the disk that you want measured
    #[arg(long, value_name = "FOLDER", default_value = "target")]
    pub(crate) data: PathBuf,
    /// The two modules for `languages`
    #[arg(long, num_args = 2, value_names = ["RUST", "TYPESCRIPT"], required_if_eq("scenarios", "languages"))]
    pub(crate) tic_tac_toe: Vec<PathBuf>,
    /// Draws CPU and latency as an SVG file
    #[arg(long, value_name = "FILE")]
    pub(crate) chart: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn duration(&self) -> Duration {
        Duration::from_secs(self.seconds.into())
    }

    /// Milliseconds between one player's actions.
    pub(crate) fn gap(&self) -> u64 {
        (1000 / self.rate).into()
    }
}
