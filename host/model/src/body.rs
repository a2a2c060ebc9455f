use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::limits;

/// An action or a message: a JSON object with a string `type`, kept as the text that its author wrote.
///
/// It cannot be read from inside an internally tagged enum, where serde has already parsed the text away.
#[derive(Clone, Serialize)]
pub struct Body(Arc<RawValue>);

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
    pub fn new(json: impl Into<String>) -> Result<Self, BodyError> {
        Self::checked(RawValue::from_string(json.into()).map_err(BodyError::NotJson)?)
    }

    fn checked(raw: Box<RawValue>) -> Result<Self, BodyError> {
        // serde would also read a struct from an array.
        if !raw.get().starts_with('{') || serde_json::from_str::<Typed>(raw.get()).is_err() {
            return Err(BodyError::Untyped);
        }
        if nests_too_deeply(raw.get()) { Err(BodyError::TooDeep) } else { Ok(Self(raw.into())) }
    }

    pub fn as_str(&self) -> &str {
        self.0.get()
    }
}

/// Whether JSON text has more levels than [`limits::JSON_DEPTH`].
pub fn nests_too_deeply(json: &str) -> bool {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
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
        Self::checked(Box::deserialize(deserializer)?).map_err(serde::de::Error::custom)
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
    fn brackets_in_strings_are_not_levels() {
        let brackets = "[".repeat(limits::JSON_DEPTH + 1);
        assert!(nests_too_deeply(&brackets));
        assert!(!nests_too_deeply(&brackets[1..]));
        assert!(!nests_too_deeply(&format!(r#"{{"text":"\"{brackets}"}}"#)));
    }
}
