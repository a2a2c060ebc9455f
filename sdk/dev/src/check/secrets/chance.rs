//! Finds a value that depends on the seed, and that spectators and one seat are sent while another seat is not.

use std::collections::{BTreeMap, BTreeSet};

use parlor_model::{Seat, printable};
use serde_json::Value;

use super::told::{Told, pattern, place, walk};

/// For each seat, every value that it has been sent and its twin has not: as JSON, with the keys that it came under.
#[derive(Default)]
pub(super) struct Chance(BTreeMap<Seat, BTreeMap<String, BTreeSet<String>>>);

impl Chance {
    /// `twin` is what is told after the same events in a match with another seed. Once play has begun, a game
    /// may show a seat only its neighbours to save bytes, so a value then counts only if just one seat has it.
    pub(super) fn compare(&mut self, told: &Told, twin: &Told, has_moved: bool) -> Option<String> {
        for ((seat, own), (_, other)) in told.seats.iter().zip(&twin.seats) {
            let known = self.0.entry(*seat).or_default();
            walk(own, &mut |path, value| {
                if is_telling(value) && other.pointer(path) != Some(value) {
                    known.entry(value.to_string()).or_default().insert(key(path));
                }
            });
        }
        let mut found = None;
        walk(&told.spectators, &mut |path, value| {
            let differs = || twin.spectators.pointer(path).is_some_and(|other| other != value);
            if found.is_some() || !is_telling(value) || !differs() || key(path) == "type" {
                return;
            }
            let json = value.to_string();
            let mut seats = told.seats.iter().filter_map(|(seat, _)| Some((seat.0, self.0.get(seat)?.get(&json))));
            // Under any key, since a seat may have as its own what a spectator has by seat.
            let withheld = seats.clone().find(|(_, keys)| keys.is_none());
            if has_moved && (!told.has_all_seats || seats.clone().filter(|(_, keys)| keys.is_some()).count() > 1) {
                return;
            }
            let sent = seats.find(|(_, keys)| keys.is_some_and(|keys| keys.contains(&key(path))));
            found = sent.zip(withheld).map(|((sent, _), (withheld, _))| {
                let (shown, place) = (printable(&format!("{json:.60}")), place(path));
                format!(
                    "{shown} at {place}. It depends on the seed, and seat {sent} is sent it, but seat {withheld} is not"
                )
            });
        });
        found
    }
}

/// A flag is too easily told in other words.
fn is_telling(value: &Value) -> bool {
    value.is_number() || value.is_string()
}

fn key(path: &str) -> String {
    pattern(path).pop().unwrap_or_default().into()
}
