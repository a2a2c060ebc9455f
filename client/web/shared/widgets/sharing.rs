//! A link or a code to pass on: to copy, to share, or to scan.

use std::fmt::Write;

use js_sys::{Function, Object, Promise, Reflect};
use parlor_client_core::QrCode;
use parlor_words::say;
use sycamore::prelude::create_node_ref;
use sycamore::web::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{HtmlDocument, HtmlInputElement};

use super::*;

/// A link or a code in a field, with the buttons that pass it on.
pub(crate) fn sharing(name: &'static str, url: String, more: impl Into<View>) -> View {
    let is_link = url.contains("://");
    let (action, done) = if is_link {
        (say!("share-copy-link"), say!("share-link-copied"))
    } else {
        (say!("share-copy-code"), say!("share-code-copied"))
    };
    let field = create_node_ref();
    let select = move || field.get().unchecked_into::<HtmlInputElement>().select();
    let input = text_box(url.clone()).attr("aria-label", name).bool_attr("readonly", true).r#ref(field);
    let copy = Button::new(say!("button-copy")).icon(Icon::Copy).named(action).does(move |client| {
        // The clipboard's own interface is missing on plain HTTP.
        select();
        match document().unchecked_into::<HtmlDocument>().exec_command("copy") {
            Ok(true) => client.notices.tell(done),
            _ => client.notices.warn(say!("share-copy-refused")),
        }
    });
    let share = share_function().filter(|_| is_link).map(|share| {
        Button::new(say!("button-share")).icon(Icon::Share).class("primary").does(move |_| _ = offer(&share, &url))
    });
    block("sharing", (input.on(events::focus, move |_| select()), block("actions", (share, copy, more.into()))))
}

/// Only phones and a few others have one, and only over HTTPS.
fn share_function() -> Option<Function> {
    Reflect::get(&window().navigator(), &"share".into()).ok()?.dyn_into().ok()
}

fn offer(share: &Function, url: &str) -> Option<()> {
    let data = Object::new();
    Reflect::set(&data, &"url".into(), &url.into()).ok()?;
    let answer = JsFuture::from(share.call1(&window().navigator(), &data).ok()?.unchecked_into::<Promise>());
    // It fails when the player thinks better of it.
    spawn_local(async { _ = answer.await });
    Some(())
}

pub(crate) fn qr_code(url: &str) -> Option<View> {
    let code = QrCode::of(url)?;
    let mut squares = String::new();
    for y in 0..code.size() {
        for x in (0..code.size()).filter(|&x| code.is_dark(x, y)) {
            _ = write!(squares, "M{} {}h1v1h-1z", x + QrCode::MARGIN, y + QrCode::MARGIN);
        }
    }
    let side = code.size() + 2 * QrCode::MARGIN;
    let picture = tags::svg().attr("class", "qr").attr("viewBox", format!("0 0 {side} {side}")).attr("role", "img");
    Some(picture.attr("aria-label", say!("qr-code-of-link")).children(tags::path().attr("d", squares)).into())
}
