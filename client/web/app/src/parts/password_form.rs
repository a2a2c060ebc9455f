//! Asking for a closed host's password.

use parlor_words::say;
use sycamore::prelude::{create_node_ref, on_mount};
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, SubmitEvent};

use crate::client::change;
use crate::widgets::*;

pub(crate) fn show(fault: String) -> View {
    let field = create_node_ref();
    let element = move || field.get().unchecked_into::<HtmlInputElement>();
    on_mount(move || _ = element().focus());
    let input = text_box(String::new()).attr("type", "password").attr("enterkeyhint", "go").r#ref(field);
    let input = input.attr("aria-label", say!("arrival-password")).attr("placeholder", say!("arrival-password"));
    let submitted = move |event: SubmitEvent| {
        event.prevent_default();
        let typed = element().value();
        change(move |client| client.submit_password(&typed));
    };
    let fault = tags::p().class("fault").attr("role", "alert").children(fault);
    let form = tags::form().class("nick").on(events::submit, submitted);
    form.children((input, Button::new(say!("arrival-come-in")).class("primary").submits(), fault)).into()
}
