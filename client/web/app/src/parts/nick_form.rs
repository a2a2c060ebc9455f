//! Asking for a nick.

use parlor_client_core::words::{nick_fault, sentence};
use parlor_model::Nick;
use parlor_words::say;
use sycamore::prelude::{create_node_ref, create_signal, on_mount};
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, SubmitEvent};

use crate::client::{change, peek};
use crate::widgets::*;

pub(crate) fn show(action: &'static str, takes_focus: bool) -> View {
    let field = create_node_ref();
    let element = move || field.get().unchecked_into::<HtmlInputElement>();
    let complaint = create_signal(String::new());
    let nick = peek(|client| client.profile.settings.nick.as_ref().map(Nick::to_string)).unwrap_or_default();
    let input = text_box(nick)
        .attr("aria-label", say!("arrival-nick"))
        .attr("placeholder", say!("arrival-your-nick"))
        .attr("autocomplete", "nickname");
    let input =
        input.attr("autocapitalize", "words").attr("spellcheck", "false").attr("enterkeyhint", "go").r#ref(field);
    if takes_focus {
        on_mount(move || {
            _ = element().focus();
            element().select();
        });
    }
    let submitted = move |event: SubmitEvent| {
        event.prevent_default();
        let typed = element().value().parse::<Nick>();
        complaint.set(typed.as_ref().err().map(nick_fault).map(sentence).unwrap_or_default());
        typed.into_iter().for_each(|nick| change(|client| client.rename(nick)));
    };
    let complaint = tags::p().class("fault").attr("role", "alert").children(move || complaint.get_clone());
    let form = tags::form().class("nick").on(events::submit, submitted);
    form.children((input, Button::new(action).class("primary").submits(), complaint)).into()
}
