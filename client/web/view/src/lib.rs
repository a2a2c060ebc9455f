//! The browser client.

#![cfg(target_family = "wasm")]
