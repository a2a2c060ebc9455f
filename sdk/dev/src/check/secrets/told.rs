//! What the viewers of a match are told at one point of it.

use parlor_model::{Body, Seat, Step, printable};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::playout::TrackedReferee;

/// A leak shows between any two seats, so a few stand for all.
const SEATS: usize = 4;

/// A viewer's part is an object with the lists `catch_up` and `messages`.
#[derive(Default)]
pub(super) struct Told {
    pub(super) spectators: Value,
    pub(super) seats: Vec<(Seat, Value)>,
    pub(super) has_all_seats: bool,
    /// The spectators' part as text, with its patches.
    pub(super) public_text: String,
    pub(super) bytes: usize,
}

impl Told {
    /// The messages are those of the referee's last step.
    pub(super) fn by(referee: &mut TrackedReferee, step: &Step) -> Result<Self, Failure> {
        let seats = &referee.engine.progress.seats;
        let played = Vec::from_iter(Seat::all(seats.len()).filter(|seat| seats[seat.index()].is_played()).take(SEATS));
        let has_all_seats = seats.len() <= SEATS;
        let mut bytes = 0;
        let mut part = |viewer| {
            let mut read = |body: &Body| {
                bytes += body.as_str().len();
                serde_json::from_str::<Value>(body.as_str()).unwrap_or_default()
            };
            let catch_up = Vec::from_iter(referee.catch_up(viewer, referee.now())?.iter().map(&mut read));
            let sent = step.messages.iter().filter(|(audience, _)| audience.includes(viewer));
            // The SDK's patches differ in form from viewer to viewer, and the catch-up has what they say.
            let is_patch = |message: &Value| message["type"] == "change" && message["patch"].is_array();
            let (patches, messages): (Vec<_>, Vec<_>) = sent.map(|(_, body)| read(body)).partition(is_patch);
            Ok::<_, Failure>((json!({ "catch_up": catch_up, "messages": messages }), patches))
        };
        let (spectators, patches) = part(None)?;
        let seats = played.into_iter().map(|seat| part(Some(seat)).map(|(told, _)| (seat, told)));
        let seats = seats.collect::<Result<_, _>>()?;
        Ok(Self {
            public_text: format!("{spectators}{}", Value::from(patches)),
            spectators,
            seats,
            has_all_seats,
            bytes,
        })
    }
}

/// Visits a value and all within it, each with its JSON pointer.
pub(super) fn walk<'a>(value: &'a Value, visit: &mut dyn FnMut(&str, &'a Value)) {
    fn descend<'a>(value: &'a Value, path: &mut String, visit: &mut dyn FnMut(&str, &'a Value)) {
        visit(path, value);
        let members = value.as_object().into_iter().flatten();
        let members = members.map(|(key, inner)| (key.replace('~', "~0").replace('/', "~1"), inner));
        let items = value.as_array().into_iter().flatten().zip(0_usize..).map(|(inner, at)| (at.to_string(), inner));
        for (step, inner) in members.chain(items) {
            let length = path.len();
            path.extend(["/", &step]);
            descend(inner, path, visit);
            path.truncate(length);
        }
    }
    descend(value, &mut String::new(), visit);
}

/// A pointer without its indices, which is the same for all items of a list.
pub(super) fn pattern(path: &str) -> Vec<&str> {
    path.split('/').filter(|step| !step.bytes().all(|byte| byte.is_ascii_digit())).collect()
}

/// A pointer into a viewer's part, for the author to read.
pub(super) fn place(path: &str) -> String {
    let within = printable(&format!("{:.200}", path.splitn(4, '/').nth(3).unwrap_or_default()));
    format!("`/{within}` in {}", if path.starts_with("/catch_up") { "the catch-up" } else { "a message" })
}
