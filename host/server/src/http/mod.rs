//! The routes that anyone may use.

mod admin;
mod listener;
mod upgrade;

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use bytes::Bytes;
use parlor_model::{MatchId, ModuleHash, Rules, Seat};
use parlor_room::replay::Replay;
use tokio::net::TcpListener;
use tokio::sync::OwnedSemaphorePermit;

use self::listener::{ImpatientListener, Peer};
use crate::InstallError;
use crate::secrets::hash_token;
use crate::sessions::Address;
use crate::shared::Shared;

type Host = State<Arc<Shared>>;
type Refusal = (StatusCode, String);

pub(crate) async fn serve(shared: Arc<Shared>, listener: TcpListener) {
    let routes = Router::new()
        .route("/", get(async || "This is a Parlor host. Enter its address in the Parlor app.\n"))
        .route("/ws", get(upgrade::socket))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .route("/modules/{file}", get(module))
        .route("/replays/{file}", get(replay))
        .nest("/admin", admin::routes(shared.clone()));
    let stopped = shared.stopped();
    let service = routes.with_state(shared).into_make_service_with_connect_info::<Peer>();
    if let Err(error) = axum::serve(ImpatientListener(listener), service).with_graceful_shutdown(stopped).await {
        tracing::error!(%error, "the host has stopped listening");
    }
}

/// The nearest hop that is no trusted proxy, since what lies beyond it is its own claim. None for this machine.
fn real_address(peer: IpAddr, headers: &HeaderMap, trusted: &[IpAddr]) -> Option<Address> {
    let lists = headers.get_all("x-forwarded-for").into_iter().filter_map(|list| list.to_str().ok());
    let mut hops = lists.flat_map(|list| list.split(',')).rev().map_while(|hop| {
        hop.trim().parse().or_else(|_| hop.trim().parse().map(|with_port: std::net::SocketAddr| with_port.ip())).ok()
    });
    let (mut ip, mut is_named) = (peer.to_canonical(), false);
    while trusted.contains(&ip) {
        let Some(hop): Option<IpAddr> = hops.next() else { break };
        (ip, is_named) = (hop.to_canonical(), true);
    }
    (is_named || !ip.is_loopback()).then(|| ip.into())
}

async fn health(State(shared): Host) -> Result<&'static str, Refusal> {
    if shared.is_healthy() {
        return Ok("ok\n");
    }
    // The cause names files, and is in the log.
    let state = if shared.committer.trouble().is_some() { "is failing" } else { "has stalled" };
    Err((StatusCode::SERVICE_UNAVAILABLE, format!("the store {state}, and all matches are paused\n")))
}

async fn metrics(State(shared): Host) -> impl IntoResponse {
    let (open, awake) = shared.rooms.counts();
    shared.metrics.rooms.set(open as i64);
    shared.metrics.awake_rooms.set(awake as i64);
    shared.metrics.store_healthy.set(shared.is_healthy().into());
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], shared.metrics.encode())
}

async fn module(State(shared): Host, Path(file): Path<String>) -> Result<impl IntoResponse, Refusal> {
    let missing = || not_found("this host has no such module");
    let hash: ModuleHash = file.strip_suffix(".wasm").and_then(|hash| hash.parse().ok()).ok_or_else(missing)?;
    let file = shared.offload(move |shared| shared.modules.file(hash)).await;
    let bytes =
        file.map_err(|error| if matches!(error, InstallError::Store(_)) { failed(error) } else { missing() })?;
    Ok((
        [(header::CONTENT_TYPE, "application/wasm"), (header::CACHE_CONTROL, "public, max-age=31536000, immutable")],
        bytes,
    ))
}

/// Keeps its turn until it has been sent, or its reader has gone.
struct ReplayFile {
    json: Vec<u8>,
    _turn: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for ReplayFile {
    fn as_ref(&self) -> &[u8] {
        &self.json
    }
}

async fn replay(
    State(shared): Host,
    Path(file): Path<String>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Refusal> {
    let missing = || not_found("there is no such finished match; a match has no replay until it is over");
    let id: MatchId = file.strip_suffix(".json").and_then(|id| id.parse().ok()).ok_or_else(missing)?;
    let token = bearer(&headers).map(hash_token);
    let turn = shared.replays.clone().acquire_owned().await.map_err(failed)?;
    let file = shared.offload(move |shared| {
        let stored = shared.store.finished_match(id).map_err(failed)?.ok_or_else(missing)?;
        let player = token.map(|token| shared.store.player(&token)).transpose().map_err(failed)?.flatten();
        let seat = player.and_then(|player| stored.players.iter().rposition(|&seated| seated == Some(player.id)));
        let modules =
            |hash| shared.modules.get(hash).map(|module| module as Arc<dyn Rules>).map_err(|error| error.to_string());
        let replay = Replay::of(&stored, seat.map(|seat| Seat(seat as u8)), &modules).map_err(failed)?;
        Ok(Bytes::from_owner(ReplayFile { json: replay.to_json(), _turn: turn }))
    });
    Ok(([(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "private")], file.await?))
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

fn not_found(text: impl std::fmt::Display) -> Refusal {
    (StatusCode::NOT_FOUND, format!("{text}\n"))
}

fn failed(error: impl std::fmt::Display) -> Refusal {
    tracing::warn!(error = parlor_model::printable(&error.to_string()), "cannot answer a request");
    (StatusCode::SERVICE_UNAVAILABLE, "the host cannot read that right now; its log says why\n".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(peer: &str, forwarded: &str) -> Option<String> {
        let headers =
            HeaderMap::from_iter([("x-forwarded-for".parse().expect("a name"), forwarded.parse().expect("a value"))]);
        let trusted = ["127.0.0.1", "10.0.0.1"].map(|ip| ip.parse().expect("an address"));
        real_address(peer.parse().expect("an address"), &headers, &trusted).map(|address| address.0.to_string())
    }

    #[test]
    fn only_a_trusted_proxy_can_name_the_real_address() {
        assert_eq!(address("192.0.2.7", "192.0.2.9").as_deref(), Some("192.0.2.7"));
        assert_eq!(address("127.0.0.1", "192.0.2.1, 192.0.2.9:55, 10.0.0.1").as_deref(), Some("192.0.2.9"));
        assert_eq!(address("::ffff:127.0.0.1", "2001:db8::1:2").as_deref(), Some("2001:db8::"));
        assert_eq!(address("127.0.0.1", "127.0.0.2").as_deref(), Some("127.0.0.2"));
        assert_eq!(address("127.0.0.1", ""), None);
        assert_eq!(address("127.0.0.2", "192.0.2.9"), None);
    }
}
