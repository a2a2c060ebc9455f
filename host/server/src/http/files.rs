//! The modules that clients fetch, and what it takes to serve any file.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use parlor_model::ModuleHash;

use super::downloads::{Downloads, Name};
use super::requester::Requester;
use super::{BrowserFiles, Refusal, failed, not_found};
use crate::door::Door;
use crate::modules::{InstallError, Modules};
use crate::people::Bans;
use crate::storage::Storage;
use crate::tasks::offload;

pub(crate) struct Files {
    pub(crate) downloads: Downloads,
    pub(crate) for_browsers: BrowserFiles,
    pub(crate) modules: Arc<Modules>,
    pub(crate) storage: Storage,
    pub(crate) door: Arc<Door>,
    pub(crate) bans: Arc<Bans>,
}

pub(super) async fn module(
    State(files): State<Arc<Files>>,
    Extension(requester): Extension<Requester>,
    Path(file): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    let hash: ModuleHash = file.strip_suffix(".wasm").and_then(|hash| hash.parse().ok()).ok_or_else(missing)?;
    let headers =
        [(header::CONTENT_TYPE, "application/wasm"), (header::CACHE_CONTROL, "public, max-age=31536000, immutable")];
    let download = files.downloads.begin(requester)?;
    if let Some(file) = files.modules.active_file(hash) {
        return Ok((headers, download.of_bytes(file)));
    }
    let permit = files.downloads.permit_to_make().await?;
    let spool = offload(&files, move |files| {
        let _permit = permit;
        let explain = |error| if matches!(error, InstallError::Store(_)) { failed(error) } else { missing() };
        files.downloads.spool(Name::Module(hash), || files.modules.file(hash).map_err(explain))
    });
    Ok((headers, download.of_spool(spool.await?)))
}

pub(super) fn missing() -> Refusal {
    not_found("this host has no such module")
}
