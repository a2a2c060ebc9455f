//! Puts an app in its page, in place of the splash.

use js_sys::JsString;
use parlor_model::normalization::{Form, NORMALIZER};
use sycamore::web::{View, document, render_to};

pub(crate) fn show(app: impl FnOnce() -> View) {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        // The page has the words for this, since nothing here can run any more.
        _ = document().body().map(|body| body.set_class_name("broken"));
    }));
    _ = NORMALIZER.set(normalize);
    let root = document().get_element_by_id("app").expect("the page has a place for the app");
    render_to(app, &root);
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
