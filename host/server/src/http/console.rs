//! The admin's console. Its page is the same for everyone: all that it shows comes from the admin API.

use axum::Router;
use axum::http::{HeaderName, header};
use axum::response::Redirect;
use axum::routing::get;

use super::not_found;

/// It can reach only its own host, and cannot make markup of a string.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; \
    font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

pub(super) const PAGE: &str = "console.html";

pub(super) fn router(html: Option<String>) -> Router {
    let headers = [
        (header::CONTENT_TYPE, "text/html; charset=utf-8"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        // The players' pages have its origin, and must get no hold of its window.
        (HeaderName::from_static("cross-origin-opener-policy"), "same-origin"),
        // A page that the browser has kept alive would still have the token after a sign-out.
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let page = html.map(|html| (headers, html)).ok_or_else(|| not_found("this host has no console"));
    // Its files and the way there are relative, so a proxy may put the host under any path.
    Router::new().route("/console", get(page)).route("/console/", get(Redirect::permanent("../console")))
}
