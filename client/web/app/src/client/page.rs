//! What the page and the browser say about where the client runs.

use parlor_client_core::replay::ReplayLink;
use parlor_client_core::{Address, Theme};
use parlor_model::Nick;
pub(crate) use parlor_web_view::media_matches;
use sycamore::web::{document, window};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Request, RequestCache, RequestInit, Response, Url};

use crate::route::Route;

const FRESH_MILLIS: f64 = 60_000.0;

/// The host's root, with a slash at its end.
pub(super) fn root() -> String {
    document().base_uri().ok().flatten().unwrap_or_default()
}

pub(super) fn address() -> Address {
    root().parse().expect("a page's own address is one")
}

pub(super) fn host_id() -> String {
    attribute("data-host")
}

/// The game's title, the days for a move and the players of the room that the page was served for, if that was open.
pub(crate) fn invitation() -> Option<(String, Option<u32>, Vec<Nick>)> {
    let text = attribute("data-invitation");
    let mut lines = text.split('\n');
    Some((lines.next()?.into(), lines.next()?.parse().ok(), lines.filter_map(|nick| nick.parse().ok()).collect()))
}

/// The URL of one of the client's own files.
pub(super) fn file(name: &str) -> String {
    format!("{}{}{name}", root(), attribute("data-files"))
}

fn attribute(name: &str) -> String {
    document().document_element().and_then(|html| html.get_attribute(name)).unwrap_or_default()
}

/// None for an address outside this host.
pub(super) fn route_of(href: &str) -> Option<Route> {
    let url = Url::new(href).ok()?;
    let key = ReplayLink::key_in(href);
    let path = format!("{}{}", url.origin(), url.pathname());
    Some(Route::parse(path.strip_prefix(root().trim_end_matches('/'))?, key))
}

pub(super) fn route() -> Route {
    route_of(&window().location().href().unwrap_or_default()).unwrap_or(Route::Lobby)
}

pub(super) const DARK: &str = "(prefers-color-scheme: dark)";
/// From this width on, pages-frame.css keeps the chat beside the page.
pub(super) const ROOMY: &str = "(min-width: 1040px)";

pub(super) fn set_theme(theme: Theme) {
    let is_dark = theme == Theme::Dark || (theme == Theme::System && media_matches(DARK));
    let name = if is_dark { "dark" } else { "light" };
    if attribute("data-theme") != name {
        _ = document().document_element().map(|html| html.set_attribute("data-theme", name));
    }
}

/// Whether the host has only just served the page, which then cannot be out of date.
pub(super) fn is_fresh() -> bool {
    window().performance().is_some_and(|clock| js_sys::Date::now() - clock.time_origin() < FRESH_MILLIS)
}

/// A host serves only its own version's files, so it has been upgraded if it no longer has this page's.
pub(super) async fn reload_if_outdated() {
    let options = RequestInit::new();
    options.set_method("HEAD");
    options.set_cache(RequestCache::NoStore);
    let Ok(request) = Request::new_with_str_and_init(&file("start.js"), &options) else { return };
    if JsFuture::from(window().fetch_with_request(&request)).await.is_ok_and(|it| Response::from(it).status() == 404) {
        _ = window().location().reload();
    }
}

pub(super) fn random() -> u64 {
    let mut bytes = [0; 8];
    window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes)).expect("randomness");
    u64::from_le_bytes(bytes)
}

/// In seconds since 1970.
pub(crate) fn date() -> u64 {
    (js_sys::Date::now() / 1000.0) as u64
}
