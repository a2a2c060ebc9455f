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
    /// The first seat that was taken over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) first_quitter: Option<Seat>,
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
            first_quitter: None,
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

    /// The seats that a bot is to play now, in place of whoever left them.
    pub fn stand_ins(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.seats.len()).filter(|seat| self.seats[seat.index()].has_stand_in)
    }

    pub(crate) fn set_status(&mut self, status: SeatStatus) {
        self.awaiting = status.awaiting;
        for (seat, progress) in Seat::all(self.seats.len()).zip(&mut self.seats) {
            progress.has_stand_in =
                progress.presence == Presence::Left && !progress.has_lost_stand_in && status.names_for_a_bot(seat);
            if progress.has_stand_in && !progress.is_taken_over {
                progress.is_taken_over = true;
                // The bot does not answer for what the player did.
                progress.strikes = 0;
                progress.log_bytes = 0;
                self.first_quitter.get_or_insert(seat);
            }
        }
    }

    /// Whoever left their seat to a bot loses, however well it played.
    pub(crate) fn finish(&mut self, mut outcome: Outcome, mut results: Option<Box<Results>>) {
        let seats = || Seat::all(self.seats.len());
        let mut quitters: Vec<_> = seats().filter(|seat| self.seats[seat.index()].is_taken_over).collect();
        if let (Outcome::Ranking(places), false) = (&mut outcome, quitters.is_empty()) {
            // Or the first to quit would get off with a draw, by making the others give up too.
            if quitters.len() == self.seats.len() {
                *places = vec![seats().collect()];
                quitters.retain(|&seat| Some(seat) == self.first_quitter);
            }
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
    /// Its player has left, and the referee has handed it to a bot at some time since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_taken_over: bool,
    /// The referee still wants that bot.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_stand_in: bool,
    /// That bot has left too, and the seat gets no other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_lost_stand_in: bool,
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
        has_stand_in: false,
        has_lost_stand_in: false,
    };

    /// Whether a player or a bot is still in it.
    pub fn is_played(&self) -> bool {
        self.presence != Presence::Left || self.has_stand_in
    }

    /// Whether its actions have made the referee fail so often that it is to be removed.
    pub fn has_struck_out(&self) -> bool {
        self.strikes >= limits::STRIKES
    }
}
