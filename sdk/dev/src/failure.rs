//! A game's failure, with what its author needs to find it.

use std::fmt;

use parlor_model::{Fault, FaultKind};
use serde::Serialize;

/// Something that a game did wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Failure {
    pub(crate) kind: Kind,
    pub(crate) cause: String,
    /// What was going on.
    pub(crate) during: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Load,
    Trap,
    Limit,
    Answer,
    View,
    Asset,
    Control,
    Replay,
    Snapshot,
    CatchUp,
    Swap,
    Deadlock,
}

impl Failure {
    pub(crate) fn new(kind: Kind, cause: impl Into<String>, during: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), during: during.into() }
    }

    /// `wrong` is the kind for a call that returned, but with an answer that is of no use.
    pub(crate) fn of(fault: Fault, wrong: Kind, during: impl Into<String>) -> Self {
        let kind = match fault.kind {
            FaultKind::Trap => Kind::Trap,
            FaultKind::Fuel | FaultKind::Memory | FaultKind::Shortage | FaultKind::TooLarge => Kind::Limit,
            FaultKind::Invalid | FaultKind::Declined => wrong,
        };
        Self::new(kind, fault.cause, during)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Load => "The module cannot be loaded",
            Self::Trap => "The game crashed",
            Self::Limit => "The game went past a limit",
            Self::Answer => "The game gave an answer that the host cannot use",
            Self::View => "A view is invalid",
            Self::Asset => "An image or a sound is missing or broken",
            Self::Control => "A control names a key that does not exist",
            Self::Replay => "A replay differs from its match",
            Self::Snapshot => "A snapshot restores wrongly",
            Self::CatchUp => "The catch-up gives another view than having watched",
            Self::Swap => "A running match cannot be swapped to this version",
            Self::Deadlock => "A match cannot go on",
        })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\n  cause:  {}\n  during: {}", self.kind, self.cause, self.during)
    }
}

impl std::error::Error for Failure {}
