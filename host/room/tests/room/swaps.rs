use std::sync::Arc;
use std::sync::atomic::Ordering;

use parlor_room::{Entrance, SwapResult};
use serde_json::json;

use crate::bench::{Bench, Ear};
use crate::game::Echo;

fn second_version() -> Echo {
    Echo::new(|manifest| manifest.version = "2".into())
}

#[test]
fn a_match_plays_on_while_its_clients_load_and_an_action_in_flight_is_kept() {
    let (mut bench, _players) = Bench::playing(Echo::new(|_| {}).shared());
    let client = Arc::new(Ear::default());
    let next = second_version().shared();
    bench.enter_on(&client, 1, Entrance::Return, true).unwrap();
    bench.send(&client, json!({"type": "resume", "after": 0}));
    assert_eq!(bench.install(next.clone()), None);
    assert_eq!(client.last_room()["next_hash"], json!(next.hash()));
    bench.act(&client, 1, "go");
    bench.send(&client, json!({"type": "act", "seq": 2, "at": 100, "action": {"type": "go"}}));
    bench.send(&client, json!({"type": "loaded", "hash": next.hash()}));
    assert_eq!(bench.room().take_swap_result(), Some(SwapResult::Moved));
    bench.pass(100);
    assert_eq!(client.pick("/type"), json!(["game", "ack", "room", "module_changed", "reset", "game", "game", "ack"]));
}

#[test]
fn a_swap_outlives_a_crash_and_a_screen_from_before_it_is_reset() {
    let first = Echo::new(|_| {}).shared();
    let (mut bench, [player, _]) = Bench::playing(first.clone());
    bench.act(&player, 1, "go");
    bench.install(second_version().shared());
    bench.restore();
    let back = bench.enter(1, Entrance::Return);
    assert_eq!(back.last_room()["hash"], json!(second_version().shared().hash()));
    bench.send(&back, json!({"type": "resume", "after": 1, "hash": first.hash()}));
    assert_eq!(back.pick("/type"), json!(["reset", "game"]));
}

#[test]
fn a_version_without_a_catch_up_gets_no_match_and_a_swap_mends_a_failed_one() {
    let (first, second) = (Echo::new(|_| {}), second_version());
    let (mut bench, [player, _]) = Bench::playing(first.clone().shared());
    [&first, &second].iter().for_each(|game| game.fails_to_catch_up.store(true, Ordering::Relaxed));
    assert!(matches!(bench.install(second.clone().shared()), Some(SwapResult::Stayed(_))));
    bench.send(&player, json!({"type": "resume"}));
    assert_eq!(player.take().last().unwrap()["code"], "module_failed");
    second.fails_to_catch_up.store(false, Ordering::Relaxed);
    bench.install(second.shared());
    bench.act(&player, 1, "go");
    assert_eq!(player.pick("/message/type"), json!(["state", "event"]));
}

#[test]
fn the_version_before_saves_a_match_from_a_failing_wake_up() {
    let failing = Echo { fails_on_wake: true, ..second_version() }.shared();
    let alarm = json!({"type": "act", "seq": 1, "action": {"type": "alarm", "for": 500}});
    let (mut swapped, [player, _]) = Bench::playing(Echo::new(|_| {}).shared());
    swapped.install(failing.clone());
    swapped.send(&player, alarm.clone());
    player.take();
    swapped.pass(500);
    assert_eq!(player.pick("/message/event"), json!(["wake"]));

    let (mut born_on_it, [player, _]) = Bench::playing(failing);
    born_on_it.send(&player, alarm);
    born_on_it.pass(500);
    assert_eq!(player.pick("/outcome"), json!([{"void": "the game crashed"}]));
}
