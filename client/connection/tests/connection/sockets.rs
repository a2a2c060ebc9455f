use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::extract::WebSocketUpgrade;
use axum::extract::ws::WebSocket;
use axum::routing::get;
use parlor_connection::{Address, Connection, Event, Hello, Status};
use serde_json::json;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;

/// Serves on loopback for as long as the runtime lives.
pub(crate) fn serve(router: Router) -> (Runtime, Address) {
    let runtime = Runtime::new().expect("a runtime");
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).expect("a free port");
    let address = listener.local_addr().expect("an address").into();
    runtime.spawn(axum::serve(listener, router).into_future());
    (runtime, address)
}

/// Each status of a new connection, up to the last.
fn statuses(runtime: &Runtime, address: Address) -> Vec<String> {
    statuses_of(runtime, &Connection::open(runtime.handle(), address, Hello::default(), || {}))
}

fn statuses_of(runtime: &Runtime, connection: &Connection) -> Vec<String> {
    let mut seen = Vec::new();
    let watch = async {
        loop {
            match connection.next_event().await {
                Event::Status(Status::Ended(ending)) => break seen.push(ending.to_string()),
                Event::Status(Status::Reconnecting { cause }) => seen.push(cause),
                Event::Status(status) => seen.push(format!("{status:?}")),
                _ => {}
            }
        }
    };
    runtime.block_on(async { tokio::time::timeout(Duration::from_secs(60), watch).await }).expect("an end");
    seen
}

/// Welcomes a newcomer and hangs up. One that returns with its token is told that it is replaced.
async fn fickle_host(mut socket: WebSocket) {
    let hello = socket.recv().await.expect("a hello").expect("a frame");
    let answer = if hello.to_text().expect("text").contains("secret") {
        json!({"type": "error", "code": "replaced", "text": "replaced"})
    } else {
        let clock = json!({"time": 0, "epoch": 1, "running": true});
        json!({"type": "welcome", "token": "secret", "nick": "Ann", "games": [], "name": "", "clock": clock})
    };
    socket.send(answer.to_string().into()).await.expect("an open socket");
}

#[test]
fn a_connection_comes_back_by_itself_with_its_token() {
    let upgrade = async |upgrade: WebSocketUpgrade| upgrade.on_upgrade(fickle_host);
    let (runtime, address) = serve(Router::new().route("/ws", get(upgrade)));
    assert_eq!(statuses(&runtime, address), ["Online", "the host closed the connection", "replaced"]);
}

#[test]
fn a_panic_in_the_connections_task_ends_the_connection_with_its_message() {
    let upgrade = async |upgrade: WebSocketUpgrade| upgrade.on_upgrade(fickle_host);
    let (runtime, address) = serve(Router::new().route("/ws", get(upgrade)));
    let has_panicked = AtomicBool::new(false);
    let wake = move || assert!(has_panicked.swap(true, Ordering::Relaxed), "planted");
    let statuses = statuses_of(&runtime, &Connection::open(runtime.handle(), address, Hello::default(), wake));
    assert_eq!(statuses, ["Online", "the connection has failed: Parlor has run into a bug of its own (planted)"]);
}

#[test]
fn a_wrong_address_is_explained() {
    let (runtime, web_site) = serve(Router::new());
    assert!(statuses(&runtime, web_site.clone())[0].contains("is not a Parlor host (HTTP 404"));
    let not_encrypted = format!("wss://{web_site}").parse().unwrap();
    assert!(statuses(&runtime, not_encrypted)[0].contains("a secure connection could not be made"));

    let deaf = TcpSocket::new_v4().unwrap();
    deaf.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address: Address = deaf.local_addr().unwrap().into();
    assert_eq!(statuses(&runtime, address.clone()), [format!("cannot reach {address}: no host is running there")]);
}

#[test]
fn a_host_that_redirects_to_https_is_named_as_it_has_to_be_typed() {
    let redirect = async || axum::response::Redirect::temporary("https://club.test:7420/ws");
    let (runtime, address) = serve(Router::new().route("/ws", get(redirect)));
    assert!(statuses(&runtime, address)[0].ends_with("so give its address as https://club.test:7420"));
}
