//! What the player is told when a view cannot be shown, or not all of it.

use std::fmt;

use parlor_model::{Fault, FaultKind, limits};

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
        format!("Not all is drawn: {self}.")
    }
}

/// A heading, who is to blame, and the cause. A screen knows only what its viewer may, so that gives nothing away.
pub fn fault_message(fault: &Fault) -> [String; 3] {
    let blame = if fault.kind == FaultKind::Shortage {
        "This device is short of memory or time, or its connection failed. It may work if you try again.".to_owned()
    } else {
        format!("The fault is in the game, not in your connection: {}.", fault.kind)
    };
    ["This game's screen has stopped".to_owned(), blame, format!("{:.400}", fault.cause)]
}

/// `kind` is `image` or `sound`.
pub fn missing_asset(kind: &str, name: &str) -> Fault {
    Fault::new(FaultKind::Invalid, format!("the game has no {kind} named {:?}", format!("{name:.80}")))
}
