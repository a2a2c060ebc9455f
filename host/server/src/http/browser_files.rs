//! The files that the browser client needs of a module. Each is made when it is first asked for.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, State};
use axum::http::{HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use parlor_model::{BrowserFile, ModuleHash};
use parlor_sandbox::BrowserError;
use tokio::sync::Mutex;

use super::downloads::{Name, Spool};
use super::files::{self, missing};
use super::requester::Requester;
use super::{Files, Refusal, failed};
use crate::modules::InstallError;
use crate::tasks::offload;

/// Why files could not be made, so that asking again costs nothing. Only stored modules get in here.
type Failures = BTreeMap<ModuleHash, BrowserError>;

/// Whoever makes a file holds the lock of its kind. So there is one transpiler at most, and no cover waits for it.
#[derive(Default)]
pub(crate) struct BrowserFiles {
    screens: Arc<Mutex<Failures>>,
    covers: Arc<Mutex<Failures>>,
}

/// Answers for all of `/modules/`.
pub(super) async fn or_module(
    state: State<Arc<Files>>,
    requester: Extension<Requester>,
    name: Path<String>,
) -> Response {
    match BrowserFile::parse(&name) {
        Some((kind, hash)) => send(&state, requester.0, kind, hash).await.into_response(),
        None => files::module(state, requester, name).await.into_response(),
    }
}

async fn send(
    files: &Arc<Files>,
    requester: Requester,
    kind: BrowserFile,
    hash: ModuleHash,
) -> Result<Response, Refusal> {
    let download = files.downloads.begin(requester)?;
    let kept = move |files: &Files| files.modules.sandbox.made_for_browser(kind, hash);
    let (spool, length) = match spool(files, kind, hash, move |files| Ok(kept(files))).await? {
        Some(found) => found,
        None => {
            let BrowserFiles { screens, covers } = &files.for_browsers;
            let mut failures = if kind == BrowserFile::Screen { screens } else { covers }.clone().lock_owned().await;
            let mut get = move |files: &Files| kept(files).map_or_else(|| make(files, kind, hash, &mut failures), Ok);
            spool(files, kind, hash, move |files| get(files).map(Some)).await?.ok_or_else(missing)?
        }
    };
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream"),
        (header::CONTENT_ENCODING, "gzip"),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
    ];
    let length = [(HeaderName::from_static(BrowserFile::LENGTH_HEADER), length)];
    Ok((headers, length, download.of_spool(spool)).into_response())
}

/// Returns the file's plain length too.
async fn spool(
    files: &Arc<Files>,
    kind: BrowserFile,
    hash: ModuleHash,
    get: impl FnOnce(&Files) -> Result<Option<Vec<u8>>, Refusal> + Send + 'static,
) -> Result<Option<(Arc<Spool>, u32)>, Refusal> {
    let permit = files.downloads.permit_to_make().await?;
    let spooling = offload(files, move |files| {
        let _permit = permit;
        let Some(gzipped) = get(files)? else { return Ok(None) };
        // A gzipped file ends with it.
        let length = gzipped.last_chunk().copied().map_or(0, u32::from_le_bytes);
        Ok(Some((files.downloads.spool(Name::Browser(kind, hash), || Ok(gzipped))?, length)))
    });
    spooling.await
}

fn make(files: &Files, kind: BrowserFile, hash: ModuleHash, failures: &mut Failures) -> Result<Vec<u8>, Refusal> {
    let unfit = |error: &BrowserError| (StatusCode::UNPROCESSABLE_ENTITY, format!("{error}\n"));
    if let Some(error) = failures.get(&hash) {
        return Err(unfit(error));
    }
    let explain = |error| if matches!(error, InstallError::Refused(_)) { missing() } else { failed(error) };
    let file = files.modules.file(hash).map_err(explain)?;
    let module = files.modules.get(hash).map_err(explain)?;
    let made = files.modules.sandbox.make_for_browser(kind, &module, &file);
    made.map_err(|error| if error.may_pass() { failed(error) } else { unfit(failures.entry(hash).or_insert(error)) })
}
