//! The replay of a finished match, for those who may see it.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse};
use parlor_model::{MatchId, PlayerId, Rules, Seat};
use parlor_room::replay::{Replay, was_present};
use parlor_store::StoredMatch;
use serde::Deserialize;
use subtle::ConstantTimeEq;

use super::downloads::Name;
use super::sender::Sender;
use super::{Host, Refusal, bearer, failed, not_found};
use crate::secrets::{self, hash_token};
use crate::shared::Shared;

/// It comes with a private match's replay. Whoever is given it can fetch the replay too.
const KEY_HEADER: &str = "parlor-replay-key";

#[derive(Deserialize)]
pub(super) struct Sharing {
    key: Option<String>,
}

pub(super) async fn replay(
    State(shared): Host,
    Extension(sender): Extension<Sender>,
    Path(file): Path<String>,
    Query(sharing): Query<Sharing>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Refusal> {
    let missing = || not_found("there is no such finished match; a match has no replay until it is over");
    let id: MatchId = file.strip_suffix(".json").and_then(|id| id.parse().ok()).ok_or_else(missing)?;
    let token = bearer(&headers).map(hash_token);
    let download = shared.downloads.begin(sender)?;
    let turn = shared.downloads.turn().await?;
    let making = shared.offload(move |shared| {
        let _turn = turn;
        let player = token.map(|token| shared.store.player(&token)).transpose().map_err(failed)?.flatten();
        let player = player.map(|player| player.id);
        shared.bans.check(player, None).map_err(|ban| (StatusCode::FORBIDDEN, format!("{}\n", ban.text)))?;
        let stored = shared.store.finished_match(id).map_err(failed)?.ok_or_else(missing)?;
        let key = stored.record.private.then(|| admit(shared, &stored, player, &sharing)).transpose()?;
        let seat = stored.players.iter().rposition(|seated| player.is_some() && *seated == player);
        let seat = seat.filter(|_| !stored.record.reveals).map(|seat| Seat(seat as u8));
        let modules =
            |hash| shared.modules.get(hash).map(|module| module as Arc<dyn Rules>).map_err(|error| error.to_string());
        let make = || Ok(Replay::of(&stored, seat, &modules).map_err(failed)?.to_json());
        Ok::<_, Refusal>((shared.downloads.spool(Name::Replay(id, seat), make)?, key))
    });
    let (spool, key) = making.await?;
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "private")];
    Ok((headers, AppendHeaders(key.map(|key| (KEY_HEADER, key))), download.of_spool(spool)))
}

/// Returns the key of a private match, to someone who was there or has the key already.
fn admit(
    shared: &Shared,
    stored: &StoredMatch,
    player: Option<PlayerId>,
    sharing: &Sharing,
) -> Result<String, Refusal> {
    let key = secrets::replay_key(&*shared.store, stored.record.id).map_err(failed)?;
    let has_key = sharing.key.as_ref().is_some_and(|given| given.as_bytes().ct_eq(key.as_bytes()).into());
    if has_key || player.map_or(Ok(false), |player| was_present(stored, player)).map_err(failed)? {
        return Ok(key);
    }
    Err((StatusCode::FORBIDDEN, "that match is private; ask someone who was there to share its replay\n".into()))
}
