//! A referee as a room sees it, whatever runs it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Body, Manifest, MatchTime, ModuleHash, Options, Results, Seat, SeatStatus, Seed};

/// One version of a game, ready to run.
pub trait Rules: Send + Sync {
    fn hash(&self) -> ModuleHash;

    fn manifest(&self) -> &Manifest;

    /// A fresh instance, with the [`RunMode::Live`] limits.
    fn referee(&self) -> Result<Box<dyn Referee>, Fault>;
}

/// An instance of a game's referee. After any fault but [`FaultKind::Declined`] it is of no further use.
pub trait Referee: Send {
    fn set_run_mode(&mut self, run_mode: RunMode);

    fn check_options(&mut self, options: &Options) -> Result<(), Fault>;

    fn start(&mut self, setup: &Setup) -> Result<Step, Fault>;

    fn handle(&mut self, now: MatchTime, event: &Event) -> Result<Step, Fault>;

    fn snapshot(&mut self) -> Result<Vec<u8>, Fault>;

    /// Takes the place of `start`, and returns the next wake-up.
    fn restore(&mut self, snapshot: &[u8]) -> Result<Option<MatchTime>, Fault>;

    /// What a step would say of the seats, for a referee that has just been restored.
    fn status(&mut self) -> Result<SeatStatus, Fault> {
        Ok(SeatStatus::default())
    }

    /// `viewer` is none for a spectator.
    fn catch_up(&mut self, viewer: Option<Seat>, now: MatchTime) -> Result<Vec<Body>, Fault>;

    /// The fuel that all calls so far have used, failed ones included.
    fn fuel_used(&self) -> u64;
}

/// Chooses the limits of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunMode {
    Live,
    /// The events are already committed. Their fuel use varies with the allocator's history and with the engine's
    /// version, so they get far more.
    Rerun,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub seats: u8,
    pub options: Options,
    pub seed: Seed,
    /// The rewind window, in milliseconds.
    pub rewind: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Action { seat: Seat, at: MatchTime, body: Body },
    Wake,
    Joined(Seat),
    Away(Seat),
    Back(Seat),
    Left(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Audience {
    /// Bit n stands for seat n.
    pub seats: u64,
    pub spectators: bool,
}

impl Audience {
    pub const EVERYONE: Self = Self { seats: u64::MAX, spectators: true };

    /// `viewer` is none for a spectator.
    pub fn includes(self, viewer: Option<Seat>) -> bool {
        viewer.map_or(self.spectators, |seat| self.seats.checked_shr(seat.0.into()).is_some_and(|bits| bits & 1 == 1))
    }
}

/// Everything that one event caused.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub messages: Vec<(Audience, Body)>,
    pub refusal: Option<String>,
    pub wake_at: Option<MatchTime>,
    pub outcome: Option<Outcome>,
    pub status: SeatStatus,
    /// They go with a ranking.
    pub results: Option<Box<Results>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Places from first to last, each with the seats that share it.
    Ranking(Vec<Vec<Seat>>),
    /// No result, for this reason.
    Void(String),
}

impl Outcome {
    /// Whether it is void, or ranks each of this many seats once and has no empty place.
    pub fn fits(&self, seats: usize) -> bool {
        let Self::Ranking(places) = self else { return true };
        let mut named = places.concat();
        named.sort_unstable();
        places.iter().all(|place| !place.is_empty()) && named.into_iter().eq(Seat::all(seats))
    }
}

/// Why a call into a module gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}: {cause}")]
pub struct Fault {
    pub kind: FaultKind,
    /// It may quote the module's state, so it is for the log and not for players.
    pub cause: String,
}

impl Fault {
    pub fn new(kind: FaultKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into() }
    }

    /// The cause, if it is a limit. Those are in the platform's own words, so players may read them.
    pub fn limit(&self) -> Option<&str> {
        matches!(self.kind, FaultKind::Fuel | FaultKind::Memory | FaultKind::TooLarge).then_some(&self.cause)
    }

    /// What players are told of it. `during` follows the kind, as in " while the match was saved".
    pub fn for_players(&self, during: &str) -> String {
        let limit = self.limit().map_or_else(String::new, |limit| format!(": {limit}"));
        format!("{}{during}{limit}", self.kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// The module returned an error of its own, and `cause` is its text.
    Declined,
    Trap,
    /// It ran out of fuel or of CPU time.
    Fuel,
    Memory,
    TooLarge,
    Invalid,
    /// The operating system refused the host memory, or was too slow to run a committed event again. That may pass,
    /// so it is not held against the module.
    Shortage,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Declined => "the game declined",
            Self::Trap => "the game crashed",
            Self::Fuel => "the game took too long",
            Self::Memory => "the game used too much memory",
            Self::TooLarge => "the game's answer was too large",
            Self::Invalid => "the game's answer was invalid",
            Self::Shortage => "the machine is short of memory or time",
        })
    }
}
