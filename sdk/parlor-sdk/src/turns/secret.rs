use serde::{Deserialize, Serialize};

use crate::Refusal;

/// A part of the state that some viewers must not know. [`hide`](Self::hide) it in
/// [`conceal`](super::TurnBased::conceal).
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Secret<T> {
    /// This viewer may know it.
    Known(T),
    /// It was never sent to this viewer.
    Hidden,
}

const HIDDEN: &str = "That is a secret.";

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

    /// Drops the value.
    pub fn hide(&mut self) {
        *self = Self::Hidden;
    }
}
