//! What the browser tells the client: of links, its history, other tabs, sleep and the network.

use gloo_events::{EventListener, EventListenerOptions};
use sycamore::web::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::{Element, Event, EventTarget, HtmlAnchorElement, MouseEvent};
use web_time::Instant;

use super::cell::change;
use super::{Client, page};

pub(super) fn listen() {
    on(&window(), "popstate", |client| client.arrive(page::route()));
    on(&window(), "storage", |client| client.profile.load(&mut client.notices));
    on(&window(), "online", Client::check_connection);
    // A page that comes back from the browser's cache has heard nothing meanwhile.
    on(&window(), "pageshow", |client| {
        client.profile.load(&mut client.notices);
        client.check_connection();
    });
    on(&window(), "focus", |_| ());
    on(&document(), "visibilitychange", |client| match document().hidden() {
        true => client.pause_if_alone(),
        false => client.check_connection(),
    });
    for media in [page::DARK, page::ROOMY].into_iter().filter_map(|query| window().match_media(query).ok()?) {
        on(&media, "change", |_| ());
    }
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&document(), "click", options, |event| _ = follow_link(event)).forget();
}

/// `start.js` tells what a key types.
#[wasm_bindgen(js_name = noteKey)]
#[expect(unreachable_pub, reason = "it is for JavaScript")]
pub fn note_key(code: String, typed: String, is_plain: bool) {
    if parlor_client_core::note_key(&code, typed, is_plain) {
        // The same type as in `on`, which keeps the download small.
        change((|_| ()) as fn(&mut Client));
    }
}

fn on(target: &EventTarget, name: &'static str, handle: fn(&mut Client)) {
    EventListener::new(target, name, move |_| change(handle)).forget();
}

/// A plain click on a link within the client keeps the page, and so the connection.
fn follow_link(event: &Event) -> Option<()> {
    let click = event.dyn_ref::<MouseEvent>().filter(|it| !(it.ctrl_key() || it.meta_key() || it.shift_key()))?;
    let link = click.target()?.dyn_into::<Element>().ok()?.closest("a:not([target], [download])").ok()??;
    let route = page::route_of(&link.unchecked_into::<HtmlAnchorElement>().href())?;
    click.prevent_default();
    change(|client| client.go(route));
    Some(())
}

impl Client {
    fn check_connection(&mut self) {
        self.connection.iter_mut().for_each(|connection| connection.session.check_connection(Instant::now()));
    }
}
