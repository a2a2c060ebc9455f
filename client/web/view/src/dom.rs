//! The page's elements, timers and events, in short words.
//!
//! The calls here throw only for a name that is not valid, and all names are ours, so their results are dropped.

use emath::{Rect, Vec2, pos2, vec2};
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Event, EventTarget, HtmlDocument, HtmlElement, HtmlInputElement, Window};

pub(crate) fn window() -> Window {
    web_sys::window().expect_throw("a page has a window")
}

pub(crate) fn document() -> Document {
    window().document().expect_throw("a page has a document")
}

pub(crate) fn create(tag: &str, class: &str) -> HtmlElement {
    let element = document().create_element(tag).expect_throw("the tag is valid");
    if !class.is_empty() {
        element.set_class_name(class);
    }
    element.unchecked_into()
}

/// Makes an element as the last child of `parent`.
pub(crate) fn append(parent: &Element, tag: &str, class: &str) -> HtmlElement {
    let element = create(tag, class);
    parent.append_child(&element).ok();
    element
}

pub(crate) fn set(element: &Element, attribute: &str, value: &str) {
    element.set_attribute(attribute, value).ok();
}

pub(crate) fn set_or_remove(element: &Element, attribute: &str, value: Option<&str>) {
    match value {
        Some(value) => set(element, attribute, value),
        None => drop(element.remove_attribute(attribute)),
    }
}

pub(crate) fn set_class(element: &Element, class: &str, has: bool) {
    element.class_list().toggle_with_force(class, has).ok();
}

/// Through the CSSOM, since the page's policy forbids the `style` attribute.
pub(crate) fn set_style(element: &HtmlElement, css: &str) {
    element.style().set_css_text(css);
}

pub(crate) fn is_within(element: &Element, selector: &str) -> bool {
    element.closest(selector).is_ok_and(|found| found.is_some())
}

pub(crate) fn find_all(parent: &Element, selector: &str) -> Vec<HtmlElement> {
    let Ok(list) = parent.query_selector_all(selector) else { return Vec::new() };
    (0..list.length()).filter_map(|index| list.item(index)).map(JsCast::unchecked_into).collect()
}

/// In the window. It makes the browser lay out what has changed.
pub(crate) fn rect(element: &Element) -> Rect {
    let rect = element.get_bounding_client_rect();
    Rect::from_min_size(pos2(rect.x() as f32, rect.y() as f32), vec2(rect.width() as f32, rect.height() as f32))
}

/// As it was laid out, whatever turns or scales it. The browser gives that only in whole points.
pub(crate) fn whole_size(element: &HtmlElement) -> Vec2 {
    vec2(element.offset_width() as f32, element.offset_height() as f32)
}

/// The box as it was laid out, about the middle of where it shows in the window.
pub(crate) fn upright_rect(element: &HtmlElement) -> Rect {
    let (shown, size) = (rect(element), whole_size(element));
    if (shown.size() - size).abs().max_elem() <= 1.0 { shown } else { Rect::from_center_size(shown.center(), size) }
}

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|media| media.matches())
}

/// It goes through a field, because the clipboard's own interface is missing on plain HTTP.
pub(crate) fn copy(text: &str) -> Option<()> {
    let focused = document().active_element()?;
    let field: HtmlInputElement = append(&*document().body()?, "textarea", "view-copy").unchecked_into();
    // This keeps a phone's keyboard closed.
    set(&field, "readonly", "");
    field.set_value(text);
    field.focus().ok();
    field.set_selection_range(0, text.len() as u32).ok();
    document().unchecked_ref::<HtmlDocument>().exec_command("copy").ok();
    field.remove();
    focused.unchecked_ref::<HtmlElement>().focus().ok()
}

/// Hears an event on its way down, and may prevent its default.
pub(crate) fn listen(target: &EventTarget, kind: &'static str, hear: Box<dyn FnMut(&Event)>) -> EventListener {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(target, kind, options, hear)
}

/// Calls back at intervals until it is dropped.
pub(crate) struct Interval {
    handle: i32,
    _callback: Closure<dyn Fn()>,
}

impl Interval {
    pub(crate) fn new(millis: i32, callback: Box<dyn Fn()>) -> Self {
        let callback = Closure::wrap(callback);
        let function = callback.as_ref().unchecked_ref();
        let handle = window().set_interval_with_callback_and_timeout_and_arguments_0(function, millis);
        Self { handle: handle.unwrap_or_default(), _callback: callback }
    }
}

impl Drop for Interval {
    fn drop(&mut self) {
        window().clear_interval_with_handle(self.handle);
    }
}

/// The element that an event happened on.
pub(crate) fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}
