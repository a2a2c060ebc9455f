//! The routes under `/admin`. One layer in front of them all asks for the admin's token.

mod backups;
mod invitations;
mod moderation;
mod modules;
mod people;
mod players;
mod rooms;
mod scores;

use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequest, Request};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Extension, Json, Router};
use parlor_protocol::{Error, ErrorCode};

pub(crate) use self::backups::Backups;
pub(crate) use self::rooms::RoomAdmin;
use super::Refusal;
use super::guard::IsAdmin;
use super::listener::SocketPeer;
use crate::admin::Done;
use crate::door::Door;
use crate::figures::Figures;
use crate::people::{Devices, Measures};
use crate::rollout::Rollout;

type Answer<T> = Result<Json<T>, Refusal>;

pub(crate) struct Admin {
    pub(crate) rollout: Arc<Rollout>,
    pub(crate) rooms: RoomAdmin,
    pub(crate) measures: Arc<Measures>,
    pub(crate) devices: Arc<Devices>,
    pub(crate) door: Arc<Door>,
    pub(crate) backups: Backups,
    pub(crate) figures: Arc<Figures>,
}

impl Admin {
    pub(super) fn router(self) -> Router {
        let Self { rollout, rooms, measures, devices, door, backups, figures } = self;
        let door = (door, measures.audit.clone());
        let locator = rooms.locator.clone();
        Router::new()
            .route("/status", get(async move || Json(figures.status())))
            .route("/modules", get(modules::list).with_state(rollout.clone()))
            .route("/games/{game}", delete(modules::remove).with_state(rollout.clone()))
            .route("/rooms", get(rooms::list).with_state(locator.clone()))
            .route("/rooms/{code}", delete(rooms::close).with_state(Arc::new(rooms)))
            .route("/kick", post(people::kick))
            .route("/bans", get(people::list_bans).post(people::ban))
            .route("/unban", post(people::unban))
            .route("/mutes", get(people::list_mutes).post(people::mute))
            .route("/unmute", post(people::unmute))
            .route("/announce", post(people::announce))
            .route("/moderators", get(moderation::moderators).post(moderation::add_moderator))
            .route("/moderators/remove", post(moderation::remove_moderator))
            .route("/ranges", get(moderation::ranges).post(moderation::set_range))
            .route("/chat/delete", post(moderation::delete_line))
            .route("/reports/close", post(moderation::close_report))
            .route("/players/rename", post(people::rename))
            .route("/players/free-nick", post(players::free_nick))
            .route("/players/link", post(players::link).with_state((devices, measures.audit.clone())))
            .route("/players/erase", post(players::erase))
            .route("/invitations", get(invitations::list).post(invitations::make).with_state(door.clone()))
            .route("/invitations/{id}", delete(invitations::withdraw).with_state(door))
            .route("/scores/clear", post(scores::clear).with_state(measures.audit.clone()))
            .route("/backup", get(backups::download).with_state(backups))
            .layer(middleware::from_fn(refuse_query))
            // These read their own queries.
            .route("/modules", post(modules::install).with_state(rollout.clone()))
            .route("/games/{game}/rollback", post(modules::roll_back).with_state(rollout))
            .route("/rooms/page", get(rooms::list_page).with_state(locator))
            .route("/players", get(moderation::players))
            .route("/chat", get(moderation::chat))
            .route("/reports", get(moderation::reports))
            .route("/audit", get(moderation::audit))
            .with_state(measures)
            .layer(middleware::from_fn(require_token))
    }
}

async fn require_token(
    Extension(IsAdmin(is_admin)): Extension<IsAdmin>,
    ConnectInfo(peer): ConnectInfo<SocketPeer>,
    request: Request,
    next: Next,
) -> Response {
    if peer.is_tunnel() {
        let text = "the admin API is closed where a tunnel may end; the Host page names the address for it\n";
        return (StatusCode::FORBIDDEN, text).into_response();
    }
    if !is_admin {
        let text = "the admin token is missing or wrong; it is in the file admin-token in this host's data folder\n";
        return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], text).into_response();
    }
    peer.allow_silence();
    // It runs on its own task, so that a change goes through whole even if the admin hangs up.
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

/// It guards a change that takes no body, where `dry_run` could be sent by mistake. Some clients always send `{}`.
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

fn done(result: Result<String, Error>) -> Answer<Done> {
    result.map(|text| Json(Done { text })).map_err(refusal)
}

fn refusal(error: Error) -> Refusal {
    match error.code {
        ErrorCode::NoSuchPlayer | ErrorCode::NoSuchRoom => super::not_found(error),
        ErrorCode::Unavailable => failed(error),
        _ => refused(error),
    }
}

fn refused(cause: impl std::fmt::Display) -> Refusal {
    (StatusCode::UNPROCESSABLE_ENTITY, format!("{cause}\n"))
}

fn failed(cause: impl std::fmt::Display) -> Refusal {
    (StatusCode::SERVICE_UNAVAILABLE, format!("{cause}\n"))
}
