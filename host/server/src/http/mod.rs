//! The host's HTTP routes. Each is given only the parts that it answers from.

mod admin;
mod browser_files;
mod console;
mod cross_origin;
mod downloads;
mod files;
mod guard;
mod invitation;
mod listener;
mod members;
mod page;
mod replays;
mod requester;
mod status;
mod timelines;
mod upgrade;

use std::sync::Arc;

use axum::http::{HeaderMap, StatusCode, header};
use axum::routing::get;
use axum::{Router, middleware};
use parlor_model::BrowserFile;

pub(crate) use self::admin::{Admin, Backups, RoomAdmin};
pub(crate) use self::browser_files::BrowserFiles;
pub(crate) use self::downloads::Downloads;
pub(crate) use self::files::Files;
pub(crate) use self::guard::Guard;
pub(crate) use self::invitation::InvitationLines;
pub(crate) use self::listener::LimitedListener;
use self::listener::SocketPeer;
pub(crate) use self::page::Page;
pub(crate) use self::status::Status;
use crate::connection::Connections;

type Refusal = (StatusCode, String);

pub(crate) struct Routes {
    pub(crate) guard: Guard,
    pub(crate) page: Page,
    pub(crate) host_id: String,
    pub(crate) connections: Connections,
    pub(crate) status: Status,
    pub(crate) files: Files,
    pub(crate) admin: Admin,
}

impl Routes {
    pub(crate) fn router(self) -> Router {
        let status = Arc::new(self.status);
        let files = Arc::new(self.files);
        let for_any_page = |header| middleware::from_fn_with_state(header, cross_origin::allow);
        let for_members = middleware::from_fn_with_state((self.host_id.clone(), files.clone()), members::require);
        let modules =
            get(browser_files::or_module).layer(for_members.clone()).layer(for_any_page(BrowserFile::LENGTH_HEADER));
        let replays = get(replays::replay).layer(for_members).layer(for_any_page(replays::KEY_HEADER));
        (self.page.router())
            .route("/ws", get(upgrade::socket).with_state((self.host_id, Arc::new(self.connections))))
            .route("/healthz", get(status::health).with_state(status.clone()))
            .route("/metrics", get(status::metrics).with_state(status))
            .route("/modules/{file}", modules.with_state(files.clone()))
            .route("/replays/{file}", replays.with_state(files))
            .nest("/admin", self.admin.router())
            .layer(middleware::from_fn_with_state(Arc::new(self.guard), guard::check))
    }
}

pub(crate) async fn serve(
    router: Router,
    listener: LimitedListener,
    stopped: impl Future<Output = ()> + Send + 'static,
) {
    let service = router.into_make_service_with_connect_info::<SocketPeer>();
    if let Err(error) = axum::serve(listener, service).with_graceful_shutdown(stopped).await {
        tracing::error!(%error, "the host has stopped listening");
    }
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

fn accepts(headers: &HeaderMap, encoding: &str) -> bool {
    let lists = headers.get_all(header::ACCEPT_ENCODING).into_iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, "q=1"));
        name.trim().eq_ignore_ascii_case(encoding) && weight.contains(|digit| matches!(digit, '1'..='9'))
    })
}

fn not_found(text: impl std::fmt::Display) -> Refusal {
    (StatusCode::NOT_FOUND, format!("{text}\n"))
}

fn failed(error: impl std::fmt::Display) -> Refusal {
    tracing::warn!(error = parlor_model::printable(&error.to_string()), "cannot answer a request");
    (StatusCode::SERVICE_UNAVAILABLE, "the host cannot read that right now; its log says why\n".into())
}
