//! What a match's log is made of. These types are a stored format: add to them, and change nothing.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use parlor_model::{Event, Fault, FaultKind, MatchTime, ModuleHash, Rules, Seat};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One thing that happened in a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transition {
    Event(Event),
    /// The referee failed on this seat's next action, which has used up its number and changed nothing else.
    Skipped {
        seat: Seat,
        fault: FaultKind,
        /// The limit that it went past, in words.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        limit: Option<String>,
    },
    Swapped {
        hash: ModuleHash,
        snapshot: Bytes,
    },
    Voided(String),
}

impl Transition {
    pub fn skipped(seat: Seat, fault: &Fault) -> Self {
        Self::Skipped { seat, fault: fault.kind, limit: fault.limit().map(Into::into) }
    }
}

/// All that has happened in a match.
#[derive(Clone)]
pub struct History {
    /// The version that it started on.
    pub first_hash: ModuleHash,
    pub transitions: Vec<(MatchTime, Transition)>,
}

/// Finds a version of a game, or says why it cannot.
pub type Modules<'a> = &'a dyn Fn(ModuleHash) -> Result<Arc<dyn Rules>, String>;

/// Base64 in JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        STANDARD.decode(String::deserialize(deserializer)?).map(Self).map_err(serde::de::Error::custom)
    }
}
