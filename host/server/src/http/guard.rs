//! Bans and rates, in front of every route.

use std::sync::Once;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

use super::listener::Peer;
use super::sender::{Sender, is_forwarded};
use super::{Host, bearer};
use crate::secrets::hash_token;
use crate::shared::Shared;

static PROXY_WARNING: Once = Once::new();

pub(super) async fn guard(
    State(shared): Host,
    ConnectInfo(peer): ConnectInfo<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let sender = Sender::of(peer.ip, request.headers(), &shared.config.trusted_proxies);
    if sender.0.is_some() && shared.config.local_only {
        return (StatusCode::FORBIDDEN, "this host is only for the programs on its own machine\n").into_response();
    }
    if sender.0.is_some_and(|address| address.0.is_loopback() || address.0.is_unspecified())
        && is_forwarded(request.headers())
    {
        PROXY_WARNING.call_once(|| {
            let advice = "list it in trusted_proxies, and have it set X-Forwarded-For";
            tracing::warn!("all who come through the proxy on this machine share one address's limits; {advice}");
        });
    }
    // An admin who has banned their own address can still lift that.
    if !is_admin(&shared, request.headers()) {
        if !shared.rates.admits(sender.0) {
            let text = "your address asks too often; wait a moment and ask again\n";
            return (StatusCode::TOO_MANY_REQUESTS, [(header::RETRY_AFTER, "1")], text).into_response();
        }
        // A client is told over its WebSocket, so that it stops trying.
        if request.uri().path() != "/ws"
            && let Err(ban) = shared.bans.check(None, sender.0)
        {
            return (StatusCode::FORBIDDEN, format!("{}\n", ban.text)).into_response();
        }
    }
    request.extensions_mut().insert(sender);
    next.run(request).await
}

pub(super) fn is_admin(shared: &Shared, headers: &HeaderMap) -> bool {
    bearer(headers).is_some_and(|token| hash_token(token).0.ct_eq(&shared.admin_token.0).into())
}
