//! Moves that are made at once and shown together.

use serde::{Deserialize, Serialize, Serializer};

use super::Secret;
use super::visibility::is_withheld;
use crate::{Refusal, Seat};

/// One choice from each of some seats. Until the last is in, a viewer is sent only their own, and who has chosen.
///
/// ```
/// # use parlor_sdk::{Seat, turns::Sealed};
/// let mut bids = Sealed::new(Seat::all(3));
/// assert_eq!(bids.choose(Seat(1), 40)?, None);
/// assert!(bids.awaits(Seat(0)) && bids.choice(Seat(1)) == Some(&40));
/// assert_eq!(bids.choose(Seat(0), 25)?, None);
/// assert_eq!(bids.remove(Seat(2))?, Some(vec![(Seat(0), 25), (Seat(1), 40)]));
/// assert!(bids.awaits(Seat(0)) && !bids.awaits(Seat(2)));
/// # Ok::<(), parlor_sdk::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Sealed<T>(Vec<(Seat, Option<Secret<T>>)>);

/// Every seat's choice, once all are in.
type Opened<T> = Result<Option<Vec<(Seat, T)>>, Refusal>;

impl<T> Sealed<T> {
    /// None of these seats has chosen.
    pub fn new(seats: impl IntoIterator<Item = Seat>) -> Self {
        Self(seats.into_iter().map(|seat| (seat, None)).collect())
    }

    /// Whether a seat has yet to choose.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.0.iter().any(|(chooser, choice)| *chooser == seat && choice.is_none())
    }

    /// A seat's choice, if it has made one and this viewer knows it.
    pub fn choice(&self, seat: Seat) -> Option<&T> {
        self.0.iter().find(|(chooser, _)| *chooser == seat)?.1.as_ref()?.get().ok()
    }

    /// Takes a seat's choice. The last one gives all of them, and begins the next round.
    pub fn choose(&mut self, seat: Seat, choice: T) -> Opened<T> {
        let (_, slot) = self.0.iter_mut().find(|(chooser, _)| *chooser == seat).ok_or("You have no choice to make.")?;
        *slot = Some(Secret::new(choice));
        self.open()
    }

    /// Leaves a seat out from now on, as when its player has gone. That may end the round too.
    pub fn remove(&mut self, seat: Seat) -> Opened<T> {
        self.0.retain(|(chooser, _)| *chooser != seat);
        self.open()
    }

    fn open(&mut self) -> Opened<T> {
        if self.0.iter().any(|(_, choice)| choice.is_none()) {
            return Ok(None);
        }
        let choices = self.0.iter_mut().filter_map(|(seat, choice)| Some((*seat, choice.take()?)));
        choices.map(|(seat, choice)| Ok((seat, choice.into_known()?))).collect::<Result<_, _>>().map(Some)
    }

    /// Fills in the choices that this viewer does not know, for a [`TreeSearch`](super::TreeSearch).
    pub fn guess(&mut self, mut guess: impl FnMut(Seat) -> T) {
        for (seat, choice) in &mut self.0 {
            if matches!(choice, Some(Secret::Hidden)) {
                *choice = Some(Secret::new(guess(*seat)));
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
        serializer.collect_seq(self.0.iter().map(|(seat, choice)| {
            let known = choice.as_ref().map(|choice| choice.get().ok().filter(|_| !is_withheld(Some(*seat))));
            (seat, known.map(|known| known.map_or(Written::Hidden, Written::Known)))
        }))
    }
}
