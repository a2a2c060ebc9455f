//! What the engine knows of a match beside its referee's state. It is a stored format: add to it, and change nothing.

use parlor_model::{Audience, MatchTime, ModuleHash, Outcome, Presence, Results, Scorecard, Seat, SeatStatus, limits};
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
    /// What the referee said with its ranking.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub results: Option<Box<Results>>,
    /// Whose move it is, in a game that says. Bit n stands for seat n.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) awaiting: Option<u64>,
}

impl Progress {
    pub fn new(hash: ModuleHash, seats: u8) -> Self {
        let seats = vec![SeatProgress::NEW; seats.into()];
        Self {
            hash,
            earlier_hash: None,
            now: MatchTime(0),
            wake_at: None,
            seats,
            public_n: 0,
            outcome: None,
            results: None,
            awaiting: None,
        }
    }

    /// The seats whose move it is, or none in a game that does not say.
    pub fn awaiting(&self) -> Option<Vec<Seat>> {
        let awaited = Audience { seats: self.awaiting?, spectators: false };
        let seats = Seat::all(self.seats.len()).filter(|&seat| awaited.includes(Some(seat)));
        Some(seats.filter(|seat| self.outcome.is_none() && self.seats[seat.index()].is_played()).collect())
    }

    pub fn scorecard(&self) -> Scorecard {
        self.outcome.as_ref().map(|outcome| Scorecard::new(outcome, self.results.as_deref())).unwrap_or_default()
    }

    pub(crate) fn set_status(&mut self, status: SeatStatus) {
        self.awaiting = status.awaiting;
        for (index, seat) in self.seats.iter_mut().enumerate() {
            seat.is_taken_over |= seat.presence == Presence::Left && status.bots >> index & 1 == 1;
        }
    }

    /// Whoever left their seat to a bot loses, however well it played.
    pub(crate) fn finish(&mut self, mut outcome: Outcome, mut results: Option<Box<Results>>) {
        let quitters: Vec<_> = Seat::all(self.seats.len()).filter(|it| self.seats[it.index()].is_taken_over).collect();
        if let (Outcome::Ranking(places), false) = (&mut outcome, quitters.is_empty()) {
            places.iter_mut().for_each(|place| place.retain(|seat| !quitters.contains(seat)));
            places.retain(|place| !place.is_empty());
            places.push(quitters);
            for (result, seat) in results.iter_mut().flat_map(|it| &mut it.seats).zip(&self.seats) {
                result.won = result.won.map(|won| won && !seat.is_taken_over);
            }
        }
        self.outcome = Some(outcome);
        self.results = results;
    }

    /// The last message of a viewer's stream, and their last action.
    pub fn counters(&self, viewer: Option<Seat>) -> (u64, u64) {
        let seat = viewer.and_then(|seat| self.seats.get(seat.index()));
        seat.map_or((self.public_n, 0), |seat| (seat.n, seat.seq))
    }

    /// The seats that are played, and then the spectators.
    pub(crate) fn present_viewers(&self) -> impl Iterator<Item = Option<Seat>> {
        let seats = Seat::all(self.seats.len()).filter(|seat| self.seats[seat.index()].is_played());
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
    /// Its player has left, and the referee has handed it to a bot.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_taken_over: bool,
}

impl SeatProgress {
    pub(crate) const NEW: Self = Self {
        presence: Presence::Here,
        seq: 0,
        n: 0,
        last_stamp: MatchTime(0),
        strikes: 0,
        log_bytes: 0,
        is_taken_over: false,
    };

    /// Whether a player or a bot is still in it.
    pub fn is_played(&self) -> bool {
        self.presence != Presence::Left || self.is_taken_over
    }

    /// Whether its actions have made the referee fail so often that it is to be removed.
    pub fn has_struck_out(&self) -> bool {
        self.strikes >= limits::STRIKES
    }
}
