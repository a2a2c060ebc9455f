//! The WIT contract's types and calls, and the JSON in which a game's own types cross it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

#[allow(missing_docs, unsafe_code, clippy::all)]
pub mod bindings {
    wit_bindgen::generate!({
        path: ["../../wit", "../../wit/extensions"],
        world: "parlor:game/extended@1.1.0",
        generate_all,
        additional_derives: [PartialEq],
        pub_export_macro: true,
        export_macro_name: "export_bindings",
    });
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_else(|error| panic!("a value cannot be written as JSON: {error}"))
}

/// The key of the options under which the platform gives a correspondence room's days for a move.
pub(crate) const DAYS_OPTION: &str = "parlor:days_per_move";

/// Reads a room's options into the game's type, which does not see the platform's key, and the days for a move.
pub(crate) fn read_options<T: DeserializeOwned>(json: &str) -> serde_json::Result<(T, Option<u32>)> {
    let mut options: BTreeMap<String, &RawValue> = serde_json::from_str(json)?;
    let days = options.remove(DAYS_OPTION).map(|days| serde_json::from_str(days.get())).transpose()?;
    Ok((serde_json::from_str(&to_json(&options))?, days))
}

/// Reads what the game itself declared or sent, so a failure is the game's bug and worth a trap that names it.
pub(crate) fn from_json<T: DeserializeOwned>(what: &str, json: &str) -> T {
    serde_json::from_str(json).unwrap_or_else(|error| panic!("cannot read {what}: {error}"))
}
