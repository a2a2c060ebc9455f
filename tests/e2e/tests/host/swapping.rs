//! What players see of a swap. The suite `swaps` does it to the bundled games.

use parlor_model::{ModuleHash, Seat};
use parlor_room::replay::Replay;
use parlor_sandbox::Sandbox;
use parlor_test_modules::{RELAY, RELAY_SECOND, RELAY_TRAPS};
use parlor_test_support::{Client, Served, code_cache};
use serde_json::{Value, json};

use crate::{numbered, pair};

/// Sends an action, and returns the version and the count that come back.
fn wave(player: &mut Client) -> Value {
    let seq = player.act(json!({"type": "wave"}));
    let relayed = player.until(|message| message["seq"] == seq && message["message"]["type"] == "relayed");
    json!([relayed["message"]["version"], relayed["message"]["count"]])
}

#[test]
fn a_match_moves_forward_and_back_over_a_changed_snapshot_and_its_replay_plays() {
    let host = Served::start(&[RELAY]);
    let [mut player, _other] = pair(host.address, "relay", json!({}), false);
    assert_eq!(wave(&mut player), json!([1, 1]));
    assert_eq!(host.admin("POST /admin/modules", RELAY_SECOND).json()["moved"], 1);
    assert_eq!(player.expect("module_changed")["hash"], json!(ModuleHash::of(RELAY_SECOND)));
    assert_eq!(player.expect("reset")["seq"], 1);
    assert_eq!(player.expect("game")["message"], json!({"type": "state", "version": 2, "count": 1}));
    // Past a snapshot, so that going back needs the log from the store.
    (0..299).for_each(|_| _ = player.act(json!({"type": "wave"})));
    assert_eq!(wave(&mut player), json!([2, 301]));

    assert_eq!(host.admin("POST /admin/games/relay/rollback", &[]).json()["moved"], 1);
    assert_eq!(wave(&mut player), json!([1, 302]));
    player.act(json!({"type": "end"}));
    let id = player.expect("match_over")["match"].take();

    let replay = Replay::parse(&host.get(&format!("/replays/{}.json", id.as_str().unwrap())).body).unwrap();
    assert_eq!(replay.modules, [RELAY, RELAY_SECOND, RELAY].map(ModuleHash::of));
    let sandbox = Sandbox::new(Some(&code_cache())).unwrap();
    let fetch = |hash| Ok(sandbox.load(&host.get(&format!("/modules/{hash}.wasm")).body).unwrap() as _);
    let rerun = replay.messages(Some(Seat(0)), &fetch).unwrap().into_iter().map(|game| json!([game.n, game.message]));
    let heard = numbered(&player).into_iter().map(|game| json!([game["n"], game["message"]]));
    assert_eq!(rerun.collect::<Vec<_>>(), heard.collect::<Vec<_>>());
}

#[test]
fn new_matches_only_moves_none_even_after_a_restart() {
    let mut host = Served::start(&[RELAY]);
    let [old, _other] = pair(host.address, "relay", json!({}), false);
    let change = host.admin("POST /admin/modules?new_matches_only=true", RELAY_SECOND).json();
    assert_eq!((&change["moved"], &change["stayed"][0]["room"]), (&json!(0), &old.room["code"]));
    host.restart(&[RELAY]);
    let mut old = old.again(host.address);
    old.send(json!({"type": "resume"}));
    assert_eq!(wave(&mut old), json!([1, 1]));
    assert_eq!(wave(&mut pair(host.address, "relay", json!({}), false)[0]), json!([2, 1]));
}

#[test]
fn a_hibernating_match_moves_too() {
    let host = Served::start_with(&[RELAY], |config| {
        (config.hibernate_after_seconds, config.seat_hold_seconds) = (0, Some(3600));
    });
    drop(pair(host.address, "relay", json!({}), false));
    parlor_test_support::eventually("the room hibernates", || {
        (host.metric("parlor_awake_rooms") == Some(0.0)).then_some(())
    });
    assert_eq!(host.admin("POST /admin/modules", RELAY_SECOND).json()["moved"], 1);
    assert_eq!(host.admin("GET /admin/modules", &[]).json()[1]["live_matches"], 1);
}

#[test]
fn a_version_that_traps_in_several_rooms_is_rolled_back_but_not_by_one_seat() {
    let host = Served::start(&[RELAY]);
    let mut matches = [(); 3].map(|()| pair(host.address, "relay", json!({}), false));
    matches.iter_mut().for_each(|[player, _]| assert_eq!(wave(player), json!([1, 1])));
    assert_eq!(host.admin("POST /admin/modules", RELAY_TRAPS).json()["moved"], 3);
    let fail = |player: &mut Client| {
        player.act(json!({"type": "wave"}));
        player.expect_error("module_failed");
    };
    (0..10).for_each(|_| fail(&mut matches[0][0]));
    assert_eq!(host.admin("GET /admin/modules", &[]).json()[1]["active"], true);

    matches[1..].iter_mut().for_each(|[player, _]| fail(player));
    for [player, _] in &mut matches {
        player.until(|message| message["type"] == "module_changed" && message["hash"] == json!(ModuleHash::of(RELAY)));
        assert_eq!(wave(player), json!([1, 2]));
    }
    let retired = host.admin("GET /admin/modules", &[]).json()[1].take();
    assert!(retired["active"] == false && retired["failure"].as_str().unwrap().contains("3 rooms"), "{retired}");
    let is_logged = |entry: &serde_json::Value| entry["by"] == "host" && entry["reason"] == retired["failure"];
    parlor_test_support::wait_until("it is logged", || {
        is_logged(&host.admin("GET /admin/audit", &[]).json()["items"][0])
    });
}

#[test]
fn a_version_whose_screen_fails_on_several_clients_is_rolled_back() {
    let host = Served::start(&[RELAY]);
    let mut players = [(); 2].map(|()| pair(host.address, "relay", json!({}), false));
    host.admin("POST /admin/modules", RELAY_SECOND).json();
    let report = json!({"type": "screen_failed", "hash": ModuleHash::of(RELAY_SECOND), "cause": "it trapped"});
    let players = players.as_flattened_mut();
    (0..5).for_each(|_| players[0].send(report.clone()));
    assert_eq!(wave(&mut players[0]), json!([2, 1]));
    players[1..3].iter().for_each(|player| player.send(report.clone()));
    players[3].until(|message| message["type"] == "module_changed" && message["hash"] == json!(ModuleHash::of(RELAY)));
}

#[test]
fn newcomers_and_spectators_cannot_talk_a_version_down() {
    let host = Served::start(&[RELAY]);
    let mut idlers = ["A", "B", "C"].map(|nick| host.hello(nick));
    host.admin("POST /admin/modules", RELAY_SECOND).json();
    let mut newcomers = [(); 2].map(|()| pair(host.address, "relay", json!({}), false));
    idlers.iter_mut().for_each(|idler| idler.enter("watch_room", newcomers[0][0].code()));
    for client in idlers.iter_mut().chain(newcomers.as_flattened_mut()) {
        client.send(json!({"type": "screen_failed", "hash": ModuleHash::of(RELAY_SECOND), "cause": "it trapped"}));
        client.send(json!({"type": "ping"}));
        client.expect("pong");
    }
    // It takes its turn after any rollback that the reports have begun.
    assert_eq!(host.admin("POST /admin/modules?dry_run=true", RELAY_SECOND).json()["unchanged"], true);
    assert_eq!(wave(&mut newcomers[0][0]), json!([2, 1]));
}

#[test]
fn an_install_that_waits_for_a_slow_client_holds_no_other_change_up() {
    let host = Served::start(&[RELAY, parlor_test_modules::HOSTILE]);
    let [player, _other] = pair(host.address, "relay", json!({}), false);
    let mut slow = Client::connect(host.address).greet(json!({"token": player.token(), "loads": true}));
    std::thread::scope(|scope| {
        let install = scope.spawn(|| host.admin("POST /admin/modules", RELAY_SECOND).json());
        slow.until(|message| message["next_hash"].is_string());
        host.admin("DELETE /admin/games/hostile", &[]).json();
        assert_eq!(host.admin("POST /admin/games/relay/rollback?dry_run=true", &[]).json()["stayed"], json!([]));
        assert_eq!(host.admin("POST /admin/games/relay/rollback", &[]).json()["moved"], 0);
        assert_eq!(install.join().unwrap()["stayed"][0]["reason"], "a later install or rollback came first");
    });
    slow.send(json!([{"type": "loaded", "hash": ModuleHash::of(RELAY_SECOND)}, {"type": "resume"}]));
    assert_eq!(wave(&mut slow), json!([1, 1]));
}
