//! The files that clients fetch: modules, and the replays of finished matches for those who may see them.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse};
use parlor_model::{MatchId, ModuleHash, PlayerId, Rules, Seat};
use parlor_room::replay::{replay_of, was_present};
use parlor_store::{Store, StoredMatch};
use serde::Deserialize;
use subtle::ConstantTimeEq;

use super::downloads::{Downloads, Name};
use super::requester::Requester;
use super::{BrowserFiles, Refusal, bearer, failed, not_found};
use crate::modules::{InstallError, Modules};
use crate::people::Bans;
use crate::secrets::{self, hash_token};
use crate::storage::Storage;
use crate::tasks::offload;

/// It comes with a private match's replay. Whoever is given it can fetch the replay too.
const KEY_HEADER: &str = "parlor-replay-key";

pub(crate) struct Files {
    pub(crate) downloads: Downloads,
    pub(crate) for_browsers: BrowserFiles,
    pub(crate) modules: Arc<Modules>,
    pub(crate) storage: Storage,
    pub(crate) bans: Arc<Bans>,
}

pub(super) async fn module(
    State(files): State<Arc<Files>>,
    Extension(requester): Extension<Requester>,
    Path(file): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    let missing = || not_found("this host has no such module");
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

#[derive(Deserialize)]
pub(super) struct Sharing {
    key: Option<String>,
}

pub(super) async fn replay(
    State(files): State<Arc<Files>>,
    Extension(requester): Extension<Requester>,
    Path(file): Path<String>,
    Query(sharing): Query<Sharing>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Refusal> {
    let missing = || not_found("there is no such finished match; a match has no replay until it is over");
    let id: MatchId = file.strip_suffix(".json").and_then(|id| id.parse().ok()).ok_or_else(missing)?;
    let token = bearer(&headers).map(hash_token);
    let download = files.downloads.begin(requester)?;
    let permit = files.downloads.permit_to_make().await?;
    let making = offload(&files, move |files| {
        let _permit = permit;
        let player = token.map(|token| files.storage.player(&token)).transpose().map_err(failed)?.flatten();
        let player = player.map(|player| player.id);
        files.bans.check(player, None).map_err(|ban| (StatusCode::FORBIDDEN, format!("{}\n", ban.text)))?;
        let stored = files.storage.finished_match(id).map_err(failed)?.ok_or_else(missing)?;
        let key = stored.record.private.then(|| admit(&*files.storage, &stored, player, &sharing)).transpose()?;
        let seat = stored.players.iter().rposition(|seated| player.is_some() && *seated == player);
        let seat = seat.filter(|_| !stored.record.reveals).map(|seat| Seat(seat as u8));
        let modules =
            |hash| files.modules.get(hash).map(|module| module as Arc<dyn Rules>).map_err(|error| error.to_string());
        let make = || Ok(replay_of(&stored, seat, &modules).map_err(failed)?.to_json());
        Ok::<_, Refusal>((files.downloads.spool(Name::Replay(id, seat), make)?, key))
    });
    let (spool, key) = making.await?;
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "private")];
    Ok((headers, AppendHeaders(key.map(|key| (KEY_HEADER, key))), download.of_spool(spool)))
}

/// Returns the key of a private match, to someone who was there or has the key already.
fn admit(
    store: &dyn Store,
    stored: &StoredMatch,
    player: Option<PlayerId>,
    sharing: &Sharing,
) -> Result<String, Refusal> {
    let key = secrets::replay_key(store, stored.record.id).map_err(failed)?;
    let has_key = sharing.key.as_ref().is_some_and(|given| given.as_bytes().ct_eq(key.as_bytes()).into());
    if has_key || player.map_or(Ok(false), |player| was_present(stored, player)).map_err(failed)? {
        return Ok(key);
    }
    Err((StatusCode::FORBIDDEN, "that match is private; ask someone who was there to share its replay\n".into()))
}
