//! Finds leaks by the way in which the SDK writes a `Secret` and a `Pile`.

use std::collections::BTreeMap;

use parlor_model::printable;
use serde_json::Value;

use super::SHORTEST_WORD;
use super::told::{Told, pattern, place, walk};

/// Shorter JSON could be in a message by chance.
const SHORTEST_JSON: usize = 12;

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
        if text.len() >= least && !is_shown && told.public_text.contains(text) && !twin.public_text.contains(text) {
            found.get_or_insert_with(|| format!("a copy of the secret that the snapshot has at `{}`", printable(path)));
        }
    });
    found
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
