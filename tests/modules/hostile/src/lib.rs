//! A game that misbehaves on request. `parlor-test-modules` documents how to ask.
//!
//! It is written on the bare bindings, because the SDK would not let it give most of these answers.

mod about;
mod mischief;
mod referee;
mod viewers;
mod views;

#[allow(unsafe_code, clippy::all)]
pub mod bindings {
    wit_bindgen::generate!({ path: "../../../wit" });
}

pub struct Hostile;

#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
const _: () = {
    bindings::export!(Hostile with_types_in bindings);
};
