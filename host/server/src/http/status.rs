//! The health check and the metrics.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use super::Refusal;
use super::guard::IsAdmin;
use super::requester::Requester;
use crate::committer::Committer;
use crate::health::Health;
use crate::metrics::Metrics;
use crate::rooms::Directory;

pub(crate) struct Status {
    pub(crate) health: Health,
    pub(crate) committer: Arc<Committer>,
    pub(crate) directory: Arc<Directory>,
    pub(crate) metrics: Arc<Metrics>,
}

pub(super) async fn health(State(status): State<Arc<Status>>) -> Result<&'static str, Refusal> {
    if status.health.is_good() {
        return Ok("ok\n");
    }
    // The cause names files, and is in the log.
    let state = if status.committer.is_failing() { "is failing" } else { "has stalled" };
    Err((StatusCode::SERVICE_UNAVAILABLE, format!("the store {state}, and all matches are paused\n")))
}

pub(super) async fn metrics(
    State(status): State<Arc<Status>>,
    Extension(Requester(address)): Extension<Requester>,
    Extension(IsAdmin(is_admin)): Extension<IsAdmin>,
) -> Result<impl IntoResponse, Refusal> {
    if address.is_some() && !is_admin {
        let text = "the metrics are for the host's own machine, and for whoever sends the admin token\n";
        return Err((StatusCode::FORBIDDEN, text.into()));
    }
    let Status { health, directory, metrics, .. } = &*status;
    let (open, awake) = directory.counts();
    metrics.rooms.set(open as i64);
    metrics.awake_rooms.set(awake as i64);
    metrics.store_healthy.set(health.is_good().into());
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], metrics.encode()))
}
