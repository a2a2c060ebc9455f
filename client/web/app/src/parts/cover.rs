//! The picture on a game's card.

use parlor_model::ModuleHash;
use sycamore::prelude::{create_node_ref, on_mount};
use wasm_bindgen::JsCast;

use crate::client::peek;
use crate::widgets::*;

pub(crate) fn cover(hash: ModuleHash) -> View {
    let frame = create_node_ref();
    on_mount(move || {
        if let Some(origin) = peek(|client| Some(client.host()?.origin())) {
            parlor_web_view::show_cover(frame.get().unchecked_ref(), &origin, hash);
        }
    });
    tags::div().class("cover").attr("aria-hidden", "true").bool_attr("inert", true).r#ref(frame).into()
}
