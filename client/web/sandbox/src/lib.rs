//! Runs a game's module in a browser, out of reach of the page.
//!
//! The host has transpiled the module into core modules and a script. They run in a worker, inside a frame that has no
//! origin and no network. The script counts as the module's code, so nothing that the worker sends is trusted: each
//! answer is one buffer of a bounded size, which is decoded here and passes the same checks as on the desktop.

#![cfg(target_family = "wasm")]

mod answers;
mod download;
mod frame;
mod module;
mod requests;
mod screen;
mod worker;
mod workers;

use std::rc::Rc;

pub use parlor_checks::{Asset, AssetKind, Clip, Lag, Sprite};

pub use self::download::{Download, download};
pub use self::module::{Module, cover};

/// Asks for a screen to be run again now. It is never called from inside a method of this crate.
pub type Wake = Rc<dyn Fn()>;

/// What a browser has thrown, in words.
fn describe(error: &wasm_bindgen::JsValue) -> String {
    let message = wasm_bindgen::JsCast::dyn_ref::<js_sys::Error>(error).map(|error| error.message().into());
    message.or_else(|| error.as_string()).unwrap_or_else(|| "the browser gave no reason".into())
}
