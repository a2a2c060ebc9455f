//! Who attacks whom, who sees which boards, and who outlasted whom.

use std::cmp::Reverse;

use parlor_sdk::{MatchTime, Seat};
use serde::{Deserialize, Serialize};

/// Players who go out within this many milliseconds go together.
const TIE_WINDOW: u64 = 50;

/// Who is still in, and when the others went out. Neighbours are worked out from that, so the ring is always whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ring(Vec<Option<MatchTime>>);

impl Ring {
    pub(crate) fn new(seats: usize) -> Self {
        Self(vec![None; seats])
    }

    /// Every seat, in or out.
    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.0.len())
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| self.is_in(seat))
    }

    pub(crate) fn out_at(&self, seat: Seat) -> Option<MatchTime> {
        self.0[seat.index()]
    }

    pub(crate) fn is_in(&self, seat: Seat) -> bool {
        self.out_at(seat).is_none()
    }

    pub(crate) fn remove(&mut self, seat: Seat, at: MatchTime) {
        self.0[seat.index()] = Some(at);
    }

    /// Whom the seat attacks.
    pub(crate) fn starboard(&self, seat: Seat) -> Option<Seat> {
        self.others(seat).next()
    }

    /// Who attacks the seat.
    pub(crate) fn larboard(&self, seat: Seat) -> Option<Seat> {
        self.others(seat).next_back()
    }

    fn others(&self, seat: Seat) -> impl DoubleEndedIterator<Item = Seat> {
        let count = self.0.len() as u8;
        (1..count).map(move |ahead| Seat((seat.0 + ahead) % count)).filter(|&other| self.is_in(other))
    }

    /// Players see their own board, their neighbours', and how the others ended. Spectators, and whoever is out, see
    /// all. So a board that has been seen stays in sight.
    pub(crate) fn sees(&self, viewer: Option<Seat>, cat: Seat) -> bool {
        viewer.is_none_or(|viewer| {
            let is_neighbour = || self.starboard(viewer) == Some(cat) || self.larboard(viewer) == Some(cat);
            viewer == cat || !self.is_in(viewer) || !self.is_in(cat) || is_neighbour()
        })
    }

    /// Once no contest is left: the time that a survivor must reach to have won.
    pub(crate) fn decided_at(&self) -> Option<MatchTime> {
        let last_out = self.0.iter().flatten().max()?;
        (self.standing().count() <= 1).then(|| *last_out + TIE_WINDOW + 1)
    }

    /// The places from first to last.
    pub(crate) fn ranking(&self) -> Vec<Vec<Seat>> {
        let lasted = |seat| self.out_at(seat).unwrap_or(MatchTime(u64::MAX));
        let mut seats: Vec<Seat> = self.seats().collect();
        seats.sort_by_key(|&seat| Reverse(lasted(seat)));
        let mut places: Vec<Vec<Seat>> = Vec::new();
        for seat in seats {
            match places.last_mut() {
                Some(place) if lasted(place[0]).since(lasted(seat)) <= TIE_WINDOW => place.push(seat),
                _ => places.push(vec![seat]),
            }
        }
        places.iter_mut().for_each(|place| place.sort());
        places
    }
}
