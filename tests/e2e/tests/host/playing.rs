//! Whole matches, with bots and spectators.

use std::sync::Arc;

use parlor_model::{ModuleHash, Rules, Seat};
use parlor_room::replay::Replay;
use parlor_sandbox::Sandbox;
use parlor_test_modules::{HOSTILE, RELAY};
use parlor_test_support::{Client, Served, code_cache, eventually};
use serde_json::{Value, json};

use crate::{numbered, pair, process};

/// Stacks at every chance until the tower falls, which blind play soon brings about.
fn stack_until_over(players: &mut [Client]) -> Value {
    loop {
        for player in &mut *players {
            player.act(json!({"type": "stack"}));
            let seq = player.seq;
            loop {
                let message = player.read().expect("an open connection");
                match message["type"].as_str() {
                    Some("match_over") => return message,
                    Some("ack") if message["seq"] == seq => break,
                    _ => {}
                }
            }
        }
    }
}

#[test]
fn a_match_of_stacker_is_played_stored_and_replayed() {
    let mut host = process("");
    let mut players = pair(host.address, "stacker", json!({}), false);
    let games = &players[0].welcome["games"];
    let ids: Vec<_> = games.as_array().unwrap().iter().map(|game| game["id"].as_str().unwrap()).collect();
    assert_eq!(ids, ["tetris", "stacker", "minefield", "chess", "spades"]);
    assert_eq!((&players[0].room["seat"], &players[1].room["seat"]), (&json!(0), &json!(1)));

    let hash = players[0].room["hash"].as_str().unwrap().to_owned();
    let id = players[0].room["match"]["id"].clone();
    let get = |address, path: &str| parlor_test_support::request(address, &format!("GET {path}"), None, &[]);
    let module = get(host.address, &format!("/modules/{hash}.wasm")).body;
    assert_eq!(ModuleHash::of(&module).to_string(), hash);
    let replay_path = format!("/replays/{}.json", id.as_str().unwrap());
    assert_eq!(get(host.address, &replay_path).status, 404);

    let over = stack_until_over(&mut players);
    host.restart();
    let replay = Replay::parse(&get(host.address, &replay_path).body).unwrap();
    assert_eq!(json!(replay.record.outcome), over["outcome"]);
    assert_eq!(json!(replay.modules), json!([hash]));
    let rules: Arc<dyn Rules> = Sandbox::new(Some(&code_cache())).unwrap().load(&module).unwrap();
    for (seat, player) in Seat::all(2).zip(&players) {
        let rerun = replay.messages(Some(seat), &|_| Ok(rules.clone())).unwrap();
        let heard = numbered(player);
        assert!(heard.len() > 3 && heard.len() <= rerun.len());
        for (rerun, heard) in rerun.iter().zip(heard) {
            assert_eq!(json!([rerun.n, rerun.seq, rerun.message]), json!([heard["n"], heard["seq"], heard["message"]]));
        }
    }
}

#[test]
fn a_bot_plays_its_seat_to_the_end() {
    let host = Served::start(&[HOSTILE]);
    let mut player = host.hello("Ann");
    player.create("hostile", json!({"length": 2}));
    player.send(json!([{"type": "add_bot"}, {"type": "start"}]));
    assert_eq!(player.expect("match_over")["outcome"], json!({"ranking": [[1], [0]]}));
    assert_eq!(player.room["seats"][1]["bot"], true);
    assert_eq!(player.room["match"]["rated"], false);
}

#[test]
fn a_spectator_gets_a_catch_up_and_then_the_public_stream() {
    let host = Served::start(&[RELAY]);
    let [mut player, _other] = pair(host.address, "relay", json!({}), false);
    player.act(json!({"type": "wave"}));
    player.settle();
    let mut spectator = host.hello("Sam");
    spectator.send(json!({"type": "watch_room", "code": format!(" {} ", player.code().to_lowercase())}));
    let n = spectator.expect("reset")["n"].as_u64().unwrap();
    let catch_up = spectator.expect("game");
    assert_eq!((catch_up.get("n"), &catch_up["message"]["count"]), (None, &json!(1)));
    player.act(json!({"type": "wave"}));
    assert_eq!(spectator.expect("game")["n"], n + 1);
    spectator.act(json!({"type": "end"}));
    spectator.expect_error("not_seated");
}

#[test]
fn watch_prints_the_public_messages_until_the_match_is_over() {
    let host = process("");
    let mut player = Client::hello(host.address, "Ann");
    let code = player.create("tetris", json!({}));
    let server = format!("http://{}", host.address);
    let mut watch = host.command(&["watch", &code.to_lowercase(), "--server", &server]);
    let watcher = std::thread::spawn(move || parlor_test_support::Ran::of(&mut watch));
    player.until(|message| message["spectator_count"] == 1);
    player.send(json!({"type": "start"}));
    player.expect("match_started");
    player.send(json!({"type": "leave_room"}));
    let printed = watcher.join().unwrap().success();
    assert!(printed.starts_with("HAI") && printed.contains("\nKTHXBAI"), "{printed}");

    let missing = parlor_test_support::Ran::of(&mut host.command(&["watch", "AAAAAA", "--server", &server])).failure();
    assert!(missing.contains("no room AAAAAA"), "{missing}");
}

#[test]
fn a_rated_match_shows_in_the_history_and_on_the_leaderboard() {
    let host = Served::start(&[RELAY]);
    let [mut winner, _loser] = pair(host.address, "relay", json!({}), false);
    winner.act(json!({"type": "end"}));
    let id = winner.expect("match_over")["match"].take();
    winner.send(json!([{"type": "history", "mine": true}, {"type": "leaderboard", "game": "relay"}]));
    let history = winner.expect("history");
    assert_eq!((&history["matches"][0]["id"], &history["matches"][0]["rated"]), (&id, &json!(true)));
    let board = winner.expect("leaderboard");
    assert_eq!(board["own"], board["top"][0]);
    assert!(board["top"][0]["rating"].as_i64() > board["top"][1]["rating"].as_i64());
}

#[test]
fn matches_past_the_cap_on_size_are_pruned() {
    let mut host = Served::start(&[RELAY]);
    let [mut winner, _loser] = pair(host.address, "relay", json!({}), false);
    winner.act(json!({"type": "end"}));
    let path = format!("/replays/{}.json", winner.expect("match_over")["match"].as_str().unwrap());
    assert_eq!(host.get(&path).status, 200);
    host.config.keep_matches_mib = Some(0);
    host.restart(&[RELAY]);
    eventually("the match is pruned", || (host.get(&path).status == 404).then_some(()));
}
