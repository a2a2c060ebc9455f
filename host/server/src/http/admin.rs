//! The routes under `/admin`. One layer in front of them all asks for the admin's token.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{ConnectInfo, FromRequest, Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use bytes::BytesMut;
use futures_util::{StreamExt, stream};
use parlor_model::{ChatText, RoomCode, RoomListing, limits};
use parlor_protocol::{ErrorCode, HostMessage};
use tokio::io::AsyncReadExt;
use tokio::time::sleep;

use super::guard::is_admin;
use super::listener::Peer;
use super::{Host, Refusal, not_found};
use crate::addresses::parse_ip;
use crate::admin::{
    Announced, Announcement, BanInfo, Change, Closed, InstallOptions, Removed, RollbackOptions, Target, TargetKind,
    ThrownOut, Unbanned, VersionInfo,
};
use crate::bans::{self, Ban};
use crate::cluster::{self, Notice, Place};
use crate::moderation;
use crate::modules::{self, InstallError};
use crate::rooms::{self, no_such_room};
use crate::shared::Shared;

const CLOSE_TRIES: u32 = 50;
const CLOSE_GAP: Duration = Duration::from_millis(100);

type Answer<T> = Result<Json<T>, Refusal>;

pub(super) fn routes(shared: Arc<Shared>) -> Router<Arc<Shared>> {
    Router::new()
        .route("/modules", get(list_modules))
        .route("/games/{game}", delete(remove))
        .route("/rooms", get(list_rooms))
        .route("/rooms/{code}", delete(close_room))
        .route("/kick", post(kick))
        .route("/bans", get(list_bans).post(ban))
        .route("/unban", post(unban))
        .route("/announce", post(announce))
        .route("/backup", get(back_up))
        .layer(middleware::from_fn(refuse_query))
        // These read their own queries.
        .route("/modules", post(install))
        .route("/games/{game}/rollback", post(roll_back))
        .layer(middleware::from_fn_with_state(shared, require_token))
}

async fn require_token(
    State(shared): Host,
    ConnectInfo(peer): ConnectInfo<Peer>,
    request: Request,
    next: Next,
) -> Response {
    if !is_admin(&shared, request.headers()) {
        let text = "the admin token is missing or wrong; it is in the file admin-token in this host's data folder\n";
        return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], text).into_response();
    }
    peer.allow_silence();
    // On its own task, so that a change goes through whole even if the admin hangs up.
    let answer = tokio::spawn(next.run(request)).await;
    answer.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

/// A `dry_run` that is ignored would make a real change.
async fn refuse_query(request: Request, next: Next) -> Response {
    match request.uri().query().filter(|query| !query.is_empty()) {
        Some(query) => {
            (StatusCode::BAD_REQUEST, format!("this route takes no query, and got {query:?}\n")).into_response()
        }
        None => next.run(request).await,
    }
}

/// For a change that takes no body, where `dry_run` could be sent by mistake. Some clients always send `{}`.
struct NoBody;

impl<S: Send + Sync> FromRequest<S> for NoBody {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let body = String::from_request(request, state).await.map_err(|error| (error.status(), error.body_text()))?;
        match body.trim() {
            "" | "{}" => Ok(Self),
            body => Err((StatusCode::BAD_REQUEST, format!("this route takes no body, and got {body:.100}\n"))),
        }
    }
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

async fn list_modules(State(shared): Host) -> Answer<Vec<VersionInfo>> {
    answer(modules::list(&shared).await)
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
    _: NoBody,
) -> Answer<Change> {
    answer(modules::roll_back(&shared, &game, options).await)
}

async fn remove(State(shared): Host, Path(game): Path<String>, _: NoBody) -> Answer<Removed> {
    answer(modules::remove(&shared, &game).await.map(|live_matches| Removed { live_matches }))
}

async fn list_rooms(State(shared): Host) -> Answer<Vec<RoomListing>> {
    cluster::all_rooms(&shared).await.map(Json).map_err(failed)
}

async fn close_room(State(shared): Host, Path(code): Path<String>, _: NoBody) -> Answer<Closed> {
    let code: RoomCode = code.parse().map_err(refused)?;
    shared.require_store().map_err(failed)?;
    if let Place::Elsewhere(..) = cluster::place_of(&shared, code).await.map_err(failed)? {
        return close_room_elsewhere(&shared, code).await;
    }
    let answer = rooms::close(&shared, code).ok_or_else(|| not_found(no_such_room(code)))?;
    answer.await.map_err(failed)?.map_err(failed)?;
    shared
        .committer
        .settled()
        .await
        .then_some(Json(Closed { code }))
        .ok_or_else(|| failed("the store failed; try again"))
}

async fn close_room_elsewhere(shared: &Arc<Shared>, code: RoomCode) -> Answer<Closed> {
    for _ in 0..CLOSE_TRIES {
        cluster::tell(shared, Notice::Close(code));
        sleep(CLOSE_GAP).await;
        if let Place::Nowhere = cluster::place_of(shared, code).await.map_err(failed)? {
            return Ok(Json(Closed { code }));
        }
    }
    Err(failed("the host that has the room does not answer; try again"))
}

/// Players are shown it, so it has the limits of chat.
fn reason(target: &Target) -> Result<Option<String>, Refusal> {
    let given = target.reason.as_deref().filter(|reason| !reason.trim().is_empty());
    given.map(|reason| Ok(ChatText::new(reason.to_owned()).map_err(refused)?.as_str().into())).transpose()
}

async fn kick(State(shared): Host, Json(target): Json<Target>) -> Answer<ThrownOut> {
    let reason = reason(&target)?.map_or_else(String::new, |reason| format!(": {reason}"));
    let who = &target.who;
    let named = moderation::find(&shared, who).await.map_err(failed)?;
    let named = named.filter(|named| named.is_connected || named.held_seat.is_some());
    let named = named.ok_or_else(|| not_found(format!("nobody with the nick {who:?} is connected or has a seat")))?;
    if !named.remove(&shared, ErrorCode::Kicked.because(format!("an admin disconnected you{reason}"))).await {
        return Err(failed(format!("no host has confirmed that it removed {who:?}; try again")));
    }
    Ok(Json(ThrownOut { disconnected: vec![named.nick] }))
}

async fn list_bans(State(shared): Host) -> Json<Vec<BanInfo>> {
    Json(shared.bans.list())
}

/// Answers with the one who was named, and whoever else this host threw out.
async fn ban(State(shared): Host, Json(target): Json<Target>) -> Answer<ThrownOut> {
    let reason = reason(&target)?.unwrap_or_else(|| "no reason was given".into());
    let Target { who, kind, .. } = &target;
    let ip = parse_ip(who).filter(|_| *kind != Some(TargetKind::Nick));
    let is_address = *kind == Some(TargetKind::Address);
    let holder = if is_address { None } else { moderation::find(&shared, who).await.map_err(failed)? };
    let ban = match (&holder, ip) {
        (Some(holder), None) => {
            Ban { player: Some((holder.player, holder.nick.clone())), address: holder.own_address(&shared), reason }
        }
        (None, Some(ip)) => Ban { player: None, address: Some(ip.into()), reason },
        (Some(_), Some(_)) => return Err(ambiguous(who)),
        (None, None) if is_address => return Err(refused(format!("{who:?} is no IP address"))),
        (None, None) => return Err(not_found(format!("nobody has the nick {who:?}"))),
    };
    let named = holder.filter(|holder| holder.is_connected).map(|holder| holder.nick);
    let mut gone = shared.offload(move |shared| bans::add(shared, &ban)).await.map_err(failed)?;
    gone.extend(named.filter(|named| !gone.contains(named)));
    Ok(Json(ThrownOut { disconnected: gone }))
}

async fn unban(State(shared): Host, Json(Target { who, kind, .. }): Json<Target>) -> Answer<Unbanned> {
    if kind.is_none() && shared.bans.is_ambiguous(&who) {
        return Err(ambiguous(&who));
    }
    let missing = not_found(format!("{who:?} is not banned"));
    let lifted = shared.offload(move |shared| bans::lift(shared, &who, kind)).await.map_err(failed)?;
    if lifted == 0 { Err(missing) } else { Ok(Json(Unbanned { lifted })) }
}

/// Anyone can take another's address as their nick.
fn ambiguous(who: &str) -> Refusal {
    refused(format!("{who:?} is both a nick and an IP address; say which with --kind nick or --kind address"))
}

async fn announce(State(shared): Host, Json(Announcement { text }): Json<Announcement>) -> Answer<Announced> {
    let text: String = ChatText::new(text).map_err(refused)?.as_str().into();
    shared.sessions.send_where(|_| true, HostMessage::Announcement { text: text.clone() });
    cluster::tell(&shared, Notice::Announce(text));
    Ok(Json(Announced { told: crate::lobby::describe(&shared).online_count }))
}

async fn back_up(State(shared): Host) -> Result<impl IntoResponse, Refusal> {
    let scratch = shared.config.scratch();
    let folder = std::fs::create_dir_all(&scratch).and_then(|()| tempfile::tempdir_in(&scratch)).map_err(failed)?;
    let target = folder.path().to_owned();
    let path = shared.offload(move |shared| crate::backup::make(&*shared.store, &target)).await.map_err(failed)?;
    let file = tokio::fs::File::open(path).await.map_err(failed)?;
    let size = file.metadata().await.map_err(failed)?.len();
    // The folder goes with the stream, and is deleted when that ends.
    let chunks = stream::try_unfold((file, folder), async |(mut file, folder)| {
        let mut chunk = BytesMut::with_capacity(256 * 1024);
        std::io::Result::Ok((file.read_buf(&mut chunk).await? > 0).then(|| (chunk.freeze(), (file, folder))))
    });
    Ok(([(header::CONTENT_LENGTH, size)], Body::from_stream(chunks)))
}
