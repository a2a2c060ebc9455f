//! The layer in front of every route. It decides who is behind a request, and applies bans and rates.

use std::sync::{Arc, Once};

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use parlor_store::TokenHash;
use subtle::ConstantTimeEq;

use super::bearer;
use super::listener::SocketPeer;
use super::requester::{Requester, is_forwarded};
use crate::config::Config;
use crate::people::Bans;
use crate::rates::Rates;
use crate::secrets::hash_token;

static PROXY_WARNING: Once = Once::new();

pub(crate) struct Guard {
    pub(crate) config: Arc<Config>,
    pub(crate) admin_token: TokenHash,
    pub(crate) rates: Arc<Rates>,
    pub(crate) bans: Arc<Bans>,
}

/// Whether a request has the admin's token.
#[derive(Clone, Copy)]
pub(super) struct IsAdmin(pub(super) bool);

pub(super) async fn check(
    State(guard): State<Arc<Guard>>,
    ConnectInfo(peer): ConnectInfo<SocketPeer>,
    mut request: Request,
    next: Next,
) -> Response {
    let requester = match peer.visitors.filter(|_| peer.is_tunnel()) {
        Some(visitors) => Requester::behind_tunnel(peer.ip, request.headers(), visitors),
        None => Requester::of(peer.ip, &request, &guard.config.trusted_proxies),
    };
    if requester.0.is_some() && guard.config.local_only && peer.visitors.is_none() {
        return (StatusCode::FORBIDDEN, "this host is only for the programs on its own machine\n").into_response();
    }
    if requester.0.is_some_and(|address| address.is_this_machine()) && !peer.is_tunnel() && is_forwarded(&request) {
        PROXY_WARNING.call_once(|| {
            let advice = "list it in trusted_proxies, and have it set X-Forwarded-For";
            tracing::warn!("all who come through the proxy on this machine share one address's limits; {advice}");
        });
    }
    let is_admin = !peer.is_tunnel()
        && bearer(request.headers()).is_some_and(|token| hash_token(token).0.ct_eq(&guard.admin_token.0).into());
    // An admin who has banned their own address can still lift that.
    if !is_admin {
        if !guard.rates.admits(requester.0) {
            let text = "your address asks too often; wait a moment and ask again\n";
            return (StatusCode::TOO_MANY_REQUESTS, [(header::RETRY_AFTER, "1")], text).into_response();
        }
        // A client is told over its WebSocket, so that it stops trying.
        if request.uri().path() != "/ws"
            && let Err(ban) = guard.bans.check(None, requester.0)
        {
            return (StatusCode::FORBIDDEN, format!("{}\n", ban.text)).into_response();
        }
    }
    request.extensions_mut().insert(requester);
    request.extensions_mut().insert(IsAdmin(is_admin));
    next.run(request).await
}
