//! No sequence of frames panics the host: requests in any order, and real actions with any part changed.

use std::sync::Once;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;
use parlor_model::Body;
use parlor_protocol::{ErrorCode, HostMessage, decode_frame};
use parlor_sandbox::Module;
use parlor_server::Host;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::crowd::WAIT_TIMEOUT;
use crate::disk::Disk;
use crate::games::{GAMES, random_options};
use crate::{Random, hosting, setting, simulation};

const SEQUENCES: u64 = 12;
const FRAMES: usize = 150;

/// A task that panics only ends, so nothing else would show it.
static PANICS: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn record_panics() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if panic.location().is_none_or(|location| !location.file().starts_with("tests")) {
                PANICS.lock().push(panic.to_string());
            }
            report(panic);
        }));
    });
}

struct Peer {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    token: Value,
    /// The number of its last action that was not turned away.
    seq: u64,
}

/// Three connections that take turns at random.
struct RandomPeers<'a> {
    host: &'a Host,
    module: &'a Module,
    actions: &'a [&'a Body],
    random: Random,
    peers: Vec<Peer>,
    code: Value,
    match_id: Value,
    game_messages: usize,
}

impl RandomPeers<'_> {
    async fn connect(&mut self, token: Value) -> Result<()> {
        let (socket, _) = connect_async_with_config(format!("ws://{}/ws", self.host.address()), None, true).await?;
        let nick = self.random.random::<u64>().to_string();
        let hello = json!({"type": "hello", "protocol": 1, "nick": nick, "token": token});
        self.peers.push(Peer { socket, token, seq: 0 });
        ensure!(self.send(self.peers.len() - 1, hello.to_string()).await?, "a hello got no answer");
        Ok(())
    }

    /// Reads until the host has taken the frame in. Returns whether the connection is still open.
    async fn send(&mut self, index: usize, frame: impl Into<Message>) -> Result<bool> {
        let ping = self.random.random();
        for frame in [frame.into(), json!({"type": "ping", "id": ping}).to_string().into()] {
            if self.peers[index].socket.send(frame).await.is_err() {
                return Ok(false);
            }
        }
        self.read_until(index, |message| matches!(message, HostMessage::Pong { id, .. } if *id == Some(ping))).await
    }

    /// Returns whether the connection is still open.
    async fn read_until(&mut self, index: usize, is_awaited: impl Fn(&HostMessage) -> bool) -> Result<bool> {
        let peer = &mut self.peers[index];
        let deadline = Instant::now() + WAIT_TIMEOUT;
        let mut has_come = false;
        while !has_come {
            let frame = timeout_at(deadline, peer.socket.next()).await.context("the host hangs")?;
            let Some(Ok(frame)) = frame else { return Ok(false) };
            let Message::Text(frame) = frame else { continue };
            for message in decode_frame(&frame) {
                let message = message?;
                has_come |= is_awaited(&message);
                match message {
                    HostMessage::Welcome(welcome) => peer.token = json!(welcome.token),
                    HostMessage::Room(room) => self.code = json!(room.code),
                    HostMessage::MatchStarted { match_id } => (self.match_id, peer.seq) = (json!(match_id), 0),
                    HostMessage::Reset { seq, .. } => peer.seq = seq,
                    HostMessage::Game(_) => self.game_messages += 1,
                    HostMessage::Error(error) => match error.code {
                        ErrorCode::ModuleFailed => bail!("the game failed: {error}"),
                        ErrorCode::OutOfOrder => peer.seq = expected_number(&error.text).saturating_sub(1),
                        _ => {}
                    },
                    _ => {}
                }
            }
        }
        Ok(true)
    }

    async fn run(&mut self) -> Result<()> {
        for _ in 0..3 {
            self.connect(Value::Null).await?;
        }
        // Left to chance, few sequences would get as far as a match.
        self.send(0, json!({"type": "create_room", "game": self.module.manifest().id}).to_string()).await?;
        if self.code.is_null() {
            self.read_until(0, |message| matches!(message, HostMessage::Room(_))).await?;
        }
        self.send(1, json!({"type": "join_room", "code": self.code}).to_string()).await?;
        for _ in 2..self.module.manifest().min_seats {
            self.send(0, json!({"type": "add_bot", "level": 0}).to_string()).await?;
        }
        self.send(0, json!({"type": "start"}).to_string()).await?;
        for _ in 0..FRAMES {
            let index = self.random.random_range(0..self.peers.len());
            let frame = self.frame(index);
            let is_open = self.send(index, frame.clone()).await.with_context(|| format!("after {frame:?}"))?;
            if !is_open || self.random.random_ratio(1, 40) {
                let old = self.peers.swap_remove(index);
                self.connect(old.token.clone()).await?;
            }
        }
        Ok(())
    }

    fn frame(&mut self, index: usize) -> Message {
        let mut text = match self.random.random_range(0..10) {
            0 => Value::from_iter((0..self.random.random_range(0..6)).map(|_| self.message(index))),
            _ => self.message(index),
        }
        .to_string();
        match self.random.random_range(0..40) {
            0 => return Message::binary(text),
            1 => text.truncate(text.floor_char_boundary(self.random.random_range(0..text.len()))),
            _ => {}
        }
        text.into()
    }

    fn message(&mut self, index: usize) -> Value {
        let is_action = self.random.random();
        let mut message = if is_action { self.action(index) } else { self.request() };
        if self.random.random_ratio(1, 3) {
            let part = if is_action && self.random.random_ratio(3, 4) { &mut message["action"] } else { &mut message };
            mutate(part, &mut self.random);
        }
        message
    }

    fn action(&mut self, index: usize) -> Value {
        self.peers[index].seq += 1;
        let action = self.actions.choose(&mut self.random);
        let at = self.random.random_range(0..400);
        json!({"type": "act", "seq": self.peers[index].seq, "at": at, "action": action})
    }

    fn request(&mut self) -> Value {
        const TYPES: &str = "hello create_room join_room join_room watch_room quick_match leave_room configure add_bot \
                             kick start start rematch rematch loaded screen_failed resume resume chat watch_lobby \
                             unwatch_lobby history leaderboard";
        let random = &mut self.random;
        let other = GAMES.choose(random).expect("a game");
        let game = if random.random_ratio(1, 4) { other.manifest() } else { self.module.manifest() };
        // Unknown fields are ignored, so one set of them serves every type.
        json!({
            "type": TYPES.split(' ').choose(random), "protocol": 1, "game": game.id, "code": self.code,
            "options": random_options(game, random), "private": random.random::<bool>(), "level": 0,
            "seat": random.random_range(0..3), "hash": self.module.hash(), "cause": "\u{1b}[2J", "text": "hello",
            "after": random.random_range(0..20), "match": self.match_id, "before": self.match_id,
        })
    }
}

/// The number that a refusal says is next. Without it, one dropped action would keep all later ones from the game.
fn expected_number(refusal: &str) -> u64 {
    refusal.split(' ').find_map(|word| word.parse().ok()).unwrap_or_default()
}

/// Replaces one part, at any depth.
fn mutate(value: &mut Value, random: &mut Random) {
    let inner = match value {
        Value::Object(fields) => fields.values_mut().choose(random),
        Value::Array(items) => items.iter_mut().choose(random),
        _ => None,
    };
    match inner.filter(|_| random.random_ratio(9, 10)) {
        Some(inner) => mutate(inner, random),
        None => {
            let extremes = json!([
                null, true, 0, 1, -1, 9, 34, 64, 255, 256, 65_536, u32::MAX, i64::MIN, i64::MAX, u64::MAX, 0.5, 1e308,
                "", " ", "\0", "é🀄\u{202e}", "x".repeat(5000), [], [[]], vec![0; 300], {}, {"type": ""}
            ]);
            *value = extremes.as_array().and_then(|extremes| extremes.choose(random)).cloned().unwrap_or_default();
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn no_sequence_of_frames_panics_the_host_or_a_game() -> Result<()> {
    record_panics();
    let disk = Disk::new();
    let host = hosting::start_on(&disk, parlor_games::ALL).await?;
    let sequences = setting("PARLOR_FRAME_SEQUENCES")?.unwrap_or(SEQUENCES);
    let mut seeds = Random::seed_from_u64(setting("PARLOR_SEED")?.unwrap_or(0));
    for module in GAMES.iter() {
        let played = simulation::play(module, 0, 100)?;
        let actions = &played.actions();
        let mut game_messages = 0;
        for sequence in 0..sequences {
            let random = Random::from_rng(&mut seeds);
            let (peers, code, match_id) = Default::default();
            let mut random_peers =
                RandomPeers { host: &host, module, actions, random, peers, code, match_id, game_messages };
            let survived = random_peers.run().await;
            assert_eq!(*PANICS.lock(), [""; 0], "{}, sequence {sequence}", module.manifest().id);
            survived.with_context(|| format!("{}, sequence {sequence}", module.manifest().id))?;
            game_messages = random_peers.game_messages;
        }
        println!("{}: {game_messages} game messages came back", module.manifest().id);
        assert!(game_messages as u64 > sequences, "the frames hardly reached {}", module.manifest().id);
    }
    host.shut_down().await;
    assert_eq!(*PANICS.lock(), [""; 0]);
    Ok(())
}
