//! The routes that anyone may use.

mod admin;
mod downloads;
mod guard;
mod listener;
mod replays;
mod sender;
mod upgrade;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Extension, Router, middleware};
use parlor_model::ModuleHash;
use tokio::net::TcpListener;

pub(crate) use self::downloads::Downloads;
use self::downloads::Name;
use self::listener::{ImpatientListener, Peer};
use self::sender::Sender;
use crate::InstallError;
use crate::shared::Shared;

type Host = State<Arc<Shared>>;
type Refusal = (StatusCode, String);

pub(crate) async fn serve(shared: Arc<Shared>, listener: TcpListener) {
    let routes = Router::new()
        .route("/", get(async || "This is a Parlor host. Enter its address in the Parlor app.\n"))
        .route("/ws", get(upgrade::socket))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .route("/modules/{file}", get(module))
        .route("/replays/{file}", get(replays::replay))
        .nest("/admin", admin::routes(shared.clone()))
        .layer(middleware::from_fn_with_state(shared.clone(), guard::guard));
    let listener = ImpatientListener::new(listener, &shared.config);
    let stopped = shared.stopped();
    let service = routes.with_state(shared).into_make_service_with_connect_info::<Peer>();
    if let Err(error) = axum::serve(listener, service).with_graceful_shutdown(stopped).await {
        tracing::error!(%error, "the host has stopped listening");
    }
}

async fn health(State(shared): Host) -> Result<&'static str, Refusal> {
    if shared.is_healthy() {
        return Ok("ok\n");
    }
    // The cause names files, and is in the log.
    let state = if shared.committer.trouble().is_some() { "is failing" } else { "has stalled" };
    Err((StatusCode::SERVICE_UNAVAILABLE, format!("the store {state}, and all matches are paused\n")))
}

async fn metrics(
    State(shared): Host,
    Extension(Sender(address)): Extension<Sender>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Refusal> {
    if address.is_some() && !guard::is_admin(&shared, &headers) {
        let text = "the metrics are for the host's own machine, and for whoever sends the admin token\n";
        return Err((StatusCode::FORBIDDEN, text.into()));
    }
    let (open, awake) = shared.rooms.counts();
    shared.metrics.rooms.set(open as i64);
    shared.metrics.awake_rooms.set(awake as i64);
    shared.metrics.store_healthy.set(shared.is_healthy().into());
    Ok((
        [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
        shared.metrics.encode(),
    ))
}

async fn module(
    State(shared): Host,
    Extension(sender): Extension<Sender>,
    Path(file): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    let missing = || not_found("this host has no such module");
    let hash: ModuleHash = file.strip_suffix(".wasm").and_then(|hash| hash.parse().ok()).ok_or_else(missing)?;
    let headers =
        [(header::CONTENT_TYPE, "application/wasm"), (header::CACHE_CONTROL, "public, max-age=31536000, immutable")];
    let download = shared.downloads.begin(sender)?;
    if let Some(file) = shared.modules.active_file(hash) {
        return Ok((headers, download.of_bytes(file)));
    }
    let turn = shared.downloads.turn().await?;
    let spool = shared.offload(move |shared| {
        let _turn = turn;
        let explain = |error| if matches!(error, InstallError::Store(_)) { failed(error) } else { missing() };
        shared.downloads.spool(Name::Module(hash), || shared.modules.file(hash).map_err(explain))
    });
    Ok((headers, download.of_spool(spool.await?)))
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

fn not_found(text: impl std::fmt::Display) -> Refusal {
    (StatusCode::NOT_FOUND, format!("{text}\n"))
}

fn failed(error: impl std::fmt::Display) -> Refusal {
    tracing::warn!(error = parlor_model::printable(&error.to_string()), "cannot answer a request");
    (StatusCode::SERVICE_UNAVAILABLE, "the host cannot read that right now; its log says why\n".into())
}
