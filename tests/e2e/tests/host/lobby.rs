//! The lobby, chat and quick matches.

use parlor_test_modules::{HOSTILE, RELAY};
use parlor_test_support::{Client, Served, eventually};
use serde_json::json;

use crate::pair;

#[test]
fn the_lobby_lists_public_rooms_and_who_is_online() {
    let host = Served::start(&[RELAY]);
    let [mut watcher, mut open, mut hidden] = ["Wu", "Olga", "Hal"].map(|nick| host.hello(nick));
    watcher.send(json!({"type": "watch_lobby"}));
    hidden.send(json!({"type": "create_room", "game": "relay", "private": true}));
    hidden.expect("room");
    let code = open.create("relay", json!({}));
    let lobby = watcher.until(|message| message["rooms"][0]["code"] == code);
    assert_eq!((&lobby["room_count"], &lobby["online"]), (&json!(1), &json!(["Hal", "Olga", "Wu"])));
    open.send(json!({"type": "leave_room"}));
    watcher.until(|message| message["room_count"] == 0);
}

#[test]
fn chat_stays_text_and_stays_where_it_was_said() {
    let host = Served::start(&[RELAY]);
    let [mut inside, mut partner] = pair(host.address, "relay", json!({}), false);
    let mut outside = host.hello("'); DROP <b>");
    let text = " <i>%s\u{1b}[2J\n猫 \\\" ";
    outside.send(json!({"type": "chat", "text": text}));
    let said = outside.expect("chat");
    assert_eq!(
        said,
        json!({"type": "chat", "id": said["id"].as_u64().unwrap(), "room": null, "nick": "'); DROP <b>", "text": text})
    );
    inside.send(json!({"type": "chat", "text": text}));
    let line = partner.expect("chat");
    assert_eq!((&line["room"], &line["text"]), (&inside.room["code"], &json!(text)));
    outside.enter("watch_room", inside.code());
    assert_eq!(outside.expect("chat_history")["lines"].as_array().unwrap().len(), 1);
    assert_eq!(inside.expect("chat"), line);
}

#[test]
fn two_who_ask_for_a_quick_match_together_meet() {
    let host = Served::start(&[RELAY]);
    let mut players = ["Ann", "Bo"].map(|nick| host.hello(nick));
    players.iter().for_each(|player| player.send(json!({"type": "quick_match", "game": "Relay"})));
    let [first, second] = players.each_mut().map(|player| player.expect("match_started"));
    assert_eq!(first, second);
}

#[test]
fn going_to_another_room_never_forfeits_a_match_or_loses_a_place_for_nothing() {
    let host = Served::start(&[RELAY, HOSTILE]);
    let [mut playing, _partner] = pair(host.address, "relay", json!({}), false);
    playing.send(json!({"type": "create_room", "game": "relay"}));
    playing.expect_error("in_match");

    let mut waiting = host.hello("Wes");
    let first = waiting.create("hostile", json!({}));
    waiting.send(json!({"type": "join_room", "code": playing.code()}));
    waiting.expect_error("room_full");
    waiting.send(json!({"type": "create_room", "game": "relay"}));
    assert_eq!(waiting.expect("left_room")["code"], first);
    assert_eq!(waiting.expect("room")["game"], "relay");
    eventually("the empty room is freed", || (host.metric("parlor_rooms") == Some(2.0)).then_some(()));
}

#[test]
fn a_nick_is_freed_when_its_holder_has_gone_but_never_from_a_seat() {
    let host = Served::start_with(&[RELAY], |config| config.nick_hold_seconds = 0);
    let [seated, _partner] = pair(host.address, "relay", json!({}), false);
    let seated_nick = seated.welcome["nick"].clone();
    let (script, regular) = (host.hello("Script"), host.hello("Regular").again(host.address));
    let _online = host.hello("Online");
    drop((seated, script, regular));
    let is_free = |nick: &serde_json::Value| {
        let mut client = Client::connect(host.address);
        client.send(json!({"type": "hello", "protocol": 1, "nick": nick}));
        client.read().unwrap()["type"] == "welcome"
    };
    for nick in ["script", "regular"] {
        eventually("the nick is free", || is_free(&json!(nick)).then_some(()));
    }
    assert!(!is_free(&seated_nick) && !is_free(&json!("online")));
}

#[test]
fn a_client_that_never_got_its_welcome_can_have_its_nick_again() {
    let host = Served::start(&[RELAY]);
    let hello = |nick: &str| {
        let mut client = Client::connect(host.address);
        client.send(json!({"type": "hello", "protocol": 1, "nick": nick, "loads": true}));
        (client.read().unwrap()["type"] == "welcome").then_some(client)
    };
    let mut settled = hello("Settled").unwrap();
    settled.send(json!({"type": "ping"}));
    settled.expect("pong");
    drop((settled, hello("Unlucky").unwrap()));
    eventually("the nick is free", || hello("Unlucky"));
    assert!(hello("Settled").is_none());
}
