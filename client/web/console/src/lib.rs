//! The admin's console: the admin API with a page as its face, made of the browser client's widgets.
//!
//! [`client`] holds all state and calls the host. The rest only shows that state, and asks it for changes.

#![cfg(target_family = "wasm")]

mod client;
mod pages;
mod parts;
mod route;
#[path = "../../shared/start.rs"]
mod start;
#[expect(dead_code, unused_imports, reason = "some are only for players")]
#[path = "../../shared/widgets/mod.rs"]
mod widgets;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    start::show(|| {
        // For the widgets that it shares with the players' client.
        parlor_words::Language::with_english_words("en").speak();
        client::start();
        pages::app()
    });
}
