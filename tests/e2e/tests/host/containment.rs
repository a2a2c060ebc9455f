//! A module that misbehaves costs its own room alone.

use parlor_model::limits;
use parlor_test_modules::{HOSTILE, RELAY};
use parlor_test_support::{Client, Served};
use serde_json::json;

use crate::pair;

const FAILURES: [&str; 8] = ["loop", "recurse", "memory", "panic", "trap", "log_loop", "huge", "gigantic"];

/// A host with one healthy match beside the misbehaving ones.
struct SharedHost {
    host: Served,
    neighbours: [Client; 2],
}

impl SharedHost {
    fn new() -> Self {
        let host = Served::start(&[HOSTILE, RELAY]);
        Self { neighbours: pair(host.address, "relay", json!({}), false), host }
    }

    fn hostile(&self, part: &str, how: &str) -> [Client; 2] {
        pair(self.host.address, "hostile", json!({"part": part, "how": how}), true)
    }

    fn assert_undisturbed(&mut self) {
        let count = self.neighbours[0].act(json!({"type": "wave"}));
        assert_eq!(self.neighbours[1].expect_game("relayed")["count"], count);
        assert_eq!(self.host.get("/healthz").status, 200);
    }
}

#[test]
fn an_action_that_fails_is_skipped_and_the_match_is_as_it_was() {
    let mut place = SharedHost::new();
    for how in FAILURES.into_iter().chain(["heavy", "invalid", "flood", "ranking", "stranger"]) {
        let [mut culprit, mut other] = pair(place.host.address, "hostile", json!({}), true);
        culprit.act(json!({"type": "say"}));
        culprit.act(json!({"type": "misbehave", "how": how}));
        let error = culprit.until(|message| message["code"] == "module_failed");
        assert_eq!(error["seq"], 2, "{how}");
        assert!(!error.to_string().contains("planted"), "a panic's text may hold secrets");
        culprit.act(json!({"type": "say"}));
        assert_eq!([1, 2].map(|_| other.expect_game("say")["count"].take()), [1, 2], "{how}");
        place.assert_undisturbed();
    }
    assert_eq!(place.host.metric("parlor_module_traps_total{game=\"hostile\"}"), Some(13.0));
}

#[test]
fn a_seat_that_keeps_failing_is_removed_and_the_others_play_on() {
    let host = Served::start(&[HOSTILE]);
    let mut players = ["Ann", "Bo", "Culprit"].map(|nick| host.hello(nick));
    let code = players[0].create("hostile", json!({}));
    players[1..].iter_mut().for_each(|player| player.enter("join_room", &code));
    players[0].send(json!({"type": "start"}));
    players[2].expect("match_started");
    for _ in 0..limits::STRIKES {
        players[2].act(json!({"type": "misbehave", "how": "trap"}));
        players[2].expect_error("module_failed");
    }
    assert!(players[2].expect("left_room")["reason"].as_str().unwrap().contains("fail"));
    players[0].until(|message| message["match"]["players"][2]["presence"] == "left");
    players[0].act(json!({"type": "end"}));
    assert_eq!(players[1].expect("match_over")["outcome"]["ranking"][0], json!([0]));
}

#[test]
fn a_failure_that_is_no_action_voids_that_match_with_a_reason() {
    let mut place = SharedHost::new();
    let mut matches = FAILURES.map(|how| place.hostile("wake", how));
    for [player, _] in &mut matches {
        assert!(player.expect("match_over")["outcome"]["void"].as_str().unwrap().starts_with("the game"));
    }
    let [mut player, _other] = place.hostile("snapshot", "huge");
    (0..250).for_each(|_| _ = player.act(json!({"type": "say"})));
    assert!(player.expect("match_over")["outcome"]["void"].as_str().unwrap().contains("saved"));
    place.assert_undisturbed();
}

#[test]
fn a_failing_start_or_catch_up_ends_nothing() {
    let mut place = SharedHost::new();
    let mut owner = place.host.hello("Owner");
    owner.send(json!({"type": "create_room", "game": "hostile", "options": {"part": "check_options", "how": "loop"}}));
    owner.expect_error("module_failed");
    owner.create("hostile", json!({"part": "start", "how": "memory"}));
    owner.send(json!({"type": "start"}));
    owner.expect_error("module_failed");
    owner.send(json!([{"type": "configure", "options": {"part": "catch_up", "how": "trap"}}, {"type": "start"}]));
    owner.expect("match_started");

    let mut spectator = place.host.hello("Spectator");
    spectator.enter("watch_room", owner.code());
    spectator.expect_error("module_failed");
    owner.act(json!({"type": "say"}));
    owner.expect_game("say");
    place.assert_undisturbed();
}

#[test]
fn a_room_that_floods_wake_ups_or_the_log_still_hears_its_players() {
    let mut place = SharedHost::new();
    for (part, how) in [("wake", "wakes"), ("say", "wakes"), ("say", "log"), ("say", "slow")] {
        let [mut player, _other] = place.hostile(part, how);
        for count in 1..=3 {
            player.act(json!({"type": "say"}));
            assert_eq!(player.expect_game("say")["count"], count);
            place.assert_undisturbed();
        }
        player.act(json!({"type": "end"}));
        player.expect("match_over");
    }
}

#[test]
fn a_bot_that_keeps_failing_gives_up_its_seat() {
    let mut place = SharedHost::new();
    let ways = FAILURES.into_iter().chain(["invalid", "flood"]).map(|how| ("bot_update", how));
    let owners = ways.chain([("bot_open", "trap")]).map(|(part, how)| {
        let mut owner = place.host.hello(&format!("{part} {how}"));
        owner.create("hostile", json!({"part": part, "how": how}));
        owner.send(json!([{"type": "add_bot"}, {"type": "start"}]));
        owner
    });
    for mut owner in owners.collect::<Vec<_>>() {
        place.assert_undisturbed();
        owner.until(|message| message["match"]["players"][1]["presence"] == "left");
    }
}

#[test]
fn a_bot_keeps_its_seat_while_its_version_is_new() {
    let host = Served::start(&[HOSTILE]);
    // A custom section with no name and nothing in it makes another version.
    host.admin("POST /admin/modules", &[HOSTILE, &[0, 1, 0]].concat()).json();
    let mut owner = host.hello("Owner");
    owner.create("hostile", json!({"part": "bot_update", "how": "trap"}));
    owner.send(json!([{"type": "add_bot"}, {"type": "start"}]));
    let traps = || host.metric("parlor_module_traps_total{game=\"hostile\"}");
    parlor_test_support::eventually("the bot tries on", || {
        (traps() > Some(f64::from(limits::STRIKES) + 1.0)).then_some(())
    });
    owner.act(json!({"type": "end"}));
    owner.expect("match_over");
    assert_eq!(owner.room["match"]["players"][1]["presence"], "here");
}

#[test]
fn a_bot_that_chatters_leaves_its_room_playable() {
    let mut place = SharedHost::new();
    let mut owner = place.host.hello("Owner");
    owner.create("hostile", json!({"part": "bot_update", "how": "chatter"}));
    owner.send(json!([{"type": "add_bot"}, {"type": "start"}]));
    owner.until(|message| message["message"]["count"] == 300);
    place.assert_undisturbed();
    owner.act(json!({"type": "end"}));
    assert_eq!(owner.expect("match_over")["outcome"]["ranking"][0], json!([0]));
}
