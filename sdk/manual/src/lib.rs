//! Runs the Rust examples in `docs/authors` as doctests, so that the manual cannot drift from the SDK.
#![cfg(doctest)]

#[doc = include_str!("../../../docs/authors/secrets.md")]
mod secrets {}

#[doc = include_str!("../../../docs/authors/time.md")]
mod time {}

#[doc = include_str!("../../../docs/authors/turns.md")]
mod turns {}

#[doc = include_str!("../../../docs/authors/versions.md")]
mod versions {}

#[doc = include_str!("../../../docs/authors/views.md")]
mod views {}
