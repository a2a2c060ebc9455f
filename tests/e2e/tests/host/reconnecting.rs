//! Players who drop out and come back.

use parlor_test_modules::{HOSTILE, RELAY};
use parlor_test_support::{Client, Served, eventually};
use serde_json::json;
use tokio_tungstenite::tungstenite;

use crate::pair;

#[test]
fn a_returning_player_gets_what_they_missed_and_no_action_counts_twice() {
    let host = Served::start(&[RELAY]);
    let [mut leaver, mut stayer] = pair(host.address, "relay", json!({}), false);
    leaver.act(json!({"type": "one"}));
    leaver.expect_game("relayed");
    let token = leaver.token().to_owned();
    let after = leaver.last_n();
    drop(leaver);
    stayer.until(|message| message["seats"][0]["presence"] == "away");
    stayer.act(json!({"type": "two"}));
    stayer.settle();

    let mut back = Client::connect(host.address).greet(json!({"token": token, "nick": "Another name"}));
    assert_eq!(back.welcome["room"], stayer.room["code"]);
    back.send(json!([
        {"type": "resume", "after": after},
        {"type": "act", "seq": 1, "action": {"type": "one"}},
        {"type": "act", "seq": 2, "action": {"type": "three"}},
    ]));
    for (n, kind, count) in [(after + 1, "two", 2), (after + 2, "three", 3)] {
        let game = back.expect("game");
        assert_eq!(
            json!([game["n"], game["message"]["action"]["type"], game["message"]["count"]]),
            json!([n, kind, count])
        );
    }
    stayer.until(|message| message["seats"][0]["presence"] == "here");
}

#[test]
fn a_token_replaces_its_old_connection_and_is_nowhere_to_be_seen() {
    let mut host = Served::start(&[RELAY]);
    let [mut old, mut other] = pair(host.address, "relay", json!({}), false);
    let mut new = old.again(host.address);
    assert_eq!(old.expect_close()["code"], "replaced");
    new.send(json!({"type": "resume"}));
    new.expect("reset");
    new.act(json!({"type": "wave"}));
    assert_eq!(other.expect_game("relayed")["seat"], 0);
    let seen = json!(other.heard).to_string();
    assert!(!seen.contains(new.token()) && !seen.contains("away"));

    host.stop();
    for file in
        std::fs::read_dir(&host.config.data).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
    {
        let bytes = std::fs::read(&file).unwrap();
        assert!(!bytes.windows(new.token().len()).any(|bytes| bytes == new.token().as_bytes()), "{file:?}");
    }
}

#[test]
fn a_late_hello_on_an_earlier_connection_leaves_the_live_one_alone() {
    let host = Served::start(&[RELAY]);
    let [first, mut other] = pair(host.address, "relay", json!({}), false);
    let mut abandoned = Client::connect(host.address);
    abandoned.send(json!({"type": "watch_lobby"}));
    abandoned.expect_error("hello_first");
    let mut live = first.again(host.address);

    abandoned.send(json!({"type": "hello", "protocol": 1, "token": live.token()}));
    assert_eq!(abandoned.expect_close()["code"], "replaced");
    live.send(json!({"type": "resume"}));
    live.expect("reset");
    live.act(json!({"type": "wave"}));
    assert_eq!(other.expect_game("relayed")["seat"], 0);
}

#[test]
fn silence_is_noticed_and_the_seat_is_given_up_after_its_hold() {
    let host = Served::start_with(&[RELAY], |config| config.seat_hold_seconds = Some(1));
    let mut stayer = host.hello("Stays");
    let code = stayer.create("relay", json!({}));
    // It never reads, so it answers no ping. The other sends nothing either, but does answer.
    let (mut silent, _) = tungstenite::connect(format!("ws://{}/ws", host.address)).unwrap();
    let frame = json!([{"type": "hello", "protocol": 1, "nick": "Silent"}, {"type": "join_room", "code": code}]);
    silent.send(frame.to_string().into()).unwrap();
    stayer.until(|message| message["seats"][1]["presence"] == "away");
    assert_eq!(stayer.expect("match_over")["outcome"], json!({"ranking": [[0], [1]]}));
}

#[test]
fn a_room_hibernates_without_its_players_and_wakes_for_them_and_for_its_timers() {
    let host = Served::start_with(&[HOSTILE], |config| {
        (config.hibernate_after_seconds, config.seat_hold_seconds) = (0, Some(5));
    });
    let [mut first, second] = pair(host.address, "hostile", json!({}), true);
    first.act(json!({"type": "say"}));
    first.settle();
    let token = first.token().to_owned();
    let id = first.room["match"]["id"].as_str().unwrap().to_owned();
    drop((first, second));
    eventually("the room hibernates", || (host.metric("parlor_awake_rooms") == Some(0.0)).then_some(()));

    let mut back = Client::connect(host.address).greet(json!({"token": token}));
    back.send(json!({"type": "resume"}));
    assert_eq!(back.expect("reset")["seq"], 1);
    assert_eq!(back.expect_game("state")["count"], 1);
    drop(back);
    eventually("the holds run out", || (host.metric("parlor_rooms") == Some(0.0)).then_some(()));
    eventually("the match is stored", || (host.get(&format!("/replays/{id}.json")).status == 200).then_some(()));
    assert_eq!(Client::connect(host.address).greet(json!({"token": token})).welcome["room"], json!(null));
}
