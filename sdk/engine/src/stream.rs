//! Each seat has a stream of numbered messages, and the spectators share one.

use parlor_model::{News, Seat};

/// Something for one stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StreamItem {
    /// None for the spectators.
    pub viewer: Option<Seat>,
    /// The number of the stream's last message, this one included.
    pub n: u64,
    pub news: News,
    /// Whether a refusal stands for an action that the referee failed on.
    pub is_skip: bool,
}

/// The seats, and then the spectators.
pub(crate) fn viewers(seats: usize) -> impl Iterator<Item = Option<Seat>> {
    Seat::all(seats).map(Some).chain([None])
}
