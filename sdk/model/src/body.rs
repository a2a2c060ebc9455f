//! The JSON of an action or a message, which only the game reads.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::limits;

/// An action or a message: a JSON object with a string `type`, kept as the text that its author wrote.
///
/// It cannot be read from inside an internally tagged enum, where serde has already parsed the text away.
#[derive(Clone)]
pub struct Body(Arc<str>);

#[derive(Debug, thiserror::Error)]
pub enum BodyError {
    #[error("it is not JSON: {0}")]
    NotJson(serde_json::Error),
    #[error("it must be a JSON object with a string field `type`")]
    Untyped,
    #[error("it nests more than {} levels deep", limits::JSON_DEPTH)]
    TooDeep,
}

#[derive(Deserialize)]
struct Typed<'a> {
    #[serde(borrow, rename = "type")]
    _kind: Cow<'a, str>,
}

impl Body {
    pub fn new(json: impl AsRef<str>) -> Result<Self, BodyError> {
        let json = json.as_ref().trim_matches([' ', '\t', '\r', '\n']);
        // serde would also read a struct from an array.
        if !json.starts_with('{') || serde_json::from_str::<Typed>(json).is_err() {
            return Err(serde_json::from_str::<&RawValue>(json).map_or_else(BodyError::NotJson, |_| BodyError::Untyped));
        }
        Self::of_typed(json)
    }

    /// Takes text that has been parsed already, and parses it again only if its `type` is in doubt.
    fn of_raw(raw: &RawValue) -> Result<Self, BodyError> {
        let json = raw.get();
        // A second `type` would be spelt out, or hidden by an escape.
        let has_one_type =
            json.strip_prefix(r#"{"type":""#).is_some_and(|rest| !rest.contains('\\') && !rest.contains(r#""type""#));
        if has_one_type { Self::of_typed(json) } else { Self::new(json) }
    }

    fn of_typed(json: &str) -> Result<Self, BodyError> {
        if nests_too_deeply(json) { Err(BodyError::TooDeep) } else { Ok(Self(json.into())) }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Whether JSON text has more levels than [`limits::JSON_DEPTH`].
pub fn nests_too_deeply(json: &str) -> bool {
    // Most text has too few brackets, and they are quick to count.
    if json.bytes().filter(|byte| matches!(byte, b'{' | b'[')).count() <= limits::JSON_DEPTH {
        return false;
    }
    let mut depth = 0_usize;
    let mut in_string = false;
    let mut escaped = false;
    json.bytes().any(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > limits::JSON_DEPTH
    })
}

impl<'de> Deserialize<'de> for Body {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::of_raw(&Box::<RawValue>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl Serialize for Body {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl PartialEq for Body {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Body {}

impl fmt::Debug for Body {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_is_an_object_with_a_string_type() {
        assert_eq!(Body::new(r#" {"z":1.50, "type":"a"} "#).unwrap().as_str(), r#"{"z":1.50, "type":"a"}"#);
        for json in [r#"["a"]"#, "{}", r#"{"type":1}"#, r#""type""#, r#"{"type":"a"},{"type":"b"}"#] {
            assert!(Body::new(json).is_err(), "{json}");
        }
    }

    #[test]
    fn a_body_inside_a_message_is_judged_as_one_on_its_own() {
        let deep = format!(r#"{{"type":"a","x":{}1{}}}"#, "[".repeat(40), "]".repeat(40));
        for (json, is_sound) in [
            (r#"{"type":"a","n":1}"#, true),
            (r#"{"type":"type","in":{"type":1}}"#, true),
            (r#"{"type": "a"}"#, true),
            (r#"{"type":"a","type":"b"}"#, false),
            (r#"{"type":"a","\u0074ype":"b"}"#, false),
            (r#"{"type":"\ud800"}"#, false),
            (&deep, false),
        ] {
            assert_eq!(serde_json::from_str::<Body>(json).ok(), Body::new(json).ok(), "{json}");
            assert_eq!(Body::new(json).is_ok(), is_sound, "{json}");
        }
    }

    #[test]
    fn brackets_in_strings_are_not_levels() {
        let brackets = "[".repeat(limits::JSON_DEPTH + 1);
        assert!(nests_too_deeply(&brackets));
        assert!(!nests_too_deeply(&brackets[1..]));
        assert!(!nests_too_deeply(&format!(r#"{{"text":"\"{brackets}"}}"#)));
    }
}
