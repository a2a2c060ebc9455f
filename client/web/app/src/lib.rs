//! The browser client: the shared core, with a page of real controls as its face.
//!
//! [`client`] holds all state and does the I/O. The rest only shows that state, and asks it for changes.

#![cfg(target_family = "wasm")]

mod client;
mod pages;
mod parts;
mod route;
mod widgets;

use js_sys::JsString;
use parlor_model::normalization::{Form, NORMALIZER};
use sycamore::web::{document, render_to};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        // The page has the words for this, since nothing here can run any more.
        _ = document().body().map(|body| body.set_class_name("broken"));
    }));
    _ = NORMALIZER.set(normalize);
    let root = document().get_element_by_id("app").expect("the page has a place for the app");
    render_to(
        || {
            client::start();
            pages::app()
        },
        &root,
    );
    _ = document().body().map(|body| body.set_class_name(""));
}

fn normalize(text: &str, form: Form) -> String {
    let form = match form {
        Form::Nfc => "NFC",
        Form::Nfd => "NFD",
        Form::Nfkd => "NFKD",
    };
    JsString::from(text).normalize(form).into()
}
