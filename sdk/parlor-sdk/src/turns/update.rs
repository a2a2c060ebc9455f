//! What the referee of a turn-based game tells a viewer.

use json_patch::Patch;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::LogLine;
use super::clocks::Clocks;
use super::requests::Requests;
use crate::Outcome;
use crate::contract::{from_json, to_json};

/// The message of a turn-based game, sent after every change and as the catch-up:
/// `{"type":"state","state":…,"outcome":null}`. It also has `clocks`, `requests` and `log` in a game that uses them.
///
/// With [`SENDS_CHANGES`](super::TurnBased::SENDS_CHANGES), most are `{"type":"change","patch":[…]}` on the wire: a
/// JSON Patch (RFC 6902) of the message before without its `log`, and a `log` of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "state")]
#[non_exhaustive]
pub struct Update<T> {
    /// What the viewer may know.
    pub state: T,
    /// How the match ended, once it has.
    pub outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) clocks: Option<Clocks>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) requests: Requests,
    /// The new lines of the game log. A catch-up has the last hundred.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<LogLine>,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename = "change")]
struct Change {
    patch: Patch,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    log: Vec<LogLine>,
}

/// An update as a patch applies to it.
pub(super) fn without_log(json: &str) -> Value {
    let mut update: Value = from_json("a message", json);
    update.as_object_mut().map(|update| update.remove("log"));
    update
}

/// The shorter way to tell a viewer who has `before`. There is none if nothing has changed for them.
pub(super) fn shorten(before: &Value, whole: String, log: Vec<LogLine>) -> Option<String> {
    let patch = json_patch::diff(before, &without_log(&whole));
    let change = (!patch.is_empty() || !log.is_empty()).then(|| to_json(&Change { patch, log }))?;
    Some(if change.len() < whole.len() { change } else { whole })
}

/// Reads either form. `before` is what the viewer has, and becomes what they have now.
pub(super) fn read<T: DeserializeOwned>(before: &mut Value, json: &str) -> Update<T> {
    // The SDK writes the type first.
    if !json.starts_with(r#"{"type":"change""#) {
        *before = without_log(json);
        return from_json("a message", json);
    }
    let Change { patch, log } = from_json("a change", json);
    json_patch::patch(before, &patch).unwrap_or_else(|error| panic!("a change does not fit the state: {error}"));
    // Through text, so that the module needs only one deserialiser for its state.
    Update { log, ..from_json("a changed state", &to_json(before)) }
}
