//! Hosts that share one PostgreSQL agree about tokens, nicks and seats.

use parlor_test_support::database::{COMMITTED, SHARED, psql};
use parlor_test_support::proxy::{Failure, Proxy};
use parlor_test_support::{Client, eventually};
use serde_json::json;

use crate::pair;
use crate::several_hosts::{member, stop_and_deafen, two_hosts, url};

#[test]
fn one_token_that_joins_rooms_on_two_hosts_at_once_gets_one_seat() {
    let database = SHARED.database();
    let hosts = two_hosts(&database);
    for round in 0..10 {
        let mut owners = [0, 1].map(|index| Client::hello(hosts[index].address, &format!("{index} in {round}")));
        let codes = owners.each_mut().map(|owner| owner.create("relay", json!({})));
        let player = Client::hello(hosts[0].address, &format!("twin {round}"));
        let hello = json!({"type": "hello", "protocol": 1, "token": player.token()});
        let mut twins = hosts.each_ref().map(|host| Client::connect(host.address));
        for (twin, code) in twins.iter().zip(&codes) {
            twin.send(json!([hello, {"type": "join_room", "code": code}]));
        }
        let ends = |kind: &str| ["match_started", "moved", "error"].contains(&kind);
        let answers = twins.each_mut().map(|twin| twin.until(|it| it["type"].as_str().is_some_and(ends)));
        assert_eq!(answers.iter().filter(|answer| answer["type"] == "match_started").count(), 1, "{answers:?}");
        assert_eq!(psql(&database, &format!("SELECT count(*) FROM rooms WHERE listing LIKE '%twin {round}%'")), "1");
    }
}

#[test]
fn a_connection_is_replaced_though_its_host_has_missed_the_notice() {
    let database = SHARED.database();
    let [one, other] = two_hosts(&database);
    let [mut idle, mut eager] = ["Idle", "Eager"].map(|nick| Client::hello(other.address, nick));
    stop_and_deafen(&other, &database);
    let mut later = [&idle, &eager].map(|client| client.again(one.address));
    eager.send(json!({"type": "create_room", "game": "relay"}));
    other.signal("CONT");
    for earlier in [&mut idle, &mut eager] {
        assert_eq!(earlier.expect_close()["code"], "replaced");
    }
    assert_eq!(psql(&database, "SELECT count(*) FROM rooms"), "0");
    later.iter_mut().for_each(|client| _ = client.create("relay", json!({})));
}

#[test]
fn a_hello_whose_commit_is_in_doubt_keeps_no_nick_without_giving_its_token() {
    let database = SHARED.database();
    let proxy = Proxy::to(SHARED.address());
    let [cut_off, other] = [&SHARED.through(&database, proxy.address), &database].map(|database| member(database));
    let first_answer = |nick: &str, statement: &[u8]| {
        proxy.fail_at(&[statement, COMMITTED], Failure::Cut, || {
            let mut client = Client::connect(cut_off.address);
            client.send(json!({"type": "hello", "protocol": 1, "nick": nick}));
            client.read().unwrap()
        })
    };
    let welcome = first_answer("Bob", b"WITH moved AS (UPDATE devices");
    assert_eq!(Client::connect(other.address).greet(json!({"token": welcome["token"]})).welcome["nick"], "Bob");

    assert_eq!(first_answer("Annabel", b"Annabel")["code"], "unavailable");
    assert_eq!(psql(&database, "SELECT count(*) FROM players WHERE nick = 'Annabel'"), "1");
    Client::hello(other.address, "Annabel");
}

#[test]
fn a_player_whom_the_open_room_of_each_host_has_kicked_gets_a_room_of_their_own() {
    let hosts = two_hosts(&SHARED.database());
    let mut pest = Client::hello(hosts[0].address, "Pest");
    let owners = [0, 1].map(|index| {
        let mut owner = Client::hello(hosts[index].address, &format!("Owner {index}"));
        pest = pest.again(hosts[index].address);
        pest.enter("watch_room", &owner.create("relay", json!({})));
        owner.send(json!({"type": "kick", "nick": "Pest"}));
        pest.expect("left_room");
        owner
    });
    for moves in 0.. {
        pest.send(json!({"type": "quick_match", "game": "relay"}));
        let answer = pest.until(|message| message["type"] == "moved" || message["type"] == "room");
        let Some(next) = hosts.iter().find(|host| answer["url"] == url(host)) else { break };
        assert!(moves < hosts.len(), "it is sent back and forth");
        pest = pest.again(next.address);
    }
    assert!(owners.iter().all(|owner| owner.code() != pest.code()));
}

#[test]
fn an_admin_removes_players_who_have_dropped_out_of_another_hosts_match() {
    let [one, other] = two_hosts(&SHARED.database());
    for command in ["kick", "ban"] {
        let [gone, mut stayer] = pair(other.address, "relay", json!({}), false);
        let nick = gone.welcome["nick"].as_str().unwrap().to_owned();
        drop(gone);
        stayer.until(|room| room["seats"][0]["presence"] == "away");
        one.admin(&[command, &nick]).success();
        assert_eq!(stayer.expect("match_over")["outcome"]["ranking"][0], json!([1]));
    }
    eventually("the ban is on both", || other.admin(&["bans"]).success().contains("first").then_some(()));
}
