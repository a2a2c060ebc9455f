//! A session on simulated time, with the test in the host's place.

use std::time::{Duration, Instant};

use parlor_client_core::{Command, Event, Feed, Hello, Opening, Session};
use parlor_model::{Body, MatchId, MatchTime, ModuleHash, StampedAction};
use serde_json::{Value, json};

pub(crate) const CODE: &str = "ABC234";
pub(crate) const MATCH: MatchId = MatchId([1; 8]);
pub(crate) const HASH: ModuleHash = ModuleHash([2; 32]);

pub(crate) struct Wire {
    pub(crate) session: Session,
    /// Milliseconds since the test began, which is also the host's time unless the test says otherwise.
    pub(crate) time: u64,
    /// Each address that was dialled, and when.
    pub(crate) dialled: Vec<(u64, String)>,
    /// The id of each ping, and when it was sent.
    pub(crate) pings: Vec<(u64, u64)>,
    pub(crate) longest_frame: usize,
    /// The host's, for its welcomes.
    pub(crate) revision: u32,
    sent: Vec<Value>,
    zero: Instant,
}

impl Wire {
    pub(crate) fn dialling(address: &str, seed: u64) -> Self {
        Self::with_hello(address, Hello { nick: Some("Ann".into()), loads: true, ..Hello::default() }, seed)
    }

    pub(crate) fn with_hello(address: &str, hello: Hello, seed: u64) -> Self {
        #[expect(clippy::disallowed_methods, reason = "an `Instant` can be made in no other way")]
        let zero = Instant::now();
        let session = Session::new(zero, address.parse().expect("an address"), hello, seed);
        let mut wire = Self {
            session,
            time: 0,
            dialled: Vec::new(),
            pings: Vec::new(),
            longest_frame: 0,
            revision: 0,
            sent: Vec::new(),
            zero,
        };
        wire.poll();
        wire
    }

    pub(crate) fn online() -> Self {
        let mut wire = Self::dialling("example.org", 1);
        wire.welcome(None);
        wire.sent();
        wire
    }

    /// In seat 0 of a match that has just started, with its screen open.
    pub(crate) fn playing() -> Self {
        let mut wire = Self::online();
        wire.hear(json!([room(), {"type": "match_started", "match": MATCH}]));
        wire.open();
        wire
    }

    pub(crate) fn now(&self) -> Instant {
        self.zero + Duration::from_millis(self.time)
    }

    pub(crate) fn welcome(&mut self, room: Option<&str>) {
        self.session.socket_opened(self.now());
        self.hear(json!({
            "type": "welcome", "token": "secret", "nick": "Ann", "games": [], "room": room, "name": "Test",
            "clock": {"time": self.time, "epoch": 1, "running": true}, "revision": self.revision,
        }));
    }

    pub(crate) fn hear(&mut self, frame: Value) {
        self.session.receive(self.now(), &frame.to_string());
        self.poll();
    }

    pub(crate) fn wait(&mut self, millis: u64) {
        for _ in 0..millis {
            self.time += 1;
            if self.session.deadline().is_some_and(|deadline| deadline <= self.now()) {
                self.poll();
            }
        }
    }

    /// Breaks the socket, and waits until the session dials again.
    pub(crate) fn cut(&mut self) {
        self.session.socket_lost(self.now(), "cut".into());
        self.redial();
    }

    pub(crate) fn redial(&mut self) {
        let before = self.dialled.len();
        let since = self.time;
        while self.dialled.len() == before {
            assert!(self.time < since + 20_000, "it never dialled");
            self.wait(1);
        }
        self.sent.clear();
    }

    pub(crate) fn open(&mut self) -> Opening {
        self.session.open_screen().expect("a screen to open")
    }

    pub(crate) fn feed(&mut self) -> Feed {
        self.session.feed(self.now()).expect("an open screen")
    }

    pub(crate) fn act(&mut self, name: &str) {
        self.session.act(MATCH, action(name));
        self.poll();
    }

    /// What was sent since the last call, but for pings.
    pub(crate) fn sent(&mut self) -> Vec<Value> {
        self.poll();
        std::mem::take(&mut self.sent)
    }

    /// The same in short: `resume`, or `act 1 left`.
    pub(crate) fn said(&mut self) -> Vec<String> {
        let short = |message: Value| match message["action"]["type"].as_str() {
            Some(name) => format!("act {} {name}", message["seq"]),
            None => message["type"].as_str().expect("a type").to_owned(),
        };
        self.sent().into_iter().map(short).collect()
    }

    pub(crate) fn events(&mut self) -> Vec<Event> {
        std::iter::from_fn(|| self.session.next_event()).collect()
    }

    fn poll(&mut self) {
        for command in self.session.poll(self.now()) {
            match command {
                Command::Connect(address) => self.dialled.push((self.time, address.to_string())),
                Command::Disconnect => {}
                Command::Send(text) => {
                    self.longest_frame = self.longest_frame.max(text.len());
                    let frame: Value = serde_json::from_str(&text).expect("JSON");
                    match (frame.as_array(), frame["id"].as_u64()) {
                        (Some(messages), _) => self.sent.extend(messages.clone()),
                        (None, Some(id)) => self.pings.push((id, self.time)),
                        (None, None) => self.sent.push(frame),
                    }
                }
            }
        }
    }
}

pub(crate) fn body(name: &str) -> Body {
    Body::new(json!({"type": name}).to_string()).expect("a body")
}

pub(crate) fn action(name: &str) -> StampedAction {
    StampedAction { at: MatchTime(0), body: body(name) }
}

pub(crate) fn game(n: Option<u64>, seq: u64, name: &str) -> Value {
    json!({"type": "game", "n": n, "seq": seq, "message": {"type": name}})
}

pub(crate) fn error(code: &str, seq: Option<u64>) -> Value {
    json!({"type": "error", "code": code, "text": "no", "seq": seq})
}

pub(crate) fn room() -> Value {
    json!({
        "type": "room", "code": CODE, "game": "any", "hash": HASH, "state": "playing", "private": false,
        "options": {}, "secret_options": [], "practice": false, "seats": [], "seat": 0, "owner": 0,
        "spectators": [], "spectator_count": 0,
        "match": {
            "id": MATCH, "hash": HASH, "options": {}, "rewind": 400, "rated": false, "players": [], "seat": 0,
            "origin": 0,
        },
    })
}
