//! Turns a request for `/ws` into the bare socket, which axum's own WebSocket would not give up.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use hyper_util::rt::TokioIo;
use hyper_util::server::conn::auto::upgrade::downcast;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::Refusal;
use super::listener::LimitedStream;
use super::requester::Requester;
use crate::connection::Connections;

pub(super) async fn socket(
    State((host_id, connections)): State<(String, Arc<Connections>)>,
    Extension(Requester(address)): Extension<Requester>,
    mut request: Request,
) -> Result<Response, Refusal> {
    let accepted = create_response_with_body(&request, Body::empty)
        .map_err(|error| (StatusCode::BAD_REQUEST, format!("this address is for WebSocket clients. {error}\n")))?;
    let upgrade = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        let Ok(upgraded) = upgrade.await else { return };
        let (stream, unread) = {
            let parts = downcast::<TokioIo<LimitedStream>>(upgraded).expect("axum serves the listener's streams");
            (parts.io.into_inner().into_inner(), parts.read_buf.to_vec())
        };
        let Some(stream) = stream else { return };
        connections.serve(stream, unread, address).await;
    });
    Ok(([(parlor_protocol::HOST_ID_HEADER, host_id)], accepted).into_response())
}
