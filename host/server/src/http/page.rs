//! The browser client: one page for all its addresses, and the files that the page loads.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use axum::Router;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bytes::Bytes;
use sha2::{Digest, Sha256};

use super::{InvitationLines, Refusal, accepts, console, not_found};
use crate::web_client::WebClient;

/// The client reads its address itself, and says what is wrong with a code or an id.
const ADDRESSES: [&str; 8] =
    ["/", "/matches", "/history", "/leaderboard", "/settings", "/room/{code}", "/room/{code}/{*view}", "/replay/{id}"];
const PAGE: &str = "index.html";
/// Modules run in it.
const FRAME: &str = "frame.html";
/// It is served from the root, since a subscription belongs to its path, which must outlast an upgrade.
const WORKER: &str = "push-worker.js";

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self' blob: data:; font-src 'self'; frame-src 'self'; worker-src 'self'; manifest-src 'self'; \
    base-uri 'self'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'";
/// A page follows its room to any host of a deployment, also to one that starts after the page was served.
const OTHER_HOSTS: &str = " ws: wss: http: https:";

pub(crate) struct Page {
    client: WebClient,
    version: String,
    invitations: InvitationLines,
    /// All but its root and its invitation is filled in.
    html: Option<String>,
    worker: Option<String>,
    console: Option<String>,
    policy: String,
    frame_policy: String,
    /// For those who take no compression. There is one copy, however many they are.
    unpacked: BTreeMap<&'static str, OnceLock<Bytes>>,
}

impl Page {
    pub(crate) fn new(client: WebClient, host_id: &str, has_other_hosts: bool, invitations: InvitationLines) -> Self {
        let version = client.version();
        let fill = |html: String| html.replace("{{files}}", &format!("app/{version}/")).replace("{{host}}", host_id);
        Self {
            html: client.text(PAGE).map(fill),
            worker: client.text(WORKER).map(fill),
            console: client.text(console::PAGE).map(fill),
            policy: format!("{PAGE_POLICY}{}", if has_other_hosts { OTHER_HOSTS } else { "" }),
            frame_policy: frame_policy(&client.text(FRAME).unwrap_or_default()),
            unpacked: client.0.iter().map(|&(name, ..)| (name, OnceLock::new())).collect(),
            client,
            invitations,
            version,
        }
    }

    pub(super) fn router(mut self) -> Router {
        let console = console::router(self.console.take());
        let files = Router::new().route("/app/{version}/{name}", get(file)).route(&format!("/{WORKER}"), get(worker));
        let routes = ADDRESSES.into_iter().fold(files, |routes, address| routes.route(address, get(page)));
        routes.route("/room/{code}/", get(page)).with_state(Arc::new(self)).merge(console)
    }
}

/// The frame has no origin and no network, and runs only its own script and the workers that this makes.
fn frame_policy(html: &str) -> String {
    let script = html.split_once("<script>").and_then(|(_, rest)| rest.split_once("</script>")).unwrap_or_default().0;
    let hash = BASE64_STANDARD.encode(Sha256::digest(script));
    format!(
        "sandbox allow-scripts; default-src 'none'; script-src 'sha256-{hash}' 'wasm-unsafe-eval'; worker-src blob:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    )
}

async fn page(State(page): State<Arc<Page>>, uri: Uri, request: HeaderMap) -> Response {
    let Some(html) = &page.html else {
        return "This is a Parlor host. Enter its address in the Parlor app.\n".into_response();
    };
    // The root is relative, so a proxy may put the host under any path.
    let root = format!("./{}", "../".repeat(uri.path().matches('/').count() - 1));
    let headers = [
        (header::CONTENT_TYPE, content_type(PAGE)),
        (header::CONTENT_SECURITY_POLICY, &page.policy),
        (header::CACHE_CONTROL, "no-cache"),
        // A room's code and a replay's key are secrets.
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let invitation = page.invitations.at(uri.path(), &request).await.unwrap_or_default();
    // It goes between an attribute's quotes, and last, since a nick may look like a placeholder.
    let invitation = invitation.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
    (headers, html.replace("{{root}}", &root).replace("{{invitation}}", &invitation)).into_response()
}

async fn worker(State(page): State<Arc<Page>>) -> Result<Response, Refusal> {
    let script = page.worker.clone().ok_or_else(|| not_found("this host has no browser client"))?;
    let headers = [
        (header::CONTENT_TYPE, content_type(WORKER)),
        (header::CONTENT_SECURITY_POLICY, &page.policy),
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((headers, script).into_response())
}

async fn file(
    State(page): State<Arc<Page>>,
    Path((version, name)): Path<(String, String)>,
    request: HeaderMap,
) -> Result<Response, Refusal> {
    let compressed = page
        .client
        .compressed(&name)
        .filter(|_| version == page.version && ![PAGE, console::PAGE].contains(&name.as_str()));
    let compressed = compressed.ok_or_else(|| not_found("this host has no such file; load its page again"))?;
    let headers = [
        (header::CONTENT_TYPE, content_type(&name)),
        (header::CONTENT_SECURITY_POLICY, if name == FRAME { &page.frame_policy } else { &page.policy }),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    if let Some((encoding, file)) = compressed.into_iter().find(|(encoding, _)| accepts(&request, encoding)) {
        return Ok((headers, [(header::CONTENT_ENCODING, encoding)], file).into_response());
    }
    let unpacked = page.unpacked[name.as_str()].get_or_init(|| page.client.file(&name).unwrap_or_default().into());
    Ok((headers, unpacked.clone()).into_response())
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        Some("webmanifest") => "application/manifest+json",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    }
}
