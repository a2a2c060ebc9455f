//! The sheet that a dialog is shown on.

use parlor_words::say;
use sycamore::prelude::{create_node_ref, create_signal, on_mount};
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, PointerEvent};

use super::*;
use crate::client::{Dialog, change};

pub(crate) fn modal(dialog: Dialog, title: View, content: View) -> View {
    let element = create_node_ref();
    let opened = move || element.get().unchecked_into::<HtmlDialogElement>();
    on_mount(move || _ = opened().show_modal());
    let closed = move |_| {
        let dialog = dialog.clone();
        change(move |client| _ = client.dialog.take_if(|open| *open == dialog));
    };
    // Its content covers it, so only the backdrop is its own. A selection that is dragged out of a field ends there too.
    let is_on_backdrop = create_signal(false);
    let pressed = move |event: PointerEvent| is_on_backdrop.set(event.target() == event.current_target());
    let clicked = move |_| {
        if is_on_backdrop.replace(false) {
            opened().close();
        }
    };
    let close = Button::icon_only(Icon::Close, say!("button-close")).does(|client| client.dialog = None);
    let top = block(
        "top",
        (tags::h2().id("dialog-title").attr("tabindex", "-1").bool_attr("autofocus", true).children(title), close),
    );
    let modal = tags::dialog().attr("aria-labelledby", "dialog-title").r#ref(element).on(events::close, closed);
    modal.on(events::pointerdown, pressed).on(events::click, clicked).children(block("sheet", (top, content))).into()
}
