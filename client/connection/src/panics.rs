//! Work that others wait for must end in an answer, even when it panics.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use parlor_words::say;

/// The message of a panic.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", say!("bug", cause = .0))]
pub struct Panicked(String);

impl From<Box<dyn Any + Send>> for Panicked {
    fn from(payload: Box<dyn Any + Send>) -> Self {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        Self(message.unwrap_or("a panic").into())
    }
}

pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panicked> {
    Ok(panic::catch_unwind(AssertUnwindSafe(work))?)
}
