//! One player keeps thirty correspondence matches going for a month, from two devices, on hosts that come and go.
//!
//! The hosts, their sockets and their PostgreSQL are real. Only the days are not: the test moves the hosts' clocks on.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parlor_postgres::Postgres;
use parlor_server::{Config, Host, StartError};
use parlor_store::sql::{self, Access, Database, Failure, Sql, SqlStore};
use parlor_store::{Cluster, HostId};
use parlor_test_modules::ROTA;
use parlor_test_support::database::{SHARED, psql};
use parlor_test_support::{Client, RUNTIME, code_cache, eventually};
use serde_json::{Value, json};
use tempfile::TempDir;

const DAY: Duration = Duration::from_secs(86_400);

/// A database that a dead host cannot reach, so that its stop stores nothing more.
struct Mortal {
    database: Postgres,
    is_dead: Arc<AtomicBool>,
}

impl Database for Mortal {
    fn transact<T>(&self, access: Access, work: impl FnOnce(&dyn Sql) -> sql::Result<T>) -> sql::Result<T> {
        if self.is_dead.load(Ordering::Relaxed) {
            return Err(Failure::Other("the host was killed".into()));
        }
        self.database.transact(access, work)
    }

    fn host(&self) -> HostId {
        self.database.host()
    }

    fn explain(&self, failure: Failure) -> parlor_store::Error {
        self.database.explain(failure)
    }

    fn back_up(&self, to: &Path) -> parlor_store::Result<()> {
        self.database.back_up(to)
    }

    fn cluster(&self) -> Option<&dyn Cluster> {
        self.database.cluster()
    }
}

struct Member {
    host: Host,
    is_dead: Arc<AtomicBool>,
    _data: TempDir,
}

impl Member {
    fn start(url: &str, port: u16, lease_seconds: u32) -> Self {
        let (data, is_dead) = (TempDir::new().expect("a folder"), Arc::new(AtomicBool::new(false)));
        let (listen, code_cache) = ((Ipv4Addr::LOCALHOST, port).into(), Some(code_cache()));
        let config = Config { listen, data: data.path().into(), code_cache, lease_seconds, ..Config::default() };
        let host = eventually("the port is free", || {
            let database = Mortal { database: Postgres::open(url).expect("a database"), is_dead: is_dead.clone() };
            match RUNTIME.block_on(Host::start_on(config.clone(), &[ROTA], Arc::new(SqlStore::new(database)))) {
                Err(StartError::PortInUse(_)) => None,
                started => Some(started.expect("the host starts")),
            }
        });
        Self { host, is_dead, _data: data }
    }

    /// Returns its port. Its lease, which is long enough for a busy machine, runs out at once.
    fn kill(self, url: &str) -> u16 {
        let port = self.host.address().port();
        self.is_dead.store(true, Ordering::Relaxed);
        drop(self);
        psql(url, &format!("UPDATE hosts SET lease = '0' WHERE url LIKE '%:{port}/ws'"));
        port
    }
}

/// What the test knows of a match, whatever a host says. Ann has seat 0.
struct Game {
    code: String,
    days: u32,
    opponent: usize,
    moves: u64,
    /// On the test's calendar.
    due: Duration,
    /// A host's clock also counts the real time since then, at most.
    turn_began: Instant,
}

struct Month {
    address: SocketAddr,
    /// Ann's two devices, and then her three opponents.
    tokens: Vec<String>,
    games: Vec<Game>,
    now: Duration,
}

impl Month {
    fn begin(address: SocketAddr) -> Self {
        let mut phone = Client::hello(address, "Ann");
        phone.send(json!({"type": "link_device"}));
        let laptop = Client::connect(address).greet(json!({"device_code": phone.expect("device_code")["code"]}));
        let mut clients = vec![phone, laptop];
        clients.extend(["Bo", "Cy", "Dee"].map(|nick| Client::hello(address, nick)));
        let mut games = Vec::new();
        for number in 0..30 {
            let (days, opponent, turn_began) = (number as u32 % 14 + 1, 2 + number % 3, Instant::now());
            let code = clients[number % 2].create_over_days("rota", json!({}), days.into());
            clients[number % 2].step_out();
            clients[opponent].enter("join_room", &code);
            games.push(Game { code, days, opponent, moves: 0, due: days * DAY, turn_began });
        }
        Self { address, tokens: clients.iter().map(|it| it.token().into()).collect(), games, now: Duration::ZERO }
    }

    fn connect(&self, who: usize, address: SocketAddr) -> Client {
        let client = Client::connect(address).greet(json!({"token": self.tokens[who], "revision": 1}));
        assert_eq!(client.welcome["room"], Value::Null);
        client
    }

    fn pass(&mut self, host: &Host, time: Duration) {
        RUNTIME.block_on(host.pass_time(time));
        self.now += time;
    }

    /// Ann's list must have each match, in order, with the right turn and deadline.
    fn check_list(&self, ann: &mut Client) -> Vec<Value> {
        let before = clock(ann);
        let list = ann.my_matches();
        let after = clock(ann);
        assert_eq!(list.len(), self.games.len());
        assert!(list.is_sorted_by_key(|line| (line["your_move"] == false, line["deadline"].as_u64())));
        for game in &self.games {
            let line = list.iter().find(|line| line["code"] == game.code).expect("every match is listed");
            assert_eq!(line["your_move"], game.moves.is_multiple_of(2), "{line}");
            let left = game.due - self.now;
            let right = before + left - game.turn_began.elapsed()..=after + left;
            let deadline = Duration::from_millis(line["deadline"].as_u64().expect("a deadline"));
            assert!(right.contains(&deadline), "after {:?}, {right:?} is right for {line}", self.now);
        }
        list
    }

    /// Everyone moves where the days would run out by tomorrow, and nowhere else. Returns Ann's connection.
    fn play(&mut self, device: usize) -> Client {
        let mut clients = [device, 2, 3, 4].map(|who| self.connect(who, self.address));
        let list = self.check_list(&mut clients[0]);
        for game in self.games.iter_mut().filter(|game| game.due <= self.now + DAY) {
            let mover = &mut clients[if game.moves.is_multiple_of(2) { 0 } else { game.opponent - 1 }];
            mover.come_back(&game.code);
            assert_eq!(mover.expect_game("state")["count"], game.moves);
            assert!(list.iter().any(|line| line["code"] == game.code && line["deadline"] == mover.room["deadline"]));
            (game.moves, game.due, game.turn_began) = (game.moves + 1, self.now + game.days * DAY, Instant::now());
            mover.act(json!({"type": "go"}));
            mover.expect("ack");
        }
        clients.into_iter().next().expect("Ann")
    }
}

fn clock(client: &mut Client) -> Duration {
    client.send(json!({"type": "ping"}));
    Duration::from_millis(client.expect("pong")["time"].as_u64().expect("a time"))
}

/// Waits until a host has all the rooms.
fn await_takeover(url: &str, host: &Host) {
    let others = format!(
        "SELECT count(*) FROM rooms WHERE host IS DISTINCT FROM (SELECT id FROM hosts WHERE url = 'ws://{}/ws')",
        host.address()
    );
    eventually("the rooms are taken over", || (psql(url, &others) == "0").then_some(()));
}

#[test]
fn thirty_matches_go_on_for_a_month_from_two_devices_through_kills_a_swap_and_a_takeover() {
    let url = SHARED.database();
    let mut serving = Member::start(&url, 0, 600);
    let mut month = Month::begin(serving.host.address());
    let (mut heir, mut elsewhere) = (None, None);
    // Nobody enters this room again, so only a timer that has passed from host to host can end its first turn.
    let mut idle = Client::hello(month.address, "Idle");
    let mut patient = Client::hello(month.address, "Patient");
    let mut abandoned_at = None;

    for day in 0..31_u32 {
        let _ann = month.play(day as usize % 2);
        match day {
            3 | 12 => {
                let port = serving.kill(&url);
                serving = Member::start(&url, port, 600);
                await_takeover(&url, &serving.host);
            }
            7 => {
                // A custom section makes it another version.
                let change = RUNTIME.block_on(serving.host.install([ROTA, b"\0\x02\x012"].concat())).unwrap();
                assert_eq!(change.moved, 30);
            }
            10 => {
                [idle, patient] = [idle, patient].map(|client| client.again(month.address));
                patient.enter("join_room", &idle.create_over_days("rota", json!({}), 14));
                idle.step_out();
                patient.step_out();
                abandoned_at = Some(month.now);
            }
            13 => {
                // The heir's clock is a year ahead, and no match is charged for that.
                let started = heir.insert(Member::start(&url, 0, 4));
                RUNTIME.block_on(started.host.pass_time(365 * DAY));
            }
            16 => {
                let heir = heir.as_ref().unwrap().host.address();
                month.check_list(elsewhere.insert(month.connect(0, heir)));
            }
            17 => _ = elsewhere.take().unwrap().expect("my_matches_changed"),
            18 => {
                serving.kill(&url);
                serving = heir.take().unwrap();
                month.address = serving.host.address();
                await_takeover(&url, &serving.host);
            }
            _ => {}
        }
        if let Some(since) = abandoned_at.map(|at| month.now - at).filter(|since| *since > 13 * DAY) {
            let mut patient = Client::connect(month.address).greet(json!({"token": patient.token(), "revision": 1}));
            patient.until_listed(|list| list[0]["your_move"] == (since > 14 * DAY));
        }
        month.pass(&serving.host, DAY - Duration::from_secs(600));
    }

    let [mut phone, mut laptop] = [0, 1].map(|device| month.connect(device, month.address));
    let mut opponents = [2, 3, 4].map(|who| month.connect(who, month.address));
    month.check_list(&mut phone);
    for game in &month.games {
        let opponent = &mut opponents[game.opponent - 2];
        opponent.come_back(&game.code);
        assert_eq!(opponent.expect_game("state")["count"], game.moves);
        opponent.act(json!({"type": "end"}));
        opponent.expect("match_over");
    }
    laptop.until_listed(|list| list.len() == 30 && list.iter().all(|line| line["state"] == "waiting"));
    month.games.iter().for_each(|game| laptop.come_back(&game.code));
    phone.until_listed(<[Value]>::is_empty);
    phone.send(json!({"type": "profile", "nick": "Ann"}));
    let standing = phone.expect("profile")["ratings"]["rota"].take();
    assert_eq!(json!([standing["matches"], standing["wins"]]), json!([30, 30]));
}
