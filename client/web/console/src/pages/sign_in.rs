//! Asking for the admin token, and first whether it may travel in the clear.

use parlor_client_core::words::Message;
use sycamore::prelude::{create_node_ref, on_mount};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use crate::client::Client;
use crate::parts::form::on_submit;
use crate::widgets::*;

pub(super) fn show() -> View {
    let step = live(|client| Some(client.must_warn), |must_warn| if must_warn { warning() } else { question() });
    let title = tags::h1().class("unseen").children("Parlor console");
    tags::main().class("centred").children((title, logo(), step)).into()
}

fn warning() -> View {
    let text = "Anyone on the network between you and the host could read the admin token, and take the host over. \
                Open the console by https://, on the host's own machine, or through an SSH tunnel.";
    let agree = Button::new("I trust this network: go on").class("danger").does(|client| client.must_warn = false);
    message(Message::new("Send the token without encryption?", text), agree)
}

fn question() -> View {
    let field = create_node_ref();
    let element = move || field.get().unchecked_into::<HtmlInputElement>();
    on_mount(move || _ = element().focus());
    let input = text_box(String::new()).attr("type", "password").attr("aria-label", "Admin token");
    let button = Button::new("Sign in").class("primary").disabled(flag(Client::is_signing_in)).submits();
    let fault =
        live(|client| client.outage.clone(), |why| tags::p().class("fault").attr("role", "alert").children(why));
    let form = on_submit(move |client| client.sign_in(element().value().trim().into())).class("nick");
    let text = "The token is in the file admin-token in the host's data folder. Only this tab keeps it.";
    message(
        Message::new("Console", text),
        form.children((input.attr("placeholder", "Admin token").r#ref(field), button, fault)),
    )
}
