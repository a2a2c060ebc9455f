//! Short-lived decoration. Nothing here affects play.

use parlor_sdk::{MatchTime, Seat};

use crate::rules::{Clear, Lock};

pub(super) enum Effect {
    /// On the viewer's own board.
    Locked(Lock),
    Cleared {
        cat: Seat,
        clear: Clear,
    },
    Shot {
        from: Seat,
        to: Seat,
        rows: u32,
    },
    Caption(&'static str, Mood),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mood {
    Calm,
    Smug,
    Scared,
    Out,
}

impl Effect {
    fn millis(&self) -> u64 {
        match self {
            Self::Locked(_) => 400,
            Self::Shot { .. } => 500,
            Self::Cleared { .. } => 1_600,
            Self::Caption(..) => 2_000,
        }
    }
}

#[derive(Default)]
pub(super) struct Effects(Vec<(MatchTime, Effect)>);

impl Effects {
    pub(super) fn start(&mut self, now: MatchTime, effect: Effect) {
        self.0.push((now, effect));
    }

    pub(super) fn expire(&mut self, now: MatchTime) {
        self.0.retain(|(start, effect)| now.since(*start) < effect.millis());
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Newest first, each with how far it has run, from 0 to 1.
    pub(super) fn running(&self, now: MatchTime) -> impl Iterator<Item = (&Effect, f32)> {
        self.0.iter().rev().map(move |(start, effect)| (effect, now.since(*start) as f32 / effect.millis() as f32))
    }
}
