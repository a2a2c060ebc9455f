//! Notices what makes a picture stale though its view is the same: its room, the theme, the font, a lost canvas.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use parlor_client_core::views::Colors;
use parlor_web_sandbox::Wake;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{EventTarget, HtmlElement, MutationObserver, MutationObserverInit, ResizeObserver};

use crate::dom;
use crate::look::FONTS;

pub(crate) struct Watcher {
    is_stale: Rc<Cell<bool>>,
    sizes: ResizeObserver,
    themes: MutationObserver,
    _callback: Closure<dyn Fn()>,
    _listeners: [EventListener; 2],
}

impl Watcher {
    pub(crate) fn new(room: &HtmlElement, wake: Wake) -> Self {
        let is_stale = Rc::new(Cell::new(true));
        let flag = is_stale.clone();
        let notice: Wake = Rc::new(move || {
            flag.set(true);
            wake();
        });
        let noticing = || -> Box<dyn Fn()> {
            let notice = notice.clone();
            Box::new(move || notice())
        };
        let callback = Closure::wrap(noticing());
        let function = callback.as_ref().unchecked_ref();

        let sizes = ResizeObserver::new(function).expect_throw("the callback is a function");
        sizes.observe(room);
        let themes = MutationObserver::new(function).expect_throw("the callback is a function");
        let options = MutationObserverInit::new();
        options.set_attribute_filter(&js_sys::Array::of1(&"data-theme".into()));
        if let Some(root) = dom::document().document_element() {
            themes.observe_with_options(&root, &options).ok();
        }
        // The first is for a change of pixel density. A phone drops the canvases of a page that it hides.
        let sources: [(&EventTarget, _); 2] = [(&dom::window(), "resize"), (room, "contextrestored")];
        let listeners = sources.map(|(target, kind)| {
            let notice = noticing();
            dom::listen(target, kind, Box::new(move |_| notice()))
        });

        let (fonts, font) = (dom::document().fonts(), format!("16px {FONTS}"));
        if !fonts.check(&font).unwrap_or(true) {
            let notice = Rc::downgrade(&notice);
            spawn_local(async move {
                // Text is shown in another font meanwhile, and for good if this one does not come.
                if let (Ok(_), Some(notice)) = (JsFuture::from(fonts.load(&font)).await, notice.upgrade()) {
                    notice();
                }
            });
        }
        Self { is_stale, sizes, themes, _callback: callback, _listeners: listeners }
    }

    /// Whether anything has happened since the last call.
    pub(crate) fn take(&self) -> bool {
        self.is_stale.take()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.sizes.disconnect();
        self.themes.disconnect();
    }
}

pub(crate) fn players_colors() -> &'static Colors {
    let theme = dom::document().document_element().and_then(|root| root.get_attribute("data-theme"));
    if theme.as_deref() == Some("light") { &Colors::LIGHT } else { &Colors::DARK }
}
