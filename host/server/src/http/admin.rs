//! The routes under `/admin`. One layer in front of them all asks for the admin's token.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{ConnectInfo, Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use bytes::BytesMut;
use futures_util::{StreamExt, stream};
use parlor_model::{ChatText, Nick, PlayerId, RoomCode, RoomListing, limits};
use parlor_protocol::{Error, ErrorCode, HostMessage};
use subtle::ConstantTimeEq;
use tokio::io::AsyncReadExt;
use tokio::sync::oneshot;

use super::listener::Peer;
use super::{Host, Refusal, bearer, not_found};
use crate::admin::{Announcement, BanInfo, Change, RollbackOptions, Target, VersionInfo};
use crate::bans::Ban;
use crate::modules::{self, InstallError, InstallOptions};
use crate::rooms::{self, Command, no_such_room};
use crate::secrets::hash_token;
use crate::sessions::Session;
use crate::shared::Shared;

type Answer<T> = Result<Json<T>, Refusal>;

pub(super) fn routes(shared: Arc<Shared>) -> Router<Arc<Shared>> {
    Router::new()
        .route("/modules", get(list_modules).post(install))
        .route("/games/{game}/rollback", post(roll_back))
        .route("/games/{game}", delete(remove))
        .route("/rooms", get(list_rooms))
        .route("/rooms/{code}", delete(close_room))
        .route("/kick", post(kick))
        .route("/bans", get(list_bans).post(ban))
        .route("/unban", post(unban))
        .route("/announce", post(announce))
        .route("/backup", get(back_up))
        .layer(middleware::from_fn_with_state(shared, require_token))
}

async fn require_token(
    State(shared): Host,
    ConnectInfo(peer): ConnectInfo<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let is_admin =
        bearer(request.headers()).is_some_and(|token| hash_token(token).0.ct_eq(&shared.admin_token.0).into());
    if !is_admin {
        let text = "the admin token is missing or wrong; it is in the file admin-token in this host's data folder\n";
        return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], text).into_response();
    }
    peer.allow_silence();
    // On its own task, so that a change goes through whole even if the admin hangs up.
    let answer = tokio::spawn(next.run(request)).await;
    answer.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

fn refused(cause: impl std::fmt::Display) -> Refusal {
    (StatusCode::UNPROCESSABLE_ENTITY, format!("{cause}\n"))
}

fn failed(cause: impl std::fmt::Display) -> Refusal {
    (StatusCode::SERVICE_UNAVAILABLE, format!("{cause}\n"))
}

fn answer<T>(result: Result<T, InstallError>) -> Answer<T> {
    result
        .map(Json)
        .map_err(|error| if matches!(error, InstallError::Store(_)) { failed(error) } else { refused(error) })
}

async fn list_modules(State(shared): Host) -> Json<Vec<VersionInfo>> {
    Json(modules::list(&shared))
}

async fn install(State(shared): Host, Query(options): Query<InstallOptions>, body: Body) -> Answer<Change> {
    // All of it is read, or the sender would see a broken pipe and not the reason.
    let (mut chunks, mut file) = (body.into_data_stream(), Vec::new());
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|error| refused(format!("the upload broke off: {error}")))?;
        if file.len() <= limits::MODULE_BYTES {
            file.extend_from_slice(&chunk);
        }
    }
    answer(modules::install(&shared, file, options).await)
}

async fn roll_back(
    State(shared): Host,
    Path(game): Path<String>,
    Query(options): Query<RollbackOptions>,
) -> Answer<Change> {
    answer(modules::roll_back(&shared, &game, options).await)
}

/// Answers with the number of matches that are left to finish.
async fn remove(State(shared): Host, Path(game): Path<String>) -> Answer<usize> {
    answer(modules::remove(&shared, &game).await)
}

async fn list_rooms(State(shared): Host) -> Json<Vec<RoomListing>> {
    Json(shared.rooms.listings())
}

async fn close_room(State(shared): Host, Path(code): Path<String>) -> Answer<RoomCode> {
    let code: RoomCode = code.parse().map_err(refused)?;
    shared.require_store().map_err(failed)?;
    let (reply, answer) = oneshot::channel();
    let close = Command::Close { reason: "an admin closed the room".into(), reply };
    rooms::send(&shared, code, close).ok_or_else(|| not_found(no_such_room(code)))?;
    answer.await.map_err(failed)?.map_err(failed)?;
    shared.committer.settled().await.then_some(Json(code)).ok_or_else(|| failed("the store failed; try again"))
}

fn online(shared: &Shared, who: &str) -> Result<(PlayerId, Session), Refusal> {
    let found = who.parse::<Nick>().ok().and_then(|nick| shared.sessions.find(&nick));
    found.ok_or_else(|| not_found(format!("nobody with the nick {who:?} is connected")))
}

/// Takes the seat too, since the client will not come back to it.
fn throw_out(shared: &Arc<Shared>, player: PlayerId, session: &Session, error: Error) {
    if let Some(visit) = session.live_visit() {
        rooms::send(shared, visit.room, Command::Expel { player, reason: error.text.clone() });
    }
    tracing::info!(nick = ?session.nick.as_str(), reason = ?error.text, "threw a player out");
    session.outbound.close(error);
}

async fn kick(State(shared): Host, Json(target): Json<Target>) -> Answer<Nick> {
    let (player, session) = online(&shared, &target.who)?;
    let reason = target.reason.map_or_else(String::new, |reason| format!(": {reason}"));
    throw_out(&shared, player, &session, ErrorCode::Kicked.because(format!("an admin disconnected you{reason}")));
    Ok(Json(session.nick))
}

async fn list_bans(State(shared): Host) -> Json<Vec<BanInfo>> {
    Json(shared.bans.list())
}

/// Answers with those who were thrown out.
async fn ban(State(shared): Host, Json(target): Json<Target>) -> Answer<Vec<Nick>> {
    let reason = target.reason.unwrap_or_else(|| "no reason was given".into());
    let ban = match target.who.trim().parse::<IpAddr>() {
        Ok(ip) => Ban { player: None, address: Some(ip.into()), reason },
        Err(_) => {
            let (player, session) = online(&shared, &target.who)?;
            Ban { player: Some((player, session.nick)), address: session.address, reason }
        }
    };
    let stored = ban.clone();
    shared.offload(|shared| shared.bans.add(&*shared.store, stored)).await.map_err(failed)?;
    let mut covered = shared.sessions.lock().clone();
    covered.retain(|&player, session| ban.covers(Some(player), session.address));
    covered.iter().for_each(|(&player, session)| throw_out(&shared, player, session, ban.refusal()));
    Ok(Json(covered.into_values().map(|session| session.nick).collect()))
}

/// Answers with the number of bans that were lifted.
async fn unban(State(shared): Host, Json(Target { who, .. }): Json<Target>) -> Answer<usize> {
    let missing = not_found(format!("{who:?} is not banned"));
    let lifted = shared.offload(move |shared| shared.bans.lift(&*shared.store, &who)).await.map_err(failed)?;
    if lifted == 0 { Err(missing) } else { Ok(Json(lifted)) }
}

/// Answers with the number of people who were told.
async fn announce(State(shared): Host, Json(Announcement { text }): Json<Announcement>) -> Answer<usize> {
    let text = ChatText::new(text).map_err(refused)?.as_str().into();
    shared.sessions.send_where(|_| true, HostMessage::Announcement { text });
    Ok(Json(shared.sessions.lock().len()))
}

async fn back_up(State(shared): Host) -> Result<impl IntoResponse, Refusal> {
    let scratch = shared.config.scratch();
    let folder = std::fs::create_dir_all(&scratch).and_then(|()| tempfile::tempdir_in(&scratch)).map_err(failed)?;
    let (path, target) = (folder.path().join("copy"), folder.path().join("copy"));
    shared.offload(move |shared| shared.store.back_up(&target)).await.map_err(failed)?;
    let file = tokio::fs::File::open(path).await.map_err(failed)?;
    let size = file.metadata().await.map_err(failed)?.len();
    // The folder goes with the stream, and is deleted when that ends.
    let chunks = stream::try_unfold((file, folder), async |(mut file, folder)| {
        let mut chunk = BytesMut::with_capacity(256 * 1024);
        std::io::Result::Ok((file.read_buf(&mut chunk).await? > 0).then(|| (chunk.freeze(), (file, folder))))
    });
    Ok(([(header::CONTENT_LENGTH, size)], Body::from_stream(chunks)))
}
