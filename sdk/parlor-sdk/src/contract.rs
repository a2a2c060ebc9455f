//! The WIT contract's types and calls, and the JSON in which a game's own types cross it.

use serde::Serialize;
use serde::de::DeserializeOwned;

#[allow(missing_docs, unsafe_code, clippy::all)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "../../wit",
        additional_derives: [PartialEq],
        pub_export_macro: true,
        export_macro_name: "export_bindings",
    });
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_else(|error| panic!("a value cannot be written as JSON: {error}"))
}

/// Reads what the game itself declared or sent, so a failure is the game's bug and worth a trap that names it.
pub(crate) fn from_json<T: DeserializeOwned>(what: &str, json: &str) -> T {
    serde_json::from_str(json).unwrap_or_else(|error| panic!("cannot read {what}: {error}"))
}
