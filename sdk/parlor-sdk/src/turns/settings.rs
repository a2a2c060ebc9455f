//! The player's settings in a turn-based game.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// What the player has chosen for the manifest's [`setting`](crate::Manifest::setting)s. A view gets it from
/// [`scene.settings()`](crate::ScreenContext::settings).
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Settings(Map<String, Value>);

impl Settings {
    /// The value of a setting: a `bool` for a toggle, a number for an integer, a `String` for a choice or a text. There
    /// is none if the key has no value of that type.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        T::deserialize(self.0.get(key)?).ok()
    }
}
