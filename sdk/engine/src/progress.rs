//! What the engine knows of a match beside its referee's state. It is a stored format: add to it, and change nothing.

use parlor_model::{MatchTime, ModuleHash, Outcome, Presence, Seat, limits};
use serde::{Deserialize, Serialize};

/// What an action counts for beside its body, in the limit on a match's log. A replay holds about that much for each.
pub const ACTION_WEIGHT: u64 = 70;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Progress {
    pub hash: ModuleHash,
    /// The module before the last swap.
    pub earlier_hash: Option<ModuleHash>,
    /// The time of the last transition.
    pub now: MatchTime,
    /// As the referee asked, which may be in the past.
    pub wake_at: Option<MatchTime>,
    pub seats: Vec<SeatProgress>,
    /// The number of the spectators' last message.
    pub(crate) public_n: u64,
    pub outcome: Option<Outcome>,
}

impl Progress {
    pub fn new(hash: ModuleHash, seats: u8) -> Self {
        let seats = vec![SeatProgress::NEW; seats.into()];
        Self { hash, earlier_hash: None, now: MatchTime(0), wake_at: None, seats, public_n: 0, outcome: None }
    }

    /// The last message of a viewer's stream, and their last action.
    pub fn counters(&self, viewer: Option<Seat>) -> (u64, u64) {
        let seat = viewer.and_then(|seat| self.seats.get(seat.index()));
        seat.map_or((self.public_n, 0), |seat| (seat.n, seat.seq))
    }

    /// The seats that nobody has left, and then the spectators.
    pub(crate) fn present_viewers(&self) -> impl Iterator<Item = Option<Seat>> {
        let seats = Seat::all(self.seats.len()).filter(|seat| self.seats[seat.index()].presence != Presence::Left);
        seats.map(Some).chain([None])
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeatProgress {
    /// As the referee was last told.
    pub presence: Presence,
    pub(crate) seq: u64,
    pub(crate) n: u64,
    pub(crate) last_stamp: MatchTime,
    pub(crate) strikes: u8,
    /// About how much of the log its actions are.
    pub log_bytes: u64,
}

impl SeatProgress {
    pub(crate) const NEW: Self =
        Self { presence: Presence::Here, seq: 0, n: 0, last_stamp: MatchTime(0), strikes: 0, log_bytes: 0 };

    /// Whether its actions have made the referee fail so often that it is to be removed.
    pub fn has_struck_out(&self) -> bool {
        self.strikes >= limits::STRIKES
    }
}
