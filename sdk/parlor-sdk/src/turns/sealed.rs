//! Moves that are made at once and shown together.

use serde::{Deserialize, Serialize, Serializer};

use super::Secret;
use super::visibility::is_withheld;
use crate::Seat;

/// One choice from each seat. Until the last is in, a viewer is sent only their own, and who has chosen.
///
/// ```
/// # use parlor_sdk::{Seat, turns::Sealed};
/// let mut bids = Sealed::new(2);
/// assert_eq!(bids.choose(Seat(1), 40)?, None);
/// assert!(bids.awaits(Seat(0)) && bids.choice(Seat(1)) == Some(&40));
/// assert_eq!(bids.choose(Seat(0), 25)?, Some(vec![25, 40]));
/// # Ok::<(), parlor_sdk::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Sealed<T>(Vec<Option<Secret<T>>>);

impl<T> Sealed<T> {
    /// No seat has chosen.
    pub fn new(seats: usize) -> Self {
        Self(Seat::all(seats).map(|_| None).collect())
    }

    /// Whether a seat has yet to choose.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.0.get(seat.index()).is_some_and(Option::is_none)
    }

    /// A seat's choice, if it has made one and this viewer knows it.
    pub fn choice(&self, seat: Seat) -> Option<&T> {
        self.0.get(seat.index())?.as_ref()?.get().ok()
    }

    /// Takes a seat's choice. The last one gives all of them by seat, and begins the next round.
    pub fn choose(&mut self, seat: Seat, choice: T) -> Result<Option<Vec<T>>, crate::Refusal> {
        *self.0.get_mut(seat.index()).ok_or("That seat has no choice to make.")? = Some(Secret::new(choice));
        if self.0.iter().any(Option::is_none) {
            return Ok(None);
        }
        self.0.iter_mut().filter_map(Option::take).map(Secret::into_known).collect::<Result<_, _>>().map(Some)
    }

    /// Fills in the choices that this viewer does not know, for a [`TreeSearch`](super::TreeSearch).
    pub fn guess(&mut self, mut guess: impl FnMut(Seat) -> T) {
        for (seat, choice) in Seat::all(self.0.len()).zip(&mut self.0) {
            if matches!(choice, Some(Secret::Hidden)) {
                *choice = Some(Secret::new(guess(seat)));
            }
        }
    }
}

/// A [`Secret`] in writing. The default `conceal` would hide a real one from its own seat too.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Written<'a, T> {
    Known(&'a T),
    Hidden,
}

impl<T: Serialize> Serialize for Sealed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(Seat::all(self.0.len()).zip(&self.0).map(|(seat, choice)| {
            let known = choice.as_ref()?.get().ok().filter(|_| !is_withheld(Some(seat)));
            Some(known.map_or(Written::Hidden, Written::Known))
        }))
    }
}
