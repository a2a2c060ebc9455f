//! Web Push, against the test's own service. Its date and the host's clock are simulated.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use parlor_postgres::{Postgres, PostgresStore};
use parlor_server::Config;
use parlor_store::Store;
use parlor_test_support::database::SHARED;
use parlor_test_support::{Client, Served, wait_until};
use serde_json::{Value, json};

use crate::push_service::{PushService, SILENCE};

const GAMES: &[&[u8]] = &[parlor_games::CHESS];
const DAY: Duration = Duration::from_secs(86_400);
const FIRST_MOVE: &str = "Chess has started, and it is your move";
const YOUR_MOVE: &str = "Your move in Chess";
const DAY_LEFT: &str = "A day is left for your move in Chess";

fn configure(service: &PushService) -> impl FnOnce(&mut Config) {
    |config| (config.push_stand_in, config.hibernate_after_seconds) = (Some(service.stand_in.clone()), 0)
}

fn subscriber(host: &Served, service: &PushService, nick: &str) -> Client {
    let mut client = host.hello(nick);
    service.subscribe(&mut client, nick);
    client
}

fn look(client: &mut Client, looking: bool) {
    client.send(json!([{"type": "looking", "looking": looking}, {"type": "ping"}]));
    client.expect("pong");
}

fn link(host: &Served, first: &mut Client) -> Client {
    first.send(json!({"type": "link_device"}));
    let code = first.expect("device_code")["code"].take();
    Client::connect(host.address).greet(json!({"device_code": code}))
}

/// Its maker has White, and steps out.
fn invite(maker: &mut Client, days: u64) -> String {
    let code = maker.create_over_days("chess", json!({"white": "first"}), days);
    maker.step_out();
    code
}

fn accept(client: &mut Client, code: &str) {
    client.enter("join_room", code);
    client.expect("match_started");
}

fn play(client: &mut Client, code: &str, uci: &str) {
    client.come_back(code);
    client.act(json!({"type": "move", "uci": uci}));
    client.settle();
    client.step_out();
}

fn count(host: &Served, outcome: &str) -> usize {
    host.metric(&format!("parlor_pushes_total{{outcome=\"{outcome}\"}}")).unwrap_or_default() as usize
}

/// Returns once a new match of two others has had its push, by when any earlier one that is to go has gone too.
fn drain(host: &Served, service: &PushService) {
    let nick = format!("witness{}", crate::next_number());
    let mut witness = subscriber(host, service, &nick);
    look(&mut witness, false);
    accept(&mut host.hello(&format!("other {nick}")), &invite(&mut witness, 14));
    service.expect(&nick, 1);
}

#[test]
fn a_player_is_told_once_of_each_turn_that_they_have_not_seen_and_only_while_they_look_at_no_device() {
    let service = PushService::start();
    let host = Served::start_with(GAMES, configure(&service));
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|nick| subscriber(&host, &service, nick));
    look(&mut ann, false);
    let code = invite(&mut ann, 3);
    accept(&mut bo, &code);
    let first = service.expect("Ann", 1);
    assert_eq!([&first.alert["title"], &first.alert["body"], &first.alert["room"]], [FIRST_MOVE, "With Bo", &code]);
    let parts = &first.alert["parts"];
    assert_eq!(json!([parts["kind"], parts["others"], parts["count"]]), json!(["FirstMove", ["Bo"], 1]));
    assert!(FIRST_MOVE.starts_with(&format!("{} has", parts["game"].as_str().expect("a title"))));
    assert_eq!([&first.headers["urgency"], &first.contact], ["normal", &Config::default().push_contact]);
    assert!((250_000..=259_200).contains(&first.headers["ttl"].parse().unwrap()));

    // Bo sees the start and his first turn, and goes without a move.
    wait_until("Bo has seen the start", || count(&host, "seen") == 1);
    play(&mut ann, &code, "e2e4");
    wait_until("Bo has seen his turn", || count(&host, "seen") == 2);
    drop(bo.again(host.address));
    wait_until("the room sleeps", || host.metric("parlor_awake_rooms") == Some(0.0));
    host.pass_time(2 * DAY);
    let reminder = service.expect("Bo", 1);
    assert_eq!([&reminder.alert["title"], &json!(reminder.headers["urgency"])], [DAY_LEFT, "high"]);
    assert_eq!(host.metric("parlor_awake_rooms"), Some(0.0));

    // Ann's laptop shows the lobby, and is closed before she has opened the match.
    let laptop = link(&host, &mut ann);
    play(&mut bo.again(host.address), &code, "e7e5");
    drain(&host, &service);
    assert_eq!(service.titles("Ann"), [FIRST_MOVE]);
    assert_eq!(host.metric("parlor_held_pushes"), Some(1.0));
    drop(laptop);
    let second = service.expect("Ann", 2);
    assert_eq!(second.headers["topic"], first.headers["topic"]);
    assert_ne!(second.headers["topic"], reminder.headers["topic"]);
    drain(&host, &service);
    assert_eq!([service.titles("Ann"), service.titles("Bo")], [&[FIRST_MOVE, YOUR_MOVE][..], &[DAY_LEFT]]);
}

#[test]
fn a_push_outlasts_a_stop_in_its_middle_and_a_busy_service_but_not_its_turn() {
    let service = PushService::start();
    let mut host = Served::start_with(GAMES, configure(&service));
    let mut ann = subscriber(&host, &service, "Ann");
    [SILENCE, "429 Too Many Requests\r\nretry-after: 3000", "503 Busy"].iter().for_each(|it| service.answer("Ann", it));
    look(&mut ann, false);
    let code = invite(&mut ann, 1);
    accept(&mut host.hello("Bo"), &code);
    let first = service.expect("Ann", 1);

    host.restart(GAMES);
    service.pass_seconds(30);
    assert_eq!(service.expect("Ann", 2).alert, first.alert);
    wait_until("it is put off", || count(&host, "retried") == 1);
    host.restart(GAMES);
    service.pass_seconds(2000);
    drain(&host, &service);
    assert_eq!(service.received("Ann").len(), 2);
    service.pass_seconds(1000);
    service.expect("Ann", 3);
    wait_until("it is put off again", || count(&host, "retried") == 1);

    play(&mut ann.again(host.address), &code, "e2e4");
    service.pass_seconds(3600);
    drain(&host, &service);
    assert_eq!(service.titles("Ann"), [FIRST_MOVE; 3]);
}

#[test]
fn each_answer_of_a_service_has_its_effect_and_none_holds_the_others_up_or_leads_elsewhere() {
    let service = PushService::start();
    let host = Served::start_with(GAMES, configure(&service));
    // It is the test's own too, but the host has not been let in there.
    let closed = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    closed.set_nonblocking(true).unwrap();
    let mut ann = host.hello("Ann");
    let moved = format!("307 Moved\r\nlocation: {}/fine", service.origin());
    let endless = format!("201 Created{}", "\r\nx-filler: ".repeat(100) + &"x".repeat(1 << 20));
    let answers = [
        ("silent", SILENCE),
        ("unknown", "404 Not Found"),
        ("gone", "410 Gone"),
        ("small", "413 Too Large"),
        ("moved", &moved),
        ("endless", &endless),
        ("broken", "500 Oops"),
        ("fine", "201 Created"),
    ];
    for (name, answer) in answers {
        service.subscribe(&mut link(&host, &mut ann), name);
        service.answer(name, answer);
    }
    let mut private = service.subscription(&ann, "private");
    private["endpoint"] = format!("https://localhost:{}/private", closed.local_addr().unwrap().port()).into();
    ann.send(private);
    look(&mut ann, false);
    accept(&mut host.hello("Bo"), &invite(&mut ann, 3));

    let outcomes = || ["sent", "expired", "failed", "retried", "blocked"].map(|outcome| count(&host, outcome));
    wait_until("all but the silent one have an outcome", || outcomes() == [1, 2, 2, 2, 1]);
    assert_eq!(closed.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    service.pass_seconds(15);
    wait_until("two are sent at the second try", || count(&host, "sent") == 3);
    assert_eq!(answers.map(|(name, _)| service.received(name).len())[1..], [1, 1, 1, 1, 2, 2, 1]);

    let mut ann = ann.again(host.address);
    ann.send(json!({"type": "unsubscribe_push"}));
    let list = ann.expect("devices");
    let have_push = Vec::from_iter(list["devices"].as_array().unwrap().iter().map(|device| device["push"] == true));
    assert_eq!(have_push, [false, true, false, false, true, true, true, true, true]);
}

#[test]
fn a_bad_subscription_is_refused_with_the_cause_and_an_admin_can_turn_push_off() {
    let service = PushService::start();
    let mut host = Served::start_with(GAMES, configure(&service));
    let mut ann = subscriber(&host, &service, "Ann");
    let good = service.subscription(&ann, "other");
    let endpoint = good["endpoint"].as_str().unwrap();
    for (field, value, cause) in [
        ("endpoint", endpoint.replace("https", "http"), "https://"),
        ("endpoint", format!("https://{}/", host.address), "public address"),
        ("endpoint", endpoint.to_owned() + &"x".repeat(2048), "at most 2048 bytes"),
        ("p256dh", format!("B{}", "A".repeat(86)), "p256dh"),
        ("p256dh", String::new(), "p256dh"),
        ("auth", "A".repeat(23), "16 bytes"),
    ] {
        let mut bad = good.clone();
        bad[field] = value.into();
        ann.send(bad);
        assert!(ann.expect_error("bad_message").contains(cause), "{cause}");
    }

    host.config.push = false;
    host.restart(GAMES);
    let mut ann = ann.again(host.address);
    assert_eq!(ann.welcome["push_key"], Value::Null);
    ann.send(good);
    assert!(ann.expect_error("bad_message").contains("turned push off"));
    look(&mut ann, false);
    accept(&mut host.hello("Bo"), &invite(&mut ann, 3));

    // Her first subscription and the key are as they were.
    (host.config.push, host.config.push_contact) = (true, "mailto:admin@parlor.example".into());
    host.restart(GAMES);
    assert_eq!(service.expect("Ann", 1).contact, "mailto:admin@parlor.example");
}

#[test]
fn of_several_hosts_one_sends_each_push_and_knows_who_looks_at_another_and_a_takeover_loses_none() {
    let (service, url) = (PushService::start(), SHARED.database());
    let open = |_: &Path| Arc::new(PostgresStore::new(Postgres::open(&url).unwrap())) as Arc<dyn Store>;
    let [mut first, second] = [(); 2].map(|()| Served::start_on(GAMES, open, configure(&service)));
    // The hosts' clocks differ by much.
    second.pass_time(10 * DAY);
    let mut ann = subscriber(&first, &service, "Ann");
    if ann.welcome["hosts"][1].is_null() && !ann.heard.iter().any(|message| message["type"] == "hosts") {
        ann.expect("hosts");
    }
    look(&mut ann, false);
    let mut laptop = link(&second, &mut ann);
    assert_eq!(laptop.welcome["push_key"], ann.welcome["push_key"]);
    accept(&mut first.hello("Bo"), &invite(&mut ann, 3));
    drain(&first, &service);
    assert_eq!(service.received("Ann").len(), 0);

    first.stop();
    wait_until("the push waits on the other host", || second.metric("parlor_held_pushes") == Some(1.0));
    look(&mut laptop, false);
    assert!((250_000..=259_200).contains(&service.expect("Ann", 1).headers["ttl"].parse().unwrap()));
    second.pass_time(2 * DAY - DAY / 24);
    drain(&second, &service);
    assert_eq!(service.titles("Ann"), [FIRST_MOVE]);
    second.pass_time(DAY / 24);
    service.expect("Ann", 2);
    assert_eq!(service.titles("Ann"), [FIRST_MOVE, DAY_LEFT]);
}
