//! The game's picture, and what lies over it: how far it has loaded, and why it stands still.

use parlor_client_core::words::Message;
use parlor_client_core::{Loading, MatchControl, Pause};
use parlor_model::{ModuleHash, Outcome};
use parlor_words::say;
use sycamore::prelude::on_mount;
use sycamore::web::{HtmlNode, ViewHtmlNode};
use web_sys::Element;

use super::match_controls;
use crate::client::{Client, change, peek};
use crate::widgets::*;

pub(crate) fn slot(pick: fn(&Client) -> &Element) -> View {
    // The screen runs unseen until its slot is in the page.
    on_mount(|| change(|_| ()));
    View::from_node(HtmlNode::from_web_sys(peek(|client| pick(client).clone().into())))
}

pub(crate) fn of_match() -> View {
    let loading =
        live(|client| client.current().filter(|_| !client.has_picture()).map(|current| current.hash), loading);
    let pause = |client: &Client| {
        let pause = Pause::of(client.current().filter(|it| it.outcome.is_none())?, client.time())?;
        Some((Message::pause(pause, client.time(), ""), pause == Pause::ByPlayer))
    };
    let pause = live(pause, |(words, is_own)| {
        block("veil", message(words, is_own.then(|| match_controls::button(MatchControl::Resume, "primary"))))
    });
    let is_void = |client: &Client| client.current().is_some_and(|it| matches!(it.outcome, Some(Outcome::Void(_))));
    let pause = (pause, shown_if(is_void, || block("veil", ())));
    block("screen", (slot(|client| &client.match_slot), loading, pause))
}

fn loading(hash: ModuleHash) -> View {
    let progress = move |client: &Client| Some(client.modules.progress(hash));
    block("veil opaque loads", live(progress, |loading| message(Message::loading(&loading), retry(&loading))))
}

pub(crate) fn retry(loading: &Loading<()>) -> Option<View> {
    matches!(loading, Loading::Failed(_))
        .then(|| Button::new(say!("button-try-again")).does(|client| client.modules.forget_failures()))
}
