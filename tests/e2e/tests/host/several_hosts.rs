//! Hosts that share one PostgreSQL.

use parlor_protocol::{Challenge, Token};
use parlor_test_modules::{RELAY, RELAY_SECOND};
use parlor_test_support::database::{PASSWORD, SHARED, Server, psql};
use parlor_test_support::proxy::Proxy;
use parlor_test_support::{Client, HostProcess, Ran, eventually};
use serde_json::{Value, json};

use crate::{numbered, pair, process, save};

/// No host loses its lease to a busy machine.
pub(crate) fn member(database: &str) -> HostProcess {
    process(&format!("database = '{database}'\nlease_seconds = 600\nseat_hold_seconds = 3600"))
}

/// Returns once each knows the other, and has the relay game.
pub(crate) fn two_hosts(database: &str) -> [HostProcess; 2] {
    let first = member(database);
    first.admin(&["module", "install", &save(&first, RELAY)]).success();
    let hosts = [first, member(database)];
    eventually("the hosts have met", || {
        let mut client = Client::hello(hosts[0].address, &format!("scout {}", crate::next_number()));
        (client.welcome["hosts"].take() == json!(hosts.each_ref().map(url))).then_some(())
    });
    hosts
}

pub(crate) fn url(host: &HostProcess) -> String {
    format!("ws://{}/ws", host.address)
}

/// One of two hosts gets SIGSTOP, and misses all notices until it has had SIGCONT.
pub(crate) fn stop_and_deafen(host: &HostProcess, database: &str) {
    let listeners = "FROM pg_stat_activity WHERE datname = current_database() AND query = 'LISTEN parlor'";
    eventually("both listen", || (psql(database, &format!("SELECT count(*) {listeners}")) == "2").then_some(()));
    host.signal("STOP");
    psql(database, &format!("SELECT pg_terminate_backend(pid, 60000) {listeners}"));
}

fn relay(client: &mut Client) -> Value {
    client.act(json!({"type": "go"}));
    client.settle();
    numbered(client).pop().expect("a message")["message"].take()
}

#[test]
fn players_lobby_and_results_are_the_same_on_each_host() {
    let [one, other] = two_hosts(&SHARED.database());
    let (mut ann, mut bob) = (Client::hello(one.address, "Ann"), Client::hello(other.address, "Bob"));
    let mut rival = Client::connect(other.address);
    rival.send(json!({"type": "hello", "protocol": 1, "nick": "ANN"}));
    rival.expect_error("nick_taken");
    for (speaker, text) in [(&mut ann, "hello"), (&mut bob, "hi")] {
        speaker.send(json!({"type": "chat", "text": text}));
        speaker.until(|line| line["text"] == text);
    }
    assert_eq!(ann.expect("chat")["text"], "hi");
    let lines = bob.heard.iter().filter(|message| message["type"] == "chat");
    assert_eq!(lines.map(|line| &line["text"]).collect::<Vec<_>>(), ["hello", "hi"]);

    let code = ann.create("relay", json!({}));
    bob.send(json!({"type": "watch_lobby"}));
    bob.until(|lobby| lobby["rooms"][0]["code"] == code && lobby["online"] == json!(["Ann", "Bob"]));
    bob.send(json!({"type": "join_room", "code": code}));
    assert_eq!(bob.expect("moved")["url"], url(&one));
    let mut moved = bob.again(one.address);
    bob.expect_error("replaced");
    moved.enter("join_room", &code);
    moved.expect("match_started");

    let mut strayed = ann.again(other.address);
    assert_eq!(strayed.welcome["room"], code);
    assert_eq!(strayed.expect_close(), json!({"type": "moved", "url": url(&one)}));
    moved.act(json!({"type": "end"}));
    let id = ann.expect("match_over")["match"].take();
    let mut cy = Client::hello(other.address, "Cy");
    cy.send(json!([{"type": "history"}, {"type": "leaderboard", "game": "relay"}]));
    assert_eq!(cy.expect("history")["matches"][0]["id"], id);
    assert_eq!(cy.expect("leaderboard")["top"][0]["nick"], "Bob");
}

#[test]
fn two_who_ask_different_hosts_for_a_quick_match_together_meet() {
    let hosts = two_hosts(&SHARED.database());
    let quick = json!({"type": "quick_match", "game": "relay"});
    for round in 0..3 {
        let mut clients = [0, 1].map(|index| Client::hello(hosts[index].address, &format!("{index} in {round}")));
        clients.iter().for_each(|client| client.send(quick.clone()));
        let answers = clients.each_mut().map(|client| client.until(|it| it["type"] == "room" || it["type"] == "moved"));
        let sent_on = answers.iter().position(|answer| answer["type"] == "moved").expect("only one made a room");
        let mut follower = clients[sent_on].again(hosts[1 - sent_on].address);
        follower.send(quick.clone());
        follower.expect("match_started");
        assert_eq!(follower.room["code"], answers[1 - sent_on]["code"]);
    }
}

#[test]
fn a_change_of_modules_reaches_a_host_that_was_deaf_or_down() {
    let database = SHARED.database();
    let [one, mut other] = two_hosts(&database);
    let [mut ann, _bob] = pair(other.address, "relay", json!({}), false);
    stop_and_deafen(&other, &database);
    one.admin(&["module", "install", &save(&one, RELAY_SECOND)]).success();
    other.signal("CONT");
    ann.expect("module_changed");
    assert_eq!(relay(&mut ann)["version"], 2);
    assert!(
        one.admin(&["module", "list"]).success().lines().any(|line| line.contains("2.0.0") && line.contains(" 1 "))
    );

    assert!(other.terminate().success());
    one.admin(&["module", "rollback", "relay"]).success();
    other.restart();
    let [mut cy, _di] = pair(other.address, "relay", json!({}), false);
    assert_eq!(relay(&mut cy)["version"], 1);
}

#[test]
fn an_admin_of_one_host_reaches_the_rooms_and_players_of_another() {
    let [one, other] = two_hosts(&SHARED.database());
    let [mut ann, mut bob] = pair(other.address, "relay", json!({}), false);
    let code = ann.code().to_owned();
    let nick = |client: &Client| client.welcome["nick"].as_str().unwrap().to_owned();
    assert!(one.admin(&["room", "list"]).success().contains(&code));
    one.admin(&["announce", "Soon"]).success();
    assert_eq!(ann.expect("announcement")["text"], "Soon");
    one.admin(&["room", "close", &code]).success();
    ann.expect("left_room");
    one.admin(&["kick", &nick(&ann)]).success();
    ann.expect_error("kicked");
    one.admin(&["ban", &nick(&bob)]).success();
    bob.expect_error("banned");
    assert!(other.admin(&["bans"]).success().contains(&nick(&bob)));
}

#[test]
fn a_host_that_stops_hands_its_match_over_with_its_clock() {
    let [mut one, other] = two_hosts(&SHARED.database());
    let [mut ann, _bob] = pair(one.address, "relay", json!({}), false);
    relay(&mut ann);
    let match_time = |client: &mut Client| {
        client.send(json!({"type": "ping"}));
        client.expect("pong")["time"].as_u64().unwrap() - client.room["match"]["origin"].as_u64().unwrap()
    };
    let started = std::time::Instant::now();
    let before = match_time(&mut ann);
    assert!(one.terminate().success());
    assert_eq!(ann.expect_close(), json!({"type": "moved", "url": url(&other)}));
    // The lease has ten minutes to run.
    let mut back = ann.again(other.address);
    back.send(json!({"type": "resume", "after": 0}));
    assert_eq!(back.expect_game("relayed")["count"], 1);
    assert_eq!(relay(&mut back)["count"], 2);
    let after = match_time(&mut back);
    assert!((before..=before + started.elapsed().as_millis() as u64 + 1).contains(&after), "{before} to {after}");
}

#[test]
fn while_the_database_is_down_the_match_is_paused_and_then_it_goes_on() {
    let server = Server::start();
    let [one, _other] = two_hosts(&server.database());
    let [mut ann, mut bob] = pair(one.address, "relay", json!({}), false);
    relay(&mut ann);
    server.stop();
    let seq = ann.act(json!({"type": "go"}));
    let heard = ann.heard.len();
    for client in [&mut ann, &mut bob] {
        client.until(|message| message["type"] == "clock" && message["running"] == false);
    }
    assert!(ann.heard[heard..].iter().all(|message| message["seq"] != seq));
    assert_eq!(parlor_test_support::request(one.address, "GET /healthz", None, &[]).status, 503);
    server.resume();
    ann.settle();
    assert_eq!(bob.expect_game("relayed")["count"], 2);
    assert_eq!(relay(&mut bob)["count"], 3);
}

#[test]
fn a_match_goes_on_when_a_proxy_stops_serving_the_open_connections_to_the_database() {
    let proxy = Proxy::to(SHARED.address());
    let host = member(&SHARED.through(&SHARED.database(), proxy.address));
    host.admin(&["module", "install", &save(&host, RELAY)]).success();
    let [mut ann, _bob] = pair(host.address, "relay", json!({}), false);
    relay(&mut ann);
    proxy.freeze();
    assert_eq!(relay(&mut ann)["count"], 2);
}

#[test]
fn a_room_whose_summary_cannot_be_read_is_taken_over_like_the_others() {
    let database = SHARED.database();
    let [mut one, other] = two_hosts(&database);
    let mut matches = [(); 2].map(|()| pair(one.address, "relay", json!({}), false));
    matches.iter_mut().for_each(|[first, _]| _ = relay(first));
    other.signal("STOP");
    assert!(one.terminate().success());
    let odd = matches[0][0].code();
    psql(&database, &format!("UPDATE rooms SET listing = '[]' WHERE code = '{odd}'"));
    other.signal("CONT");
    eventually("it is listed again", || other.admin(&["room", "list"]).success().contains(odd).then_some(()));
    assert!(other.log().contains("upgrade this host"));
    for [first, _] in &matches {
        let mut back = first.again(other.address);
        back.send(json!({"type": "resume", "after": 1}));
        assert_eq!(relay(&mut back)["count"], 2);
    }
}

#[test]
fn only_a_host_of_the_deployment_meets_a_challenge_and_only_for_its_own_url() {
    let (one, stranger) = (member(&SHARED.database()), member(&SHARED.database()));
    let token = Token(Client::hello(one.address, "Ann").token().into());
    let challenge = Challenge::new(&token, [7; 16]);
    let mut message = serde_json::to_value(&challenge).unwrap();
    message["type"] = "challenge".into();
    let [mut asker, mut misled] = [&one, &stranger].map(|host| Client::connect(host.address));
    asker.send(message.clone());
    let proof = asker.expect("proof")["proof"].take();
    assert_eq!(proof, challenge.proof(&token.hash(), &url(&one)));
    assert_ne!(proof, challenge.proof(&token.hash(), &url(&stranger)));
    misled.send(message);
    misled.expect_error("unknown_token");
}

#[test]
fn a_single_hosts_match_goes_on_after_an_import() {
    let mut alone = process("");
    let database = SHARED.database();
    alone.admin(&["module", "install", &save(&alone, RELAY)]).success();
    let [mut ann, _bob] = pair(alone.address, "relay", json!({}), false);
    relay(&mut ann);
    alone.kill();
    Ran::of(&mut alone.command(&["import", "--data", "data", "--database", &database])).success();
    let host = member(&database);
    let mut back = ann.again(host.address);
    back.send(json!({"type": "resume", "after": 1}));
    assert_eq!(relay(&mut back)["count"], 2);
}

#[test]
fn a_start_that_fails_says_why_and_never_shows_the_password() {
    let host = process("");
    let database = SHARED.database();
    let wrong = database.replace(PASSWORD, "open-barley");
    std::fs::write(host.path("unquoted.toml"), format!("database = {database}")).unwrap();
    for (arguments, cause) in [
        (&["--database", &wrong][..], "password authentication failed"),
        (&["--database", &database.replace("postgres:", "mysql:")], "must look like postgres://"),
        (&["--config", "unquoted.toml"], "line 1"),
        (&[&database], "unexpected argument"),
        (&["--database", &database, "--public-url", "ftp://example.org"], "public URL"),
    ] {
        let mut serve = host.command(&["serve", "--listen", "127.0.0.1:0", "--data", "other"]);
        let said = Ran::of(serve.args(arguments)).failure();
        assert!(said.contains(cause) && !said.contains("open-"), "{said}");
    }
    assert!(
        !Ran::of(host.command(&["serve", "--help"]).env("PARLOR_DATABASE", &database)).success().contains(PASSWORD)
    );
}
