//! What the player is told when a view cannot be shown, or not all of it.

use std::fmt;

use parlor_model::{Fault, FaultKind, limits};
use parlor_words::say;

/// The limit at which the rest of a view was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overrun {
    Overdraw,
    /// With the number that was allowed.
    Vertices(usize),
    Glyphs,
    Layout,
}

impl fmt::Display for Overrun {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, most, what, name) = match *self {
            Self::Overdraw => ("paints its area", limits::VIEW_OVERDRAW as usize, "times over", "VIEW_OVERDRAW"),
            Self::Vertices(most) => ("needs", most, "vertices", "VIEW_VERTICES"),
            Self::Glyphs => ("has", limits::VIEW_GLYPHS, "different glyphs", "VIEW_GLYPHS"),
            Self::Layout => ("takes", limits::VIEW_LAYOUT_STEPS, "steps to lay out", "VIEW_LAYOUT_STEPS"),
        };
        write!(formatter, "the view {verb} more than {most} {what} ({name})")
    }
}

impl Overrun {
    /// What the player reads above the view.
    pub fn notice(self) -> String {
        say!("view-not-all-drawn", cause = self)
    }
}

/// A heading, who is to blame, and the cause. A screen knows only what its viewer may, so that gives nothing away.
pub fn fault_message(fault: &Fault) -> [String; 3] {
    let cause = match fault.kind {
        FaultKind::Declined => Some(say!("stopped-declined")),
        FaultKind::Trap => Some(say!("stopped-crashed")),
        FaultKind::Fuel => Some(say!("stopped-too-long")),
        FaultKind::Memory => Some(say!("stopped-memory")),
        FaultKind::TooLarge => Some(say!("stopped-too-large")),
        FaultKind::Invalid => Some(say!("stopped-invalid")),
        FaultKind::Shortage => None,
    };
    let blame = cause.map_or(say!("stopped-by-device").into(), |cause| say!("stopped-by-game", cause));
    [say!("stopped").to_owned(), blame, format!("{:.400}", fault.cause)]
}

/// `kind` is `image` or `sound`.
pub fn missing_asset(kind: &str, name: &str) -> Fault {
    Fault::new(FaultKind::Invalid, format!("the game has no {kind} named {:?}", format!("{name:.80}")))
}
