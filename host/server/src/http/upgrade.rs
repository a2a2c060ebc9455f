//! From a request for `/ws` to the bare socket, which axum's own WebSocket would not give up.

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use hyper_util::rt::TokioIo;
use hyper_util::server::conn::auto::upgrade::downcast;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::listener::ImpatientStream;
use super::sender::Sender;
use super::{Host, Refusal};
use crate::connection;

pub(super) async fn socket(
    State(shared): Host,
    Extension(Sender(address)): Extension<Sender>,
    mut request: Request,
) -> Result<Response, Refusal> {
    let accepted = create_response_with_body(&request, Body::empty)
        .map_err(|error| (StatusCode::BAD_REQUEST, format!("this address is for WebSocket clients. {error}\n")))?;
    let (id, upgrade) = ([(parlor_protocol::HOST_ID_HEADER, shared.id.clone())], hyper::upgrade::on(&mut request));
    tokio::spawn(async move {
        let Ok(upgraded) = upgrade.await else { return };
        let (stream, unread) = {
            let parts = downcast::<TokioIo<ImpatientStream>>(upgraded).expect("axum serves the listener's streams");
            (parts.io.into_inner().into_patient(), parts.read_buf.to_vec())
        };
        connection::run(shared, stream, unread, address).await;
    });
    Ok((id, accepted).into_response())
}
