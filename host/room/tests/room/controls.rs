//! Aborting, resigning, pausing and restarting, and what the room says of a wait.

use std::sync::Arc;

use parlor_model::{PlayerId, limits};
use parlor_room::Entrance;
use serde_json::json;

use crate::bench::{Bench, Ear, GRACE};
use crate::game::Echo;

/// A real-time match of one person at a screen and a bot.
fn with_a_bot() -> (Bench, Arc<Ear>) {
    let game = Echo::new(|manifest| (manifest.real_time, manifest.late_join) = (true, true));
    let (mut bench, _) = Bench::open(game.shared(), json!({}));
    let player = bench.enter_with_screen(1, Entrance::Join);
    bench.say(&player, "add_bot");
    bench.say(&player, "ready");
    (bench, player)
}

#[test]
fn a_match_is_aborted_only_by_a_first_player_who_has_not_moved_and_only_early() {
    let (mut bench, [moved, idle]) = Bench::playing(Echo::new(|manifest| manifest.late_join = true).shared());
    bench.act(&moved, 1, "go");
    let late = bench.enter(3, Entrance::Join);
    let spectator = bench.enter(4, Entrance::Watch);
    for (ear, code) in [(&moved, "not_allowed"), (&late, "not_allowed"), (&spectator, "not_seated")] {
        ear.take();
        bench.say(ear, "abort");
        assert_eq!(ear.pick("/code"), json!([code]));
    }
    assert_eq!(idle.last_room()["match"]["abort_until"], limits::ABORT_MILLIS);
    bench.pass(limits::ABORT_MILLIS - 1);
    bench.say(&idle, "abort");
    let room = idle.last_room();
    assert_eq!(json!([room["state"], room["match"]["seat"]]), json!(["playing", null]));
    bench.act(&moved, 2, "end");
    bench.say(&late, "leave_room");
    bench.say(&moved, "start");
    moved.take();
    bench.say(&idle, "abort");
    assert_eq!(moved.pick("/outcome"), json!([{"void": "P2 aborted the match"}]));
    assert!(!bench.last_match().record.rated);

    bench.say(&moved, "start");
    bench.pass(limits::ABORT_MILLIS);
    idle.take();
    bench.say(&idle, "abort");
    assert_eq!(idle.pick("/code"), json!(["not_allowed"]));
}

#[test]
fn whoever_resigns_watches_the_rest_and_plays_the_next_match() {
    let (mut bench, [resigns, other]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.pass(limits::ABORT_MILLIS);
    bench.say(&resigns, "resign");
    assert_eq!(other.pick("/message/event"), json!([{"left": 0}]));
    let heard = resigns.take();
    let room = &heard[1];
    assert_eq!(
        json!([room["seat"], room["owner"], room["match"]["seat"], heard[2]["type"]]),
        json!([0, 0, null, "reset"])
    );
    bench.act(&resigns, 1, "go");
    bench.say(&resigns, "resign");
    assert_eq!(resigns.pick("/code"), json!(["not_seated", "not_seated"]));

    bench.restore();
    let [resigns, other] = [1, 2].map(|player| bench.enter(player, Entrance::Return));
    bench.act(&other, 1, "win");
    assert!(bench.last_match().record.rated);
    bench.say(&resigns, "start");
    assert_eq!(resigns.last_room()["match"]["seat"], 0);
}

#[test]
fn whoever_resigns_at_a_screen_sees_the_end_from_their_own_seat() {
    let (mut bench, [resigns, other]) = crate::agreement::people(|_| {});
    bench.say(&resigns, "start");
    bench.pass(limits::ABORT_MILLIS);
    bench.say(&resigns, "resign");
    assert_eq!(resigns.last_room()["match"]["seat"], json!(null));
    bench.act(&other, 1, "win");
    let heard = resigns.take();
    let reset = heard.iter().rposition(|message| message["type"] == "reset").expect("a reset");
    assert_eq!(heard[reset - 1]["match"]["seat"], 0);
}

#[test]
fn whoever_has_resigned_may_go_to_another_room() {
    let (mut bench, [resigns, _]) = Bench::playing(Echo::new(|_| {}).shared());
    assert!(bench.with(|room, now| room.move_on(now, PlayerId(1))).is_err());
    bench.say(&resigns, "resign");
    assert!(bench.with(|room, now| room.move_on(now, PlayerId(1))).is_ok());
}

#[test]
fn a_pause_outlives_a_crash_and_ends_with_a_countdown() {
    let (mut bench, player) = with_a_bot();
    bench.send(&player, json!({"type": "act", "seq": 1, "action": {"type": "alarm", "for": 600}}));
    bench.pass(500);
    bench.say(&player, "pause");
    bench.restore();
    let player = bench.enter_with_screen(1, Entrance::Return);
    bench.send(&player, json!({"type": "resume", "after": 1}));
    bench.pass(10 * GRACE);
    let paused = player.last_room()["match"].take();
    assert_eq!(json!([paused["paused_at"], paused["resumes_at"], paused["alone"]]), json!([500, null, true]));
    assert!(!bench.room().must_stay_awake(), "it may hibernate");

    bench.say(&player, "unpause");
    assert_eq!(player.last_room()["match"]["resumes_at"], json!(bench.now + limits::COUNTDOWN_MILLIS));
    bench.pass(limits::COUNTDOWN_MILLIS + 99);
    assert_eq!(player.pick("/message/event"), json!([]));
    bench.pass(1);
    assert_eq!(player.pick("/message/now"), json!([600]));
}

#[test]
fn a_paused_room_is_not_kept_for_ever_and_holds_nobody_else_up() {
    let (mut bench, player) = with_a_bot();
    bench.say(&player, "pause");
    bench.disconnect(&player);
    bench.pass(60_000);
    assert!(bench.room().is_closed());

    let (mut bench, player) = with_a_bot();
    bench.say(&player, "pause");
    bench.enter(2, Entrance::Join);
    bench.pass(limits::COUNTDOWN_MILLIS);
    assert_eq!(player.last_room()["match"]["paused_at"], json!(null));
}

#[test]
fn only_someone_alone_with_bots_pauses_restarts_or_ends_a_match() {
    let (mut bench, player) = with_a_bot();
    let first = player.last_room()["match"].take();
    assert_eq!(json!([first["players"][0]["bot_level"], first["players"][1]["bot_level"]]), json!([null, 0]));
    let spectator = bench.enter(2, Entrance::Watch);
    spectator.take();
    bench.say(&spectator, "restart");
    assert_eq!(spectator.pick("/code"), json!(["not_allowed"]));
    bench.act(&player, 1, "go");
    bench.say(&player, "restart");
    let second = player.last_room();
    assert!(second["state"] == "playing" && second["match"]["id"] != first["id"]);
    bench.act(&player, 1, "go");
    bench.say(&player, "abort");
    assert_eq!(player.last_room()["state"], "waiting");

    // The rating of someone who has left is still at stake.
    let (mut bench, [stays, leaves]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.act(&stays, 1, "go");
    bench.act(&leaves, 1, "go");
    bench.say(&leaves, "leave_room");
    stays.take();
    ["pause", "restart", "abort"].into_iter().for_each(|request| bench.say(&stays, request));
    assert_eq!(stays.pick("/code"), json!(["not_allowed", "not_allowed", "not_allowed"]));
}

#[test]
fn the_room_says_how_long_each_wait_lasts() {
    let (mut bench, _) = Bench::playing(Echo::new(|manifest| manifest.real_time = true).shared());
    bench.restore();
    let first = bench.enter_with_screen(1, Entrance::Return);
    let waiting = first.last_room()["match"].take();
    assert_eq!(json!([waiting["resumes_at"], waiting["players"][1]["held_until"]]), json!([bench.now + GRACE, null]));
    bench.pass(1000);
    let second = bench.enter(2, Entrance::Return);
    assert_eq!(first.last_room()["match"]["resumes_at"], json!(bench.now + limits::COUNTDOWN_MILLIS));
    bench.pass(limits::COUNTDOWN_MILLIS);
    bench.disconnect(&second);
    assert_eq!(first.last_room()["match"]["players"][1]["held_until"], json!(bench.now + 60_000));
}
