//! What outlives a stop and a kill.

use parlor_test_modules::HOSTILE;
use parlor_test_support::{Client, HostProcess, Ran, eventually};
use serde_json::json;

use crate::{pair, process, save};

fn everything_comes_back(stop: impl FnOnce(&mut HostProcess)) {
    let mut host = process("recovery_grace_seconds = 600");
    host.admin(&["module", "install", &save(&host, HOSTILE)]).success();
    let mut waiting = Client::hello(host.address, "Waiting");
    waiting.send(json!({"type": "chat", "text": "in the lobby"}));
    waiting.create("minefield", json!({}));
    waiting.send(json!({"type": "chat", "text": "in the room"}));
    waiting.until(|message| message["text"] == "in the room");
    let mut with_bot = Client::hello(host.address, "With a bot");
    with_bot.create("hostile", json!({}));
    with_bot.send(json!([{"type": "add_bot"}, {"type": "start"}]));
    let said = with_bot.expect_game("say")["count"].as_u64();
    let mut timed = pair(host.address, "stacker", json!({}), false);
    timed[0].expect_game("bar");

    stop(&mut host);
    host.restart();

    let mut back = waiting.again(host.address);
    assert_eq!(back.expect("room"), waiting.room);
    assert_eq!(back.expect("chat_history")["lines"][0]["text"], "in the room");
    back.send(json!({"type": "watch_lobby"}));
    assert_eq!(back.expect("chat_history")["lines"][0]["text"], "in the lobby");

    let mut back = with_bot.again(host.address);
    back.send(json!({"type": "resume"}));
    assert!(back.expect_game("state")["count"].as_u64() >= said);
    assert_eq!(back.expect_game("say")["seat"], 1);

    let mut first = timed[0].again(host.address);
    first.send(json!({"type": "resume", "after": timed[0].last_n()}));
    let paused_at = first.expect("room")["match"]["paused_at"].as_u64().expect("the match waits");
    let _second = timed[1].again(host.address);
    first.until(|message| message["type"] == "room" && message["match"]["paused_at"].is_null());
    assert!(first.expect_game("bar")["now"].as_u64() >= Some(paused_at));
    assert_eq!(crate::numbered(&first)[0]["n"], timed[0].last_n() + 1);
}

#[test]
fn lobbies_matches_bots_timers_and_chat_outlive_sigterm() {
    everything_comes_back(|host| assert!(host.terminate().success()));
}

#[test]
fn lobbies_matches_bots_timers_and_chat_outlive_sigkill() {
    everything_comes_back(HostProcess::kill);
}

#[test]
fn a_recovered_match_that_nobody_returns_to_ends_however_soon_rooms_hibernate() {
    let mut host = process(
        "recovery_grace_seconds = 2\nhibernate_after_seconds = 0\nseat_hold_seconds = 1\nwaiting_hold_seconds = 1",
    );
    let _players = pair(host.address, "stacker", json!({}), false);
    host.restart();
    eventually("the room is freed", || (host.admin(&["room", "list"]).success().lines().count() == 1).then_some(()));
}

#[test]
fn a_room_that_cannot_be_restored_is_kept_until_an_admin_closes_it() {
    let mut host = process("");
    let [player, _other] = pair(host.address, "minefield", json!({}), false);
    host.terminate();
    let database = rusqlite::Connection::open(host.data().join("parlor.db")).unwrap();
    assert_eq!(database.execute("UPDATE snapshots SET state = x'00'", []), Ok(1));
    drop(database);
    host.restart();
    assert!(player.again(host.address).expect("left_room")["reason"].as_str().unwrap().contains("cannot open"));
    host.admin(&["room", "close", player.code()]).success();
    host.restart();
    assert!(!host.admin(&["room", "list"]).success().contains(player.code()));
}

#[test]
fn a_damaged_database_is_refused_by_name_and_left_alone() {
    let mut host = process("");
    host.terminate();
    let database = host.data().join("parlor.db");
    let mut bytes = std::fs::read(&database).unwrap();
    bytes[..64].fill(7);
    std::fs::write(&database, &bytes).unwrap();
    let error = Ran::of(&mut host.command(&["serve", "--listen", "127.0.0.1:0", "--data", "data"])).failure();
    assert!(error.contains("parlor.db") && error.contains("damaged"), "{error}");
    assert_eq!(std::fs::read(&database).unwrap(), bytes);
}
