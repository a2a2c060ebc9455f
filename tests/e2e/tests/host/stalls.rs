//! A store or a host that stands still for a while. The suite `faults` has the disks that fail.

use parlor_store::SqliteStore;
use parlor_test_modules::RELAY;
use parlor_test_support::{Client, Served};
use serde_json::json;

use crate::pair;

#[test]
fn a_stalled_store_pauses_the_clock_and_releases_nothing_until_it_is_back() {
    let host = Served::start(&[RELAY]);
    let [mut player, mut other] = pair(host.address, "relay", json!({}), false);
    // Another writer holds the database, as a careless tool would.
    let intruder = rusqlite::Connection::open(host.config.data.join(SqliteStore::FILE_NAME)).unwrap();
    intruder.execute_batch("BEGIN IMMEDIATE").unwrap();
    player.act(json!({"type": "wave"}));

    let stopped = other.expect("clock");
    assert_eq!(stopped["running"], false);
    assert_eq!(host.get("/healthz").status, 503);
    player.send(json!({"type": "ping"}));
    assert_eq!(player.expect("pong")["time"], stopped["time"]);
    assert!(!player.heard.iter().any(|message| message["type"] == "ack" || message["message"]["type"] == "relayed"));
    let mut newcomer = Client::connect(host.address);
    newcomer.send(json!({"type": "hello", "protocol": 1, "nick": "New"}));
    newcomer.expect_error("unavailable");

    intruder.execute_batch("ROLLBACK").unwrap();
    parlor_test_support::eventually("the host is well", || (host.get("/healthz").status == 200).then_some(()));
    // Whether the commit went through or timed out meanwhile, the action counts once.
    let mut back = player.again(host.address);
    back.send(
        json!([{"type": "resume", "after": player.last_n()}, {"type": "act", "seq": 1, "action": {"type": "wave"}}]),
    );
    back.act(json!({"type": "second"}));
    assert_eq!(back.until(|message| message["seq"] == 2 && message["type"] == "game")["message"]["count"], 2);
}

#[cfg(unix)]
#[test]
fn a_frozen_host_pauses_a_real_time_match_until_its_players_are_back() {
    let host = crate::process("");
    let [mut stays, drops] = pair(host.address, "tetris", json!({}), true);
    let token = drops.token().to_owned();
    host.signal("STOP");
    drop(drops);
    // The length of the freeze is the input, and there is nothing to wait for.
    std::thread::sleep(std::time::Duration::from_millis(parlor_model::limits::FREEZE_MILLIS + 500));
    host.signal("CONT");
    let paused = stays.until(|message| message["seats"][1]["presence"] == "away");
    assert!(paused["match"]["paused_at"].is_u64(), "{paused}");
    let _back = Client::connect(host.address).greet(json!({"token": token}));
    stays.until(|message| message["type"] == "room" && message["match"]["paused_at"].is_null());
}
