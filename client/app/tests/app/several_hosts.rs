//! Against stand-ins for the hosts of a deployment, since real ones need PostgreSQL.

use std::sync::LazyLock;

use axum::Router;
use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::routing::get;
use parlor_connection::Address;
use parlor_model::{Manifest, ModuleHash};
use parlor_protocol::{ClientMessage, GameInfo, Token, decode_frame};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use crate::window::Computer;

const CODE: &str = "ABC234";
const TOKEN: &str = "secret";
/// The one game that each host lists. Compiling it would take all memory.
static HARMFUL: LazyLock<Vec<u8>> = LazyLock::new(|| parlor_test_modules::nested::doubling_components(30));

/// A host that lives as long as the runtime, and knows these others.
fn stand_in(others: Vec<String>) -> (Runtime, Address) {
    let runtime = Runtime::new().expect("a runtime");
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).expect("a free port");
    let address = Address::from(listener.local_addr().expect("an address"));
    let url = address.socket_url();
    let upgrade =
        move |upgrade: WebSocketUpgrade| async move { upgrade.on_upgrade(move |socket| converse(socket, url, others)) };
    let router: Router = Router::new().route("/ws", get(upgrade)).route("/modules/{file}", get(HARMFUL.as_slice()));
    runtime.spawn(axum::serve(listener, router).into_future());
    (runtime, address)
}

async fn converse(mut socket: WebSocket, url: String, others: Vec<String>) {
    while let Some(Ok(Message::Text(frame))) = socket.recv().await {
        for request in decode_frame::<ClientMessage>(frame.as_str()) {
            if let Some(answer) = answer(request.expect("a valid message"), &url, &others) {
                socket.send(answer.to_string().into()).await.ok();
            }
        }
    }
}

/// Whoever says hello has a seat in the one room.
fn answer(request: ClientMessage, url: &str, others: &[String]) -> Option<Value> {
    match request {
        ClientMessage::Challenge(challenge) => {
            let proof = challenge.proof(&Token(TOKEN.into()).hash(), url);
            Some(json!({"type": "proof", "proof": proof}))
        }
        ClientMessage::Hello { .. } => {
            let manifest = Manifest { id: "any".into(), title: "Harmful".into(), ..Manifest::default() };
            let game = GameInfo { hash: ModuleHash::of(&HARMFUL), size: HARMFUL.len() as u64, manifest };
            let welcome = json!({
                "type": "welcome", "token": TOKEN, "nick": "Ann", "games": [game], "room": CODE, "name": "Test",
                "clock": {"time": 0, "epoch": 1, "running": true}, "hosts": others,
            });
            let room = json!({
                "type": "room", "code": CODE, "game": "any", "hash": game.hash, "state": "waiting",
                "private": false, "options": {}, "secret_options": [], "practice": false, "seats": [], "seat": 0,
                "owner": 0, "spectators": [], "spectator_count": 0,
            });
            Some(json!([welcome, room]))
        }
        ClientMessage::Ping { id } => Some(json!({"type": "pong", "id": id, "time": 0, "epoch": 1, "running": true})),
        ClientMessage::LeaveRoom => Some(json!({"type": "left_room", "code": CODE})),
        _ => None,
    }
}

#[test]
fn after_a_takeover_the_invitation_names_the_host_that_has_the_room() {
    let (_heirs_runtime, heir) = stand_in(Vec::new());
    let (runtime, typed) = stand_in(vec![heir.socket_url()]);
    let computer = Computer::new();
    let ann = computer.start(&["--nick", "Ann", &typed.to_string()]);
    ann.sees_text(&format!("http://{typed}/room/{CODE}"));

    drop(runtime);
    let invitation = format!("http://{heir}/room/{CODE}");
    ann.sees_text(&invitation);
    ann.click("Copy invitation");
    assert_eq!(ann.clipboard(), invitation);
}

#[test]
fn a_listed_module_that_the_sandbox_refuses_gets_a_message_at_this_start_and_the_next() {
    let (_runtime, host) = stand_in(Vec::new());
    let computer = Computer::new();
    for arguments in [&["--nick", "Ann", &host.to_string()][..], &[]] {
        let ann = computer.start(arguments);
        ann.sees_text("The game cannot be run: ");
        ann.click("Leave the room");
        ann.sees("How to play: Harmful");
        ann.sees_text("The game cannot be run: ");
    }
}
