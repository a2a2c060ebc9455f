//! The browser client: the shared core, with a page of real controls as its face.
//!
//! [`client`] holds all state and does the I/O. The rest only shows that state, and asks it for changes.

#![cfg(target_family = "wasm")]

mod client;
mod pages;
mod parts;
mod route;
#[path = "../../shared/start.rs"]
mod start;
#[path = "../../shared/widgets/mod.rs"]
mod widgets;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    start::show(|| {
        client::speak();
        client::start();
        pages::app()
    });
}
