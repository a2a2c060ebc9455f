//! The baseline: each frame goes to both seats of its room, with no rules, no parsing and no storage.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Router;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use parking_lot::Mutex;
use tokio::net::TcpListener;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// The way to the other seat, and the way from it.
type Line = (UnboundedSender<Message>, UnboundedReceiver<Message>);

/// For each room with one player, the line that the second will get.
type Waiting = Arc<Mutex<HashMap<u32, Line>>>;

#[tokio::main]
pub(crate) async fn main() -> anyhow::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("listening on {}", listener.local_addr()?);
    let routes = Router::new().route("/{room}", get(enter)).with_state(Waiting::default());
    Ok(axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), routes).await?)
}

async fn enter(State(waiting): State<Waiting>, Path(room): Path<u32>, upgrade: WebSocketUpgrade) -> Response {
    let mut waiting = waiting.lock();
    let line = waiting.remove(&room).unwrap_or_else(|| {
        let ((to_first, first), (to_second, second)) = (unbounded_channel(), unbounded_channel());
        waiting.insert(room, (to_first, second));
        (to_second, first)
    });
    upgrade.read_buffer_size(4096).write_buffer_size(0).on_upgrade(async |socket| _ = relay(socket, line).await)
}

async fn relay(mut socket: WebSocket, (to_other, mut from_other): Line) -> Option<()> {
    loop {
        let message = tokio::select! {
            biased;
            message = from_other.recv() => message?,
            message = socket.recv() => message?.ok().filter(|message| to_other.send(message.clone()).is_ok())?,
        };
        socket.send(message).await.ok()?;
    }
}
