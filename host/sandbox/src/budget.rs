//! What each kind of call may spend.

use std::time::Duration;

use parlor_checks::AnswerSize;
use parlor_model::{Fault, FaultKind, News, RunMode, limits};

use crate::Limit;

/// How many times the fuel and memory for its data a call gets when it is run again.
const RERUN_DATA_FACTOR: usize = 2;
/// Nothing says before a start or a snapshot how large the state is. Writing takes far less fuel than reading, so
/// what this much data brings is enough to write the largest.
const UNKNOWN_STATE_BYTES: usize = limits::SNAPSHOT_BYTES / 2;

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) fuel: Limit,
    pub(crate) deadline: Deadline,
    pub(crate) answer: AnswerSize,
    /// The size of the state or the messages that the call works on.
    data_bytes: usize,
}

impl Budget {
    /// The budget of a call whose answer has no limit of its own.
    pub(crate) const CALL: Self = Self {
        fuel: Limit::CallFuel,
        deadline: Deadline { name: "CALL_MILLIS", millis: limits::CALL_MILLIS },
        answer: AnswerSize::of(&[]),
        data_bytes: 0,
    };
    pub(crate) const INSTANCE: Self =
        Self { deadline: Deadline { name: "INSTANCE_MILLIS", millis: limits::INSTANCE_MILLIS }, ..Self::CALL };
    pub(crate) const EVENT: Self = Self {
        fuel: Limit::EventFuel,
        deadline: Deadline { name: "EVENT_MILLIS", millis: limits::EVENT_MILLIS },
        answer: AnswerSize { bytes: 4 * limits::STEP_BYTES, limits: &[Limit::StepBytes, Limit::StepMessages] },
        data_bytes: 0,
    };
    pub(crate) const ASSETS: Self = Self {
        fuel: Limit::AssetFuel,
        deadline: Deadline { name: "ASSET_MILLIS", millis: limits::ASSET_MILLIS },
        answer: AnswerSize::ASSETS,
        data_bytes: 0,
    };
    pub(crate) const MANIFEST: Self = Self { answer: AnswerSize::of(&[Limit::ManifestBytes]), ..Self::CALL };
    pub(crate) const START: Self =
        Self { answer: AnswerSize::of(Self::EVENT.answer.limits), data_bytes: UNKNOWN_STATE_BYTES, ..Self::CALL };
    pub(crate) const SNAPSHOT: Self =
        Self { answer: AnswerSize::of(&[Limit::SnapshotBytes]), data_bytes: UNKNOWN_STATE_BYTES, ..Self::CALL };
    pub(crate) const CATCH_UP: Self =
        Self { answer: AnswerSize::of(&[Limit::CatchUpBytes, Limit::CatchUpMessages]), ..Self::CALL };
    pub(crate) const REACTION: Self = Self { answer: AnswerSize::REACTION, ..Self::CALL };
    pub(crate) const VIEW: Self = Self { answer: AnswerSize::VIEW, ..Self::CALL };

    /// Reading and writing take fuel in proportion to the data, so data that is within its limit brings its own.
    pub(crate) fn for_data(self, bytes: usize) -> Self {
        Self { data_bytes: bytes.clamp(self.data_bytes, limits::SNAPSHOT_BYTES), ..self }
    }

    pub(crate) fn for_news<'a>(self, news: impl IntoIterator<Item = &'a News>) -> Self {
        let size = |news: &News| if let News::Message { body, .. } = news { body.as_str().len() } else { 0 };
        self.for_data(news.into_iter().map(size).sum())
    }

    pub(crate) fn most_fuel(self, run_mode: RunMode) -> u64 {
        let for_data = self.data_bytes as u64 * limits::FUEL_PER_BYTE;
        match run_mode {
            RunMode::Live => self.fuel.most().max(for_data),
            RunMode::Rerun => (self.fuel.most() * limits::RERUN_FUEL_FACTOR).max(RERUN_DATA_FACTOR as u64 * for_data),
        }
    }
}

/// The memory of an instance that has restored this much. A migration holds the state as a tree, many times the size of
/// its text.
pub(crate) fn most_memory(restored_bytes: usize, run_mode: RunMode) -> usize {
    let for_data = restored_bytes.min(limits::SNAPSHOT_BYTES) * limits::MEMORY_PER_BYTE;
    match run_mode {
        RunMode::Live => limits::MEMORY_BYTES.max(for_data),
        RunMode::Rerun => (limits::MEMORY_BYTES * limits::RERUN_MEMORY_FACTOR).max(RERUN_DATA_FACTOR * for_data),
    }
}

/// The CPU time of a call. It is a backstop, far above what the call's fuel takes on a slow machine.
#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    name: &'static str,
    millis: u64,
}

impl Deadline {
    /// A call that may have much fuel earns more time as it uses it.
    pub(crate) fn check(self, spent: Duration, fuel_used: u64, run_mode: RunMode) -> Result<(), Fault> {
        let earned = Self { name: "MILLION_FUEL_MILLIS", millis: fuel_used / 1_000_000 * limits::MILLION_FUEL_MILLIS };
        let Self { name, millis } = if earned.millis > self.millis { earned } else { self };
        let most = Duration::from_millis(millis);
        match run_mode {
            RunMode::Live if spent > most => {
                Err(Fault::new(FaultKind::Fuel, format!("one call took more than the {millis} ms that {name} allows")))
            }
            // Time is not the same from run to run, so it must not change what was committed. A shortage changes
            // nothing, and the match is tried again later.
            RunMode::Rerun if spent > most * limits::RERUN_TIME_FACTOR => Err(Fault::new(
                FaultKind::Shortage,
                format!("running a call again took more than RERUN_TIME_FACTOR times the {millis} ms of {name}"),
            )),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_is_never_held_against_a_rerun() {
        let most = Duration::from_millis(limits::EVENT_MILLIS);
        let check = |spent, run_mode| Budget::EVENT.deadline.check(spent, 0, run_mode).map_err(|fault| fault.kind);
        assert_eq!(check(most, RunMode::Live), Ok(()));
        assert_eq!(check(most * 2, RunMode::Live), Err(FaultKind::Fuel));
        assert_eq!(check(most * limits::RERUN_TIME_FACTOR, RunMode::Rerun), Ok(()));
        assert_eq!(check(Duration::MAX, RunMode::Rerun), Err(FaultKind::Shortage));
    }

    #[test]
    fn a_call_has_time_for_the_fuel_that_it_uses() {
        let spent = Duration::from_millis(1000 * limits::MILLION_FUEL_MILLIS);
        let check = |fuel_used| Budget::CALL.deadline.check(spent, fuel_used, RunMode::Live);
        assert_eq!(check(1_000_000_000), Ok(()));
        assert!(check(900_000_000).unwrap_err().cause.contains("MILLION_FUEL_MILLIS"));
    }
}
