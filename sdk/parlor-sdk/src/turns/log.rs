//! The game log: what has happened, in words.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// How many lines a viewer who comes late is given.
pub(super) const KEPT_LINES: usize = 100;

/// A line of the game log, as one viewer reads it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LogLine {
    /// Whose nick goes before the text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// What happened.
    pub text: String,
}

/// A line as the referee keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) line: LogLine,
    /// What the line's own seat reads in place of its text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) secret: Option<String>,
}

impl Entry {
    pub(super) fn read_by(&self, viewer: Option<Seat>) -> LogLine {
        let secret = self.secret.as_ref().filter(|_| viewer == self.line.seat);
        LogLine { seat: self.line.seat, text: secret.unwrap_or(&self.line.text).clone() }
    }
}

pub(super) fn trim<T>(lines: &mut Vec<T>) {
    lines.drain(..lines.len().saturating_sub(KEPT_LINES));
}
