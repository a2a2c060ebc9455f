//! Ratings, results, casual rooms and challenges, as a client on the wire meets them.

use parlor_model::limits;
use parlor_test_modules::RELAY;
use parlor_test_support::database::SHARED;
use parlor_test_support::{Client, Served};
use serde_json::{Value, json};

use crate::pair;
use crate::several_hosts::two_hosts;

pub(crate) fn ask(client: &mut Client, request: Value) -> Value {
    client.send(request.clone());
    client.expect(request["type"].as_str().expect("a type"))
}

/// The second of two players loses while away. Returns the winner, and the loser on a new connection.
fn lose_while_away(host: std::net::SocketAddr) -> [Client; 2] {
    let [mut winner, mut loser] = pair(host, "relay", json!({}), false);
    loser.act(json!({"type": "go"}));
    loser.settle();
    let token = loser.token().to_owned();
    drop(loser);
    winner.until(|message| message["match"]["players"][1]["presence"] == "away");
    winner.act(json!({"type": "end"}));
    winner.expect("match_over");
    [winner, Client::connect(host).greet(json!({"token": token}))]
}

fn assert_told_once([mut winner, mut loser]: [Client; 2]) {
    let missed = ask(&mut loser, json!({"type": "missed_result"}))["match"].take();
    assert_eq!(missed["own_seats"], json!([1]));
    assert_eq!(missed["players"][1]["rating"], json!({"before": 1500, "after": 1421}));
    for client in [&mut loser, &mut winner] {
        assert_eq!(ask(client, json!({"type": "missed_result"}))["match"], Value::Null);
    }
    let result = ask(&mut winner, json!({"type": "match_result", "match": missed["id"]}))["match"].take();
    assert_eq!(json!([result["players"], result["own_seats"]]), json!([missed["players"], [0]]));
    let ratings = ask(&mut winner, json!({"type": "profile", "nick": loser.welcome["nick"]}))["ratings"].take();
    assert_eq!(json!([ratings["relay"]["rating"], ratings["relay"]["rank"]]), json!([1421, 2]));
    assert_eq!(ask(&mut winner, json!({"type": "profile", "nick": "Nobody"}))["ratings"], json!({}));
}

#[test]
fn a_player_who_was_away_is_told_once_what_the_match_did_to_their_rating() {
    let host = Served::start(&[RELAY]);
    assert_told_once(lose_while_away(host.address));
}

#[test]
fn a_quick_match_passes_over_casual_rooms_and_people_on_a_result_screen() {
    let host = Served::start(&[RELAY]);
    let mut casual = host.hello("Cas");
    casual.send(json!({"type": "create_room", "game": "relay", "casual": true}));
    assert_eq!(casual.expect("room")["casual"], true);

    let mut stays = Client::connect(host.address).greet(json!({"nick": "Ann", "loads": true}));
    let code = stays.create("relay", json!({}));
    stays.send(json!({"type": "loaded", "hash": stays.room["hash"]}));
    let quick_match = |nick| {
        let mut client = host.hello(nick);
        client.send(json!({"type": "quick_match", "game": "relay"}));
        let code = client.expect("room")["code"].take();
        (client, code)
    };
    let (goes, joined) = quick_match("Bo");
    assert_eq!(joined, code);
    stays.expect("match_started");
    goes.send(json!({"type": "leave_room"}));
    stays.expect("match_over");

    let (mut stranger, made) = quick_match("Cy");
    assert!(made != code && made != casual.room["code"]);
    stranger.send(json!({"type": "leave_room"}));
    stranger.expect("left_room");
    stays.send(json!({"type": "ready"}));
    stays.until(|room| room["seats"][0]["wants_rematch"] == true);
    let (_opponent, joined) = quick_match("Di");
    assert_eq!(joined, code);
    stays.expect("match_started");
    assert_eq!(stays.room["match"]["rated"], true);
}

#[test]
fn invitations_and_missed_results_work_across_hosts() {
    let [one, other] = two_hosts(&SHARED.database());
    let mut ann = Client::hello(one.address, "Ann");
    let mut bo = Client::hello(other.address, "Bo");
    ann.send(json!({"type": "invite", "nick": "Bo"}));
    ann.expect_error("not_in_room");
    let code = ann.create("relay", json!({}));
    ann.send(json!({"type": "invite", "nick": "Nobody"}));
    ann.expect_error("no_such_player");
    ann.send(json!({"type": "invite", "nick": "bo"}));
    let invited = bo.expect("invited");
    assert_eq!(json!([invited["nick"], invited["room"]["code"]]), json!(["Ann", code]));
    bo.send(json!({"type": "decline", "nick": "Ann"}));
    assert_eq!(ann.expect("declined")["nick"], "Bo");
    ann.send(json!({"type": "invite", "nick": "Bo"}));
    bo.expect("invited");
    ann.send(json!({"type": "leave_room"}));
    assert_eq!(bo.expect("invitation_ended")["reason"], "Ann has left the room");

    assert_told_once(lose_while_away(one.address));
}

#[test]
fn an_invitation_ends_with_its_terms_or_its_guest() {
    let host = Served::start(&[RELAY]);
    let [mut ann, mut bo, mut cy] = ["Ann", "Bo", "Cy"].map(|nick| host.hello(nick));
    let code = ann.create("relay", json!({}));
    let invite = |from: &Client, to: &mut Client| {
        from.send(json!({"type": "invite", "nick": to.welcome["nick"]}));
        json!({"type": "accept", "code": code, "terms": to.expect("invited")["room"]["terms"]})
    };
    let accept = invite(&ann, &mut bo);
    ann.send(json!({"type": "configure", "casual": true}));
    for (client, other) in [(&mut ann, "Bo"), (&mut bo, "Ann")] {
        let ended = client.expect("invitation_ended");
        assert_eq!(json!([ended["nick"], ended["code"]]), json!([other, code]));
    }
    bo.send(accept);
    bo.expect_error("not_allowed");

    invite(&ann, &mut cy);
    drop(cy);
    assert_eq!(ann.expect("invitation_ended")["reason"], "Cy has gone offline");

    let accept = invite(&ann, &mut bo);
    bo.send(accept);
    bo.expect("match_started");
}

#[test]
fn an_invitation_ends_when_someone_else_fills_the_room() {
    let host = Served::start(&[RELAY]);
    let [mut ann, mut bo, mut cy] = ["Ann", "Bo", "Cy"].map(|nick| host.hello(nick));
    let code = ann.create("relay", json!({}));
    ann.send(json!({"type": "invite", "nick": "Bo"}));
    bo.expect("invited");
    cy.enter("join_room", &code);
    for (client, other) in [(&mut ann, "Bo"), (&mut bo, "Ann")] {
        let ended = client.expect("invitation_ended");
        assert_eq!(json!([ended["nick"], ended["reason"]]), json!([other, "the room has no free seat"]));
    }
}

#[test]
fn a_habit_of_aborting_follows_a_player_to_each_new_room() {
    let host = Served::start(&[RELAY]);
    let [mut dodger, mut other] = ["Ann", "Bo"].map(|nick| host.hello(nick));
    for aborts in 0..=limits::ABORTS_PER_DAY {
        other.enter("join_room", &dodger.create("relay", json!({})));
        dodger.expect("match_started");
        dodger.send(json!({"type": "abort"}));
        if aborts < limits::ABORTS_PER_DAY {
            assert!(dodger.expect("match_over")["outcome"]["void"].is_string());
        }
    }
    assert!(dodger.expect_error("not_allowed").contains("too many"));
    dodger.send(json!({"type": "leave_room"}));
    other.until(|room| room["match"]["outcome"] == json!({"ranking": [[1], [0]]}) && room["match"]["rated"] == true);
}
