//! The keyboard's place in a page whose parts are made anew.

use sycamore::web::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// If `update` takes the focused control away, the focus goes to one of the same name, or else to the page's content.
pub(super) fn keep(update: impl FnOnce()) {
    let before = document().active_element();
    update();
    let is_lost = document().active_element().is_none_or(|now| now.tag_name() == "BODY");
    let Some(before) = before.filter(|before| is_lost && !before.is_connected()) else { return };
    let Ok(controls) = document().query_selector_all("button, a") else { return };
    let mut controls = (0..controls.length()).filter_map(|index| controls.get(index)?.dyn_into::<Element>().ok());
    let successor = controls.find(|control| name(control) == name(&before));
    let successor = successor.or_else(|| document().query_selector("main").ok().flatten());
    _ = successor.map(|element| element.unchecked_into::<HtmlElement>().focus());
}

fn name(element: &Element) -> Option<String> {
    element.get_attribute("aria-label").or_else(|| element.text_content())
}
