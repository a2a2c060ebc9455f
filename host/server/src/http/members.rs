//! Keeps a closed host's files for those who have a token of its own.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use parlor_protocol::HOST_ID_HEADER;
use parlor_store::TokenHash;

use super::guard::IsAdmin;
use super::{Files, Refusal, bearer, failed};
use crate::secrets::hash_token;

pub(super) async fn require(
    State((host_id, files)): State<(String, Arc<Files>)>,
    Extension(IsAdmin(is_admin)): Extension<IsAdmin>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    if !files.door.is_closed() {
        return Ok(next.run(request).await);
    }
    let token = bearer(request.headers()).map(hash_token);
    if !is_admin && !is_member(&files, token).await? {
        // The id tells a client which of its tokens for this address is meant, as it does on a socket.
        let headers = [("www-authenticate", "Bearer"), (HOST_ID_HEADER, host_id.as_str())];
        let text = "this host is closed; join it first, with its password or an invitation link\n";
        return Ok((StatusCode::UNAUTHORIZED, headers, text).into_response());
    }
    let mut response = next.run(request).await;
    // A shared cache would hand the file to anyone.
    let rule = response.headers().get(header::CACHE_CONTROL).and_then(|rule| rule.to_str().ok());
    let rule = rule.and_then(|rule| rule.replace("public", "private").parse().ok());
    response.headers_mut().insert(header::CACHE_CONTROL, rule.unwrap_or(HeaderValue::from_static("private")));
    Ok(response)
}

async fn is_member(files: &Files, token: Option<TokenHash>) -> Result<bool, Refusal> {
    let Some(token) = token else { return Ok(false) };
    let Some(member) = files.storage.run(move |store| store.player(&token)).await.map_err(failed)? else {
        return Ok(false);
    };
    files.bans.check(Some(member.id), None).map(|()| true).map_err(|ban| (StatusCode::FORBIDDEN, format!("{ban}\n")))
}
