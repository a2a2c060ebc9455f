//! The replays of finished matches, for those who may see them: as the plain file, or as one viewer's timeline.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse};
use flate2::Compression;
use flate2::write::GzEncoder;
use parlor_model::{MatchId, PlayerId, Rules, Seat, limits};
use parlor_room::replay::{
    Allowance, Modules, NoReplay, ReplayError, ViewerChoice, replay_of, timeline_of, was_present,
};
use parlor_store::{Store, StoredMatch};
use serde::Deserialize;
use subtle::ConstantTimeEq;

use super::downloads::Name;
use super::files::Files;
use super::requester::Requester;
use super::{Refusal, accepts, bearer, failed, not_found};
use crate::secrets::{self, hash_token};
use crate::tasks::offload;

/// It comes with a private match's replay. Whoever is given it can fetch the replay too.
pub(super) const KEY_HEADER: &str = "parlor-replay-key";

#[derive(Deserialize)]
pub(super) struct Wishes {
    key: Option<String>,
    viewer: Option<String>,
}

pub(super) async fn replay(
    State(files): State<Arc<Files>>,
    Extension(requester): Extension<Requester>,
    Path(file): Path<String>,
    Query(Wishes { key, viewer }): Query<Wishes>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Refusal> {
    let missing = || not_found("there is no such finished match; a match has no replay until it is over");
    let id: MatchId = file.strip_suffix(".json").and_then(|id| id.parse().ok()).ok_or_else(missing)?;
    let choice = viewer.map(|viewer| viewer.parse::<ViewerChoice>()).transpose();
    let choice = choice.map_err(|error| (StatusCode::BAD_REQUEST, format!("{error}\n")))?;
    let is_gzipped = choice.is_some() && accepts(&headers, "gzip");
    let token = bearer(&headers).map(hash_token);
    let download = files.downloads.begin(requester)?;
    let permits = match choice {
        Some(_) => files.downloads.timelines.turn(requester).await?,
        None => vec![files.downloads.permit_to_make().await?],
    };
    let making = offload(&files, move |files| {
        let _permits = permits;
        let player = token.map(|token| files.storage.player(&token)).transpose().map_err(failed)?.flatten();
        let player = player.map(|player| player.id);
        files.bans.check(player, None).map_err(|ban| (StatusCode::FORBIDDEN, format!("{}\n", ban.text)))?;
        let mut stored = files.storage.finished_match(id).map_err(failed)?.ok_or_else(missing)?;
        let key = stored.record.private.then(|| admit(&*files.storage, &stored, player, key)).transpose()?;
        let own_seats = player.map(|player| seats_of(&stored, player));
        let own = own_seats.as_ref().and_then(|seats| seats.last().copied());
        let modules =
            |hash| files.modules.get(hash).map(|module| module as Arc<dyn Rules>).map_err(|error| error.to_string());
        let spool = if let Some(choice) = choice {
            let viewer = choose_viewer(&stored, choice, own)?;
            stored.record.own_seats.clone_from(&own_seats);
            let name = Name::Timeline { id, viewer, own_seats, is_gzipped };
            let make = || timeline(&stored, viewer, &modules, is_gzipped);
            files.downloads.spool(name, || files.downloads.timelines.make((id, viewer), make))?
        } else {
            let seat = own.filter(|_| !stored.record.reveals);
            let make = || Ok(replay_of(&stored, seat, &modules).map_err(failed)?.to_json());
            files.downloads.spool(Name::Replay(id, seat), make)?
        };
        Ok::<_, Refusal>((spool, key))
    });
    let (spool, key) = making.await?;
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CACHE_CONTROL, "private"),
        (header::VARY, "accept-encoding, authorization"),
    ];
    let encoding = AppendHeaders(is_gzipped.then_some((header::CONTENT_ENCODING, "gzip")));
    Ok((headers, encoding, AppendHeaders(key.map(|key| (KEY_HEADER, key))), download.of_spool(spool)))
}

/// Returns the key of a private match, to someone who was there or has the key already.
fn admit(
    store: &dyn Store,
    stored: &StoredMatch,
    player: Option<PlayerId>,
    given_key: Option<String>,
) -> Result<String, Refusal> {
    let key = secrets::replay_key(store, stored.record.id).map_err(failed)?;
    let has_key = given_key.is_some_and(|given| given.as_bytes().ct_eq(key.as_bytes()).into());
    if has_key || player.map_or(Ok(false), |player| was_present(stored, player)).map_err(failed)? {
        return Ok(key);
    }
    Err((StatusCode::FORBIDDEN, "that match is private; ask someone who was there to share its replay\n".into()))
}

fn seats_of(stored: &StoredMatch, player: PlayerId) -> Vec<Seat> {
    Seat::all(stored.players.len()).filter(|seat| stored.players[seat.index()] == Some(player)).collect()
}

/// Nobody gets a view that the plain file would not give them.
fn choose_viewer(stored: &StoredMatch, choice: ViewerChoice, own: Option<Seat>) -> Result<Option<Seat>, Refusal> {
    match choice {
        ViewerChoice::Own => Ok(own),
        ViewerChoice::Spectator => Ok(None),
        ViewerChoice::Seat(seat) if seat.index() >= stored.players.len() => {
            Err(not_found(format!("that match has no seat {}; they count from 0", seat.0)))
        }
        ViewerChoice::Seat(seat) if stored.record.reveals || Some(seat) == own => Ok(Some(seat)),
        ViewerChoice::Seat(_) => {
            let text = "this game keeps its secrets, so a replay shows only your own seat or what spectators saw\n";
            Err((StatusCode::FORBIDDEN, text.into()))
        }
    }
}

/// It blocks.
fn timeline(stored: &StoredMatch, viewer: Option<Seat>, modules: Modules, gzip: bool) -> Result<Vec<u8>, Refusal> {
    let deadline = Instant::now() + Duration::from_millis(limits::TIMELINE_MILLIS);
    let allowance = Allowance { bytes: limits::TIMELINE_BYTES, is_out_of_time: &|| Instant::now() > deadline };
    let replay = timeline_of(stored, viewer, modules, allowance).map_err(|error| match error {
        NoReplay::Rerun(limit @ (ReplayError::TooLarge(_) | ReplayError::TooSlow)) => {
            (StatusCode::UNPROCESSABLE_ENTITY, format!("{limit}. Open its link in the desktop client\n"))
        }
        error => failed(error),
    })?;
    let json = replay.to_json();
    drop(replay);
    if !gzip {
        return Ok(json);
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&json).and_then(|()| encoder.finish()).map_err(failed)
}
