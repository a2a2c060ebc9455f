//! The layer in front of every route. It decides who is behind a request, and applies bans and rates.

use std::net::IpAddr;
use std::sync::{Arc, Once};

use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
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
    if !peer.is_encrypted() && must_encrypt(&guard.config, peer.ip.to_canonical()) {
        return send_to_https(&request);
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
        // A client is told over its WebSocket, so that it stops trying. A moderator's ban leaves pages and modules open,
        // since other moderators may need them.
        if request.uri().path() != "/ws"
            && let Err(ban) = guard.bans.check_admins(None, requester.0)
        {
            return (StatusCode::FORBIDDEN, format!("{}\n", ban.text)).into_response();
        }
    }
    request.extensions_mut().insert(requester);
    request.extensions_mut().insert(IsAdmin(is_admin));
    next.run(request).await
}

fn must_encrypt(config: &Config, peer: IpAddr) -> bool {
    config.has_tls() && !peer.is_loopback() && !config.trusted_proxies.iter().any(|range| range.contains(peer))
}

fn send_to_https(request: &Request) -> Response {
    let text = "this host takes only encrypted connections; begin its address with https://\n";
    let host = request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    match host.zip(request.uri().path_and_query()) {
        Some((host, path)) => {
            (StatusCode::TEMPORARY_REDIRECT, [(header::LOCATION, format!("https://{host}{path}"))], text)
                .into_response()
        }
        None => (StatusCode::BAD_REQUEST, text).into_response(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_with_tls_sends_all_but_this_machine_and_its_proxies_to_https() {
        let trusted_proxies = vec!["10.0.0.0/8".to_owned().try_into().unwrap()];
        let config = Config { acme_domain: Some("club.test".into()), trusted_proxies, ..Config::default() };
        let peers = ["192.0.2.1", "127.0.0.1", "10.1.2.3"].map(|peer| peer.parse().unwrap());
        assert_eq!(peers.map(|peer| must_encrypt(&config, peer)), [true, false, false]);
        assert!(!must_encrypt(&Config::default(), peers[0]));
        let request = Request::get("/room/ABC234?x=1").header("host", "club.test:7420").body(().into()).unwrap();
        assert_eq!(send_to_https(&request).headers()["location"], "https://club.test:7420/room/ABC234?x=1");
    }
}
