//! Whose move it is, and the real bot in a seat that was left.

use parlor_test_modules::ROTA;
use parlor_test_support::database::SHARED;
use parlor_test_support::{Client, Served, eventually};
use serde_json::{Value, json};

use crate::several_hosts::two_hosts;
use crate::{pair, save};

/// Makes a move, and returns the state after the strongest bot has answered it.
fn go_against_the_bot(player: &mut Client) -> Value {
    let seq = player.act(json!({"type": "go"}));
    player.until(|message| message["seq"] == seq && message["message"]["last"]["level"] == 2)["message"].take()
}

/// A match in which each has moved. It is the first's turn.
fn begun(host: std::net::SocketAddr, options: Value) -> [Client; 2] {
    let mut players = pair(host, "rota", options, false);
    for (player, next) in players.iter_mut().zip([1, 0]) {
        player.act(json!({"type": "go"}));
        player.settle();
        assert_eq!(player.room["match"]["awaiting"], json!([next]));
    }
    players
}

fn resumed(player: &Client, host: std::net::SocketAddr) -> Client {
    let mut back = player.again(host);
    back.send(json!({"type": "resume"}));
    back.expect("reset");
    assert_eq!(back.room["match"]["awaiting"], json!([0]));
    back
}

#[test]
fn the_strongest_bot_plays_on_through_a_restart_a_hibernation_and_a_swap() {
    let mut host = Served::start_with(&[ROTA], |config| {
        (config.hibernate_after_seconds, config.seat_hold_seconds) = (0, Some(3600));
    });
    let [mut stays, mut quits] = begun(host.address, json!({}));
    quits.send(json!({"type": "leave_room"}));
    quits.expect("left_room");
    quits.create("rota", json!({}));
    assert_eq!(go_against_the_bot(&mut stays)["count"], 4);

    host.restart(&[ROTA]);
    eventually("the rooms hibernate", || (host.metric("parlor_awake_rooms") == Some(0.0)).then_some(()));
    let mut stays = resumed(&stays, host.address);
    assert_eq!(go_against_the_bot(&mut stays)["count"], 6);

    // An empty custom section makes it another version.
    let next = [ROTA, b"\0\x02\x01x"].concat();
    assert_eq!(host.admin("POST /admin/modules", &next).json()["moved"], 1);
    stays.expect("reset");
    assert_eq!(go_against_the_bot(&mut stays)["count"], 8);

    stays.act(json!({"type": "end"}));
    let id = stays.expect("match_over")["match"].take();
    stays.send(json!({"type": "match_result", "match": id}));
    let record = stays.expect("match_result")["match"].take();
    assert_eq!(record["outcome"], json!({"ranking": [[0], [1]]}));
    let quitter = &record["players"][1];
    assert_eq!(json!([quitter["bot"], quitter["rating"]["after"]]), json!([false, 1421]));
}

#[test]
fn the_bot_of_a_banned_player_moves_to_another_host_with_its_match() {
    let [mut one, other] = two_hosts(&SHARED.database());
    one.admin(&["module", "install", &save(&one, ROTA)]).success();
    let [mut stays, banned] = begun(one.address, json!({}));
    one.admin(&["ban", banned.welcome["nick"].as_str().unwrap()]).success();
    assert_eq!(go_against_the_bot(&mut stays)["count"], 4);
    assert!(one.terminate().success());
    assert_eq!(stays.expect_close()["type"], "moved");
    assert_eq!(go_against_the_bot(&mut resumed(&stays, other.address))["count"], 6);
}

#[test]
fn a_stand_in_that_keeps_failing_ends_the_match() {
    let host = Served::start(&[ROTA]);
    let [mut stays, quits] = begun(host.address, json!({"bot_fails": true}));
    quits.send(json!({"type": "resign"}));
    assert_eq!(stays.expect("match_over")["outcome"], json!({"ranking": [[0], [1]]}));
}
