//! The admin's routes for the versions of games.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use futures_util::StreamExt;
use parlor_model::limits;

use super::{Answer, NoBody, failed, refused};
use crate::admin::{Change, InstallOptions, Removed, RollbackOptions, VersionInfo};
use crate::modules::InstallError;
use crate::rollout::Rollout;

fn answer<T>(result: Result<T, InstallError>) -> Answer<T> {
    result
        .map(Json)
        .map_err(|error| if matches!(error, InstallError::Store(_)) { failed(error) } else { refused(error) })
}

pub(super) async fn list(State(rollout): State<Arc<Rollout>>) -> Answer<Vec<VersionInfo>> {
    answer(rollout.list().await)
}

pub(super) async fn install(
    State(rollout): State<Arc<Rollout>>,
    Query(options): Query<InstallOptions>,
    body: Body,
) -> Answer<Change> {
    // All of it is read, or the sender would see a broken pipe and not the reason.
    let mut chunks = body.into_data_stream();
    let mut file = Vec::new();
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|error| refused(format!("the upload broke off: {error}")))?;
        if file.len() <= limits::MODULE_BYTES {
            file.extend_from_slice(&chunk);
        }
    }
    answer(rollout.install(file, options, None).await)
}

pub(super) async fn roll_back(
    State(rollout): State<Arc<Rollout>>,
    Path(game): Path<String>,
    Query(options): Query<RollbackOptions>,
    _: NoBody,
) -> Answer<Change> {
    answer(rollout.roll_back(game, options).await)
}

pub(super) async fn remove(
    State(rollout): State<Arc<Rollout>>,
    Path(game): Path<String>,
    _: NoBody,
) -> Answer<Removed> {
    answer(rollout.remove(game).await.map(|live_matches| Removed { live_matches }))
}
