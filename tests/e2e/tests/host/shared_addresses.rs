//! A school: many people behind one address.

use parlor_games::CHESS;
use parlor_test_modules::RELAY;
use parlor_test_support::{Client, Served};
use serde_json::{Value, json};

use crate::fairness::ask;

const SCHOOL: &str = "192.0.2.1";
const HOME: &str = "198.51.100.1";

fn host(connections: u32) -> Served {
    Served::start_with(&[RELAY, CHESS], |config| {
        config.trusted_proxies = vec![[127, 0, 0, 1].into()];
        (config.connections_per_address, config.rooms_per_address) = (connections, connections / 2);
        config.seat_hold_seconds = Some(3600);
    })
}

fn arrive(host: &Served, from: &str, nick: &str) -> Client {
    Client::connect_as(host.address, Some(from)).greet(json!({"nick": nick, "revision": 1}))
}

fn hello_from(host: &Served, from: &str) -> Value {
    let mut client = Client::connect_as(host.address, Some(from));
    client.send(json!({"type": "hello", "protocol": 1, "nick": format!("new {}", crate::next_number())}));
    client.read().expect("an answer")
}

fn post(host: &Served, route: &str, body: Value) -> Value {
    host.admin(&format!("POST /admin/{route}"), body.to_string().as_bytes()).json()
}

/// A pupil, and someone at home, in a rated match in which both have moved.
fn playing(host: &Served, nick: &str) -> [Client; 2] {
    let (mut pupil, mut other) = (arrive(host, SCHOOL, nick), arrive(host, HOME, &format!("{nick}'s rival")));
    other.enter("join_room", &pupil.create("relay", json!({})));
    [pupil, other].map(|mut client| {
        client.expect("match_started");
        client.act(json!({"type": "go"}));
        client.settle();
        client
    })
}

fn is_rated(asker: &mut Client, nick: &str) -> bool {
    ask(asker, json!({"type": "profile", "nick": nick}))["ratings"] != json!({})
}

#[test]
fn a_ban_covers_one_person_unless_asked_and_costs_bystanders_no_rating() {
    let host = host(64);
    let mut matches = ["Troll", "Second", "Classmate"].map(|nick| playing(&host, nick));
    let [dropout, mut waiting] = playing(&host, "Dropout");
    drop(dropout);
    waiting.until(|room| room["seats"][0]["presence"] == "away");
    let (mut slow, mut pen_pal) = (arrive(&host, SCHOOL, "Slow"), arrive(&host, HOME, "Pen pal"));
    pen_pal.enter("join_room", &slow.create_over_days("chess", json!({}), 3));
    slow.send(json!({"type": "start"}));
    pen_pal.until(|room| room["match"]["rated"] == true);
    slow.step_out();

    assert_eq!(post(&host, "bans", json!({"who": "Troll"}))["disconnected"], json!(["Troll"]));
    assert_eq!(hello_from(&host, SCHOOL)["type"], "welcome");

    let mut teacher = arrive(&host, SCHOOL, "Teacher");
    post(&host, "moderators", json!({"nick": "Teacher"}));
    teacher.send(json!({"type": "moderate", "measure": "ban_with_address", "nick": "Second"}));
    assert_eq!(teacher.expect("note")["text"], "Banned Second.");
    assert_eq!(hello_from(&host, SCHOOL)["code"], "banned");
    let mut teacher = Client::connect_as(host.address, Some(SCHOOL)).greet(json!({"token": teacher.token()}));
    assert!(matches[2][0].expect_close()["text"].as_str().unwrap().starts_with("your address is banned"));
    let [[_, first], [_, second], [_, third]] = &mut matches;
    let results = [(first, "Troll"), (second, "Second"), (third, "Classmate"), (&mut waiting, "Dropout")];
    let results =
        results.map(|(rival, nick)| (rival.expect("match_over")["outcome"]["void"].is_null(), is_rated(rival, nick)));
    assert_eq!(results, [(true, true), (true, true), (false, false), (false, false)]);
    pen_pal.until(|room| room["match"]["rated"] == false && room["state"] == "playing");

    post(&host, "bans", json!({"who": SCHOOL}));
    assert_eq!(teacher.expect_close()["code"], "banned");
}

#[test]
fn a_range_is_given_wider_limits_or_banned() {
    let mut host = host(2);
    post(&host, "ranges", json!({"range": "192.0.2.77/24", "times": 2, "note": "the school"}));
    host.restart(&[RELAY]);
    let listed = host.admin("GET /admin/ranges", &[]).json();
    assert_eq!(listed, json!([{"range": "192.0.2.0/24", "times": 2, "note": "the school"}]));
    let mut crowds = [(SCHOOL, 4), (HOME, 2)].map(|(from, most)| {
        let mut crowd = Vec::from_iter((0..most).map(|number| arrive(&host, from, &format!("{number} at {from}"))));
        assert_eq!(hello_from(&host, from)["code"], "too_many_connections");
        crowd[..most / 2].iter_mut().for_each(|client| drop(client.create("relay", json!({}))));
        crowd[most - 1].send(json!({"type": "create_room", "game": "relay"}));
        crowd[most - 1].expect_error("too_many_rooms");
        crowd
    });

    let gone = post(&host, "bans", json!({"who": "192.0.0.0/16", "duration": "1 day"}));
    assert_eq!(gone["disconnected"].as_array().unwrap().len(), 4);
    assert_eq!(crowds[0][0].expect_close()["code"], "banned");
    assert_eq!(hello_from(&host, "192.0.9.9")["code"], "banned");
    assert_eq!(host.admin("POST /admin/unban", br#"{"who": "192.0.9.9"}"#).status, 404);
    assert_eq!(post(&host, "unban", json!({"who": "192.0.1.1/16"}))["lifted"], 1);
    assert_eq!(hello_from(&host, "192.0.9.9")["type"], "welcome");
    post(&host, "ranges", json!({"range": "192.0.2.0/24", "times": 1}));
    assert_eq!(host.admin("GET /admin/ranges", &[]).json(), json!([]));
}
