//! The dialog in which a code makes this browser a player that already exists.

use parlor_words::say;
use sycamore::prelude::{create_node_ref, on_mount};
use sycamore::web::queue_microtask;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, SubmitEvent};

use super::dialogs::confirm;
use crate::client::{Client, change, peek};
use crate::widgets::*;

pub(crate) fn button(class: &'static str) -> View {
    Button::new(say!("sign-in-title")).class(class).does(Client::open_sign_in)
}

/// Its title, and its content.
pub(super) fn show() -> (View, View) {
    let title = |client: &Client| {
        Some(client.identity.form.as_ref()?.question.as_ref().map_or(say!("sign-in-title"), |it| it.title).into())
    };
    let content = live(
        |client| Some(client.identity.form.as_ref()?.question.clone()),
        |question| question.map_or_else(form, |question| confirm(question, Box::new(Client::sign_in))),
    );
    (text(title), content)
}

fn form() -> View {
    let field = create_node_ref();
    // The dialog takes the focus as it opens, which is after this is mounted.
    on_mount(move || {
        let field = field.get().unchecked_into::<HtmlElement>();
        queue_microtask(move || _ = field.focus());
    });
    let input = text_box(peek(|client| Some(client.identity.form.as_ref()?.typed.clone())).unwrap_or_default());
    let input = input
        .attr("aria-label", say!("sign-in-code"))
        .attr("placeholder", say!("sign-in-code"))
        .attr("spellcheck", "false");
    let input = typed(input.r#ref(field), |client, text| {
        client.identity.form.iter_mut().for_each(|form| form.typed.clone_from(&text));
    });
    let fault = text(|client| Some(client.identity.form.as_ref()?.fault.clone()));
    let fault = tags::p().class("fault").attr("role", "alert").children(fault);
    let label = text(|client| {
        Some(if client.identity.is_signing_in() { say!("sign-in-waiting") } else { say!("sign-in-submit") }.into())
    });
    let submitted = |event: SubmitEvent| {
        event.prevent_default();
        change(Client::submit_code);
    };
    let body = block("body", (hint(say!("sign-in-help")), input, fault));
    let buttons = block("buttons", Button::new(label).class("primary").submits());
    tags::form().on(events::submit, submitted).children((body, buttons)).into()
}
