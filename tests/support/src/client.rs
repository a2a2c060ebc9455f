//! A client of the wire protocol, as a stranger would write one from the manual.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::mpsc;

use futures_util::{SinkExt, StreamExt};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_tungstenite::Connector;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::handshake::client::Request;

use crate::{RUNTIME, WAIT_TIMEOUT};

/// A client that knows only the documented JSON. It answers WebSocket pings by itself. Dropping it cuts the socket.
pub struct Client {
    outgoing: UnboundedSender<Message>,
    incoming: mpsc::Receiver<Value>,
    /// Everything that has been read, in order.
    pub heard: Vec<Value>,
    /// The last `welcome` and `room`.
    pub welcome: Value,
    pub room: Value,
    /// The number of the last action that [`Self::act`] sent.
    pub seq: u64,
}

impl Client {
    pub fn connect(host: SocketAddr) -> Self {
        Self::connect_as(host, None)
    }

    /// Connects as a proxy would, for a peer at `forwarded_for`.
    pub fn connect_as(host: SocketAddr, forwarded_for: Option<&str>) -> Self {
        Self::connect_with(host, forwarded_for.map(|address| ("x-forwarded-for", address)).as_slice())
    }

    pub fn connect_with(host: SocketAddr, headers: &[(&'static str, &str)]) -> Self {
        let mut request = format!("ws://{host}/ws").into_client_request().expect("a valid URL");
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().expect("a header's value"));
        }
        Self::open(request, None)
    }

    /// Trusts only the certificates in this file.
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds without CMake or NASM")]
    pub fn over_tls(host: SocketAddr, roots: &Path) -> Self {
        let mut trusted = RootCertStore::empty();
        trusted.add_parsable_certificates(CertificateDer::pem_file_iter(roots).expect("a file").flatten());
        let config = ClientConfig::builder().with_root_certificates(trusted).with_no_client_auth();
        let request = format!("wss://localhost:{}/ws", host.port()).into_client_request().expect("a valid URL");
        Self::open(request, Some(Connector::Rustls(config.into())))
    }

    fn open(request: Request, tls: Option<Connector>) -> Self {
        let connecting = tokio_tungstenite::connect_async_tls_with_config(request, None, true, tls);
        let (mut sink, mut stream) = RUNTIME.block_on(connecting).expect("a connection").0.split();
        let (outgoing, mut to_send) = unbounded_channel();
        let (heard, incoming) = mpsc::channel();
        let write = async move {
            // After a failed write, the host's last words may still be there to read.
            while let Some(frame) = to_send.recv().await {
                _ = sink.send(frame).await;
            }
        };
        let read = async move {
            while let Some(Ok(frame)) = stream.next().await {
                let Message::Text(text) = frame else { continue };
                match serde_json::from_str(&text).expect("the host sends JSON") {
                    Value::Array(messages) => messages.into_iter().for_each(|message| _ = heard.send(message)),
                    message => _ = heard.send(message),
                }
            }
        };
        RUNTIME.spawn(futures_util::future::select(Box::pin(write), Box::pin(read)));
        Self { outgoing, incoming, heard: Vec::new(), welcome: Value::Null, room: Value::Null, seq: 0 }
    }

    #[track_caller]
    pub fn hello(host: SocketAddr, nick: &str) -> Self {
        Self::connect(host).greet(json!({"nick": nick}))
    }

    /// Says hello with these fields, and waits for the welcome.
    #[track_caller]
    pub fn greet(mut self, mut fields: Value) -> Self {
        (fields["type"], fields["protocol"]) = (json!("hello"), json!(1));
        self.send(fields);
        self.expect("welcome");
        self
    }

    /// A new connection with the same token and action counter.
    #[track_caller]
    pub fn again(&self, host: SocketAddr) -> Self {
        Self { seq: self.seq, ..Self::connect(host) }.greet(json!({"token": self.token()}))
    }

    pub fn token(&self) -> &str {
        self.welcome["token"].as_str().expect("a welcome")
    }

    pub fn code(&self) -> &str {
        self.room["code"].as_str().expect("a room")
    }

    /// The number of the last message of the match that has been read.
    pub fn last_n(&self) -> u64 {
        self.heard.iter().rev().find_map(|message| message["n"].as_u64()).unwrap_or(0)
    }

    /// Sends a frame. A closed connection shows when one reads.
    pub fn send(&self, frame: Value) {
        self.send_frame(frame.to_string());
    }

    pub fn send_frame(&self, frame: impl Into<Message>) {
        _ = self.outgoing.send(frame.into());
    }

    /// Sends the next action, and returns its number.
    pub fn act(&mut self, action: Value) -> u64 {
        self.seq += 1;
        self.send(json!({"type": "act", "seq": self.seq, "action": action}));
        self.seq
    }

    /// None once the host has closed the connection.
    #[track_caller]
    pub fn read(&mut self) -> Option<Value> {
        let message = match self.incoming.recv_timeout(WAIT_TIMEOUT) {
            Ok(message) => message,
            Err(mpsc::RecvTimeoutError::Disconnected) => return None,
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("nothing more came after {}", self.recent()),
        };
        match message["type"].as_str() {
            Some("welcome") => self.welcome = message.clone(),
            Some("room") => self.room = message.clone(),
            Some("match_started") => self.seq = 0,
            _ => {}
        }
        self.heard.push(message.clone());
        Some(message)
    }

    /// Reads on until a message fits. An error that does not fit fails the test.
    #[track_caller]
    pub fn until(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        let deadline = std::time::Instant::now() + WAIT_TIMEOUT;
        loop {
            let Some(message) = self.read() else { panic!("the host closed the connection after {}", self.recent()) };
            if fits(&message) {
                return message;
            }
            let goes_on = message["type"] != "error" && std::time::Instant::now() < deadline;
            assert!(goes_on, "the awaited message did not come; the last were {}", self.recent());
        }
    }

    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        self.until(|message| message["type"] == kind)
    }

    /// The next error must have this code. Returns its text.
    #[track_caller]
    pub fn expect_error(&mut self, code: &str) -> String {
        self.until(|message| message["code"] == code)["text"].as_str().expect("an error has a text").into()
    }

    /// The body of the next game message of this type.
    #[track_caller]
    pub fn expect_game(&mut self, kind: &str) -> Value {
        self.until(|message| message["message"]["type"] == kind)["message"].take()
    }

    /// Waits until the last action is acknowledged, if it is not already.
    #[track_caller]
    pub fn settle(&mut self) {
        let seq = self.seq;
        let covers = |message: &Value| message["type"] == "ack" && message["seq"].as_u64() >= Some(seq);
        let mut this_match = self.heard.iter().rev().take_while(|message| message["type"] != "match_started");
        if !this_match.any(covers) {
            self.until(covers);
        }
    }

    /// Reads to the end of the connection, and returns the last message.
    #[track_caller]
    pub fn expect_close(&mut self) -> Value {
        while self.read().is_some() {}
        self.heard.last().cloned().unwrap_or_default()
    }

    /// Returns the room's code.
    #[track_caller]
    pub fn create(&mut self, game: &str, options: Value) -> String {
        self.make_room(json!({"type": "create_room", "game": game, "options": options}))
    }

    /// Makes a correspondence room, and returns its code.
    #[track_caller]
    pub fn create_over_days(&mut self, game: &str, options: Value, days: u64) -> String {
        self.make_room(json!({"type": "create_room", "game": game, "options": options, "days_per_move": days}))
    }

    #[track_caller]
    fn make_room(&mut self, request: Value) -> String {
        let before = self.room["code"].clone();
        self.send(request);
        self.until(|message| message["type"] == "room" && message["code"] != before);
        self.code().into()
    }

    #[track_caller]
    pub fn my_matches(&mut self) -> Vec<Value> {
        self.send(json!({"type": "my_matches"}));
        serde_json::from_value(self.expect("my_matches")["matches"].take()).expect("a list")
    }

    /// Asks for the list after each word of a change, until it fits. The client must have given a `revision`.
    #[track_caller]
    pub fn until_listed(&mut self, fits: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        loop {
            let asked_at = self.heard.len();
            let list = self.my_matches();
            if fits(&list) {
                return list;
            } else if self.heard[asked_at..].iter().all(|message| message["type"] != "my_matches_changed") {
                self.expect("my_matches_changed");
            }
        }
    }

    /// Joins a room with a match, and takes the action counter from its catch-up.
    #[track_caller]
    pub fn come_back(&mut self, code: &str) {
        self.enter("join_room", code);
        self.seq = self.expect("reset")["seq"].as_u64().expect("a number");
    }

    #[track_caller]
    pub fn step_out(&mut self) {
        self.send(json!({"type": "step_out"}));
        let code = self.room["code"].clone();
        self.until(|message| message["type"] == "left_room" && message["code"] == code);
    }

    /// `how` is `join_room` or `watch_room`.
    #[track_caller]
    pub fn enter(&mut self, how: &str, code: &str) {
        self.send(json!({"type": how, "code": code}));
        self.until(|message| message["type"] == "room" && message["code"] == code);
    }

    fn recent(&self) -> Value {
        self.heard[self.heard.len().saturating_sub(6)..].into()
    }
}
