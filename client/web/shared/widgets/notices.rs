//! Short messages that float over the page.

use parlor_client_core::Severity;
use parlor_words::say;

use super::*;
use crate::client::Client;

/// The client's notices come below what is given.
pub(crate) fn notices(above: impl Into<View>) -> View {
    let all = |client: &Client| Some(client.notices.all().iter().map(|it| (it.text.clone(), it.severity)).collect());
    let place = tags::div().class("notices").attr("role", "status").attr("aria-atomic", "false");
    place.children((above.into(), each(all, notice))).into()
}

fn notice((text, severity): (String, Severity)) -> View {
    let line = tags::p().children(text.clone());
    let dismiss =
        Button::icon_only(Icon::Close, say!("button-dismiss")).does(move |client| client.notices.dismiss(&text));
    block(if severity == Severity::Info { "notice" } else { "notice warning" }, (line, dismiss))
}
