//! Finds leaks by the way in which the SDK writes a `Secret` and a `Pile`.

use std::collections::{BTreeMap, BTreeSet};

use parlor_model::printable;
use serde_json::Value;

use super::SHORTEST_WORD;
use super::told::{Told, pattern, place, walk};

/// Shorter JSON could be in a message by chance.
const SHORTEST_JSON: usize = 12;
const FEWEST_ITEMS: usize = 3;

/// For each secret in the spectators' catch-ups, by its pattern: where it was first known, unless it was ever hidden.
#[derive(Default)]
pub(super) struct Marks(BTreeMap<String, Option<String>>);

impl Marks {
    pub(super) fn read(&mut self, told: &Told) -> Option<String> {
        let mut found = None;
        walk(&told.spectators, &mut |path, value| {
            let is_in_catch_up = path.starts_with("/catch_up");
            if face_down(value).is_some() {
                found.get_or_insert_with(|| format!("the cards of a face-down pile, at {}", place(path)));
            } else if is_in_catch_up && value == "hidden" {
                self.0.insert(pattern(path).join("/"), None);
            } else if is_in_catch_up && known(value).is_some() {
                self.0.entry(pattern(path).join("/")).or_insert_with(|| Some(place(path)));
                if let Some((seat, _)) =
                    told.seats.iter().find(|(_, it)| it.pointer(path).is_some_and(|it| it == "hidden"))
                {
                    found.get_or_insert_with(|| {
                        format!("a secret that is hidden from seat {}, at {}", seat.0, place(path))
                    });
                }
            }
        });
        found
    }

    pub(super) fn never_hidden(&self) -> Option<String> {
        let place = self.0.values().flatten().next()?;
        Some(format!("a secret that is never hidden from them, at {place}"))
    }
}

/// A secret of the snapshot that the spectators get outside its mark, and do not get in the match with another seed.
pub(super) fn copied(snapshot: &[u8], told: &Told, twin: &Told) -> Option<String> {
    let snapshot: Value = serde_json::from_slice(snapshot).ok()?;
    let mut found = None;
    walk(&snapshot, &mut |path, value| {
        let Some(secret) = known(value).or_else(|| face_down(value)) else { return };
        let json = secret.to_string();
        let (text, least) = secret.as_str().map_or((json.as_str(), SHORTEST_JSON), |text| (text, SHORTEST_WORD));
        let is_shown = told.public_text.contains(&format!("\"known\":{json}"));
        let is_copied = |told: &Told| text.len() >= least && told.public_text.contains(text) || is_listed(secret, told);
        if !is_shown && is_copied(told) && !is_copied(twin) {
            found.get_or_insert_with(|| format!("a copy of the secret that the snapshot has at `{}`", printable(path)));
        }
    });
    found
}

/// Whether one of the spectators' texts names every item of a list, as a line of the game log would a hand.
fn is_listed(secret: &Value, told: &Told) -> bool {
    let items = secret.as_array().filter(|items| items.len() >= FEWEST_ITEMS).into_iter().flatten();
    let items = Vec::from_iter(items.map(|item| item.as_str().map_or_else(|| item.to_string(), String::from)));
    let mut is_found = false;
    walk(&told.spectators, &mut |_, value| {
        let Some(text) = value.as_str().filter(|_| !items.is_empty()) else { return };
        // The SDK shows a card as `10♥`, and writes it as `TH`.
        let suits = [('♣', 'C'), ('♦', 'D'), ('♠', 'S'), ('♥', 'H')];
        let text = suits.iter().fold(text.to_owned(), |text, (shown, code)| {
            text.replace(&format!("10{shown}"), &format!("T{code}")).replace(*shown, &code.to_string())
        });
        let words = BTreeSet::from_iter(text.split(|it: char| !it.is_alphanumeric()));
        is_found |= items.iter().all(|item| words.contains(item.as_str()));
    });
    is_found
}

fn known(value: &Value) -> Option<&Value> {
    value.as_object().filter(|members| members.len() == 1)?.get("known")
}

/// The cards of a pile that is face down, if it has any.
fn face_down(value: &Value) -> Option<&Value> {
    let is_pile = !value.get("face_up")?.as_bool()? && value.get("unseen").is_some();
    value.get("cards").filter(|cards| is_pile && cards.as_array().is_some_and(|cards| !cards.is_empty()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_hand_in_a_line_of_the_log_is_a_copy() {
        let snapshot = json!({ "hand": { "face_up": false, "cards": ["5C", "TH", "2S"], "unseen": 0 } }).to_string();
        let told =
            |text| Told { spectators: json!({ "messages": [{ "log": [{ "text": text }] }] }), ..Told::default() };
        let is_found = |text| copied(snapshot.as_bytes(), &told(text), &told("holds 3♣ 4♣ 6♣")).is_some();
        assert!(is_found("holds 5♣ 10♥ 2♠") && is_found(r#"holds ["5C","TH","2S"]"#));
        assert!(!is_found("lays 5♣"));
    }

    #[test]
    fn only_a_face_down_pile_with_its_cards_is_a_leak() {
        let read = |face_up: bool, cards: &[u8]| {
            let pile = json!({ "holder": null, "face_up": face_up, "cards": cards, "unseen": 0 });
            let spectators = json!({ "messages": [{ "deck": pile }] });
            Marks::default().read(&Told { spectators, ..Told::default() })
        };
        assert_eq!(read(false, &[7]).unwrap(), "the cards of a face-down pile, at `/deck` in a message");
        assert_eq!([read(true, &[7]), read(false, &[])], [None, None]);
    }
}
