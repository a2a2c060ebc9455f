//! State that some viewers must not be sent.

use std::any::TypeId;
use std::cell::Cell;
use std::io;

use serde::{Deserialize, Serialize, Serializer};

use super::TurnBased;
use crate::Refusal;
use crate::contract::{from_json, to_json};

/// A part of the state that some viewers must not know. It is hidden from all of them, unless the game has a
/// [`conceal`](super::TurnBased::conceal) that says from whom to [`hide`](Self::hide) it.
///
/// The referee's copy is always known. Read it with `?` in [`play`](super::TurnBased::play): on a screen that does not
/// know it, the move then waits for the referee and is not shown wrongly.
///
/// ```
/// # use parlor_sdk::turns::Secret;
/// let mut hand = Secret::new(vec![7, 9]);
/// hand.get_mut()?.push(2);
/// assert_eq!(hand.get()?, &[7, 9, 2]);
///
/// hand.hide();
/// assert!(hand.get().is_err());
/// assert_eq!(serde_json::to_string(&hand).unwrap(), r#""hidden""#);
/// # Ok::<(), parlor_sdk::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Secret<T> {
    /// This viewer may know it.
    Known(T),
    /// It was never sent to this viewer.
    Hidden,
}

pub(super) const HIDDEN: &str = "That is a secret.";

impl<T> Secret<T> {
    /// A known value.
    pub fn new(value: T) -> Self {
        Self::Known(value)
    }

    /// The value, if this viewer knows it.
    pub fn get(&self) -> Result<&T, Refusal> {
        match self {
            Self::Known(value) => Ok(value),
            Self::Hidden => Err(HIDDEN.into()),
        }
    }

    /// The value to change, if this viewer knows it.
    pub fn get_mut(&mut self) -> Result<&mut T, Refusal> {
        match self {
            Self::Known(value) => Ok(value),
            Self::Hidden => Err(HIDDEN.into()),
        }
    }

    pub(super) fn into_known(self) -> Result<T, Refusal> {
        match self {
            Self::Known(value) => Ok(value),
            Self::Hidden => Err(HIDDEN.into()),
        }
    }

    /// Drops the value.
    pub fn hide(&mut self) {
        *self = Self::Hidden;
    }
}

thread_local! {
    /// While it is set, every secret is written as hidden, and it counts those that were known.
    static WITHHELD: Cell<Option<usize>> = const { Cell::new(None) };
    /// The game whose state [`hide_all`] was last given.
    static HID_ALL_OF: Cell<Option<TypeId>> = const { Cell::new(None) };
}

impl<T: Serialize> Serialize for Secret<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Self::Known(value) = self {
            match WITHHELD.get() {
                None => return serializer.serialize_newtype_variant("Secret", 0, "known", value),
                Some(count) => WITHHELD.set(Some(count + 1)),
            }
        }
        serializer.serialize_unit_variant("Secret", 1, "hidden")
    }
}

/// Hides every secret in a state. Serialising is the one way to reach all that would be sent.
pub(super) fn hide_all<T: TurnBased>(state: &mut T) {
    WITHHELD.set(Some(0));
    // Most states have no secret, and need no text. An error shows when the state is sent.
    _ = serde_json::to_writer(io::sink(), state);
    let json = (WITHHELD.get() != Some(0)).then(|| to_json(state));
    WITHHELD.set(None);
    if let Some(json) = json {
        *state = from_json("the state without its secrets", &json);
    }
    HID_ALL_OF.set(Some(TypeId::of::<T>()));
}

/// Whether the game has been seen to lack a `conceal` of its own, so that all its viewers know the same.
pub(super) fn hides_all<T: TurnBased>() -> bool {
    HID_ALL_OF.get() == Some(TypeId::of::<T>())
}
