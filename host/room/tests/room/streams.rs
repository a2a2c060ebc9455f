use parlor_model::{Seat, limits};
use parlor_room::Entrance;
use parlor_room::replay::{Happening, Replay, ReplayError};
use serde_json::json;

use crate::bench::Bench;
use crate::game::Echo;

#[test]
fn each_seat_and_the_spectators_have_a_stream_of_their_own() {
    let (mut bench, [first, second]) = Bench::playing(Echo::new(|_| {}).shared());
    let spectator = bench.enter(3, Entrance::Watch);
    bench.act(&first, 1, "whisper");
    bench.act(&first, 2, "go");
    let numbers = |ear: &crate::bench::Ear| {
        let live = ear.take().into_iter().filter(|message| message["message"]["type"] == "event");
        live.map(|game| json!([game["n"], game["seq"]])).collect::<Vec<_>>()
    };
    assert_eq!(numbers(&first), [json!([1, 1]), json!([2, 2])]);
    assert_eq!([numbers(&second), numbers(&spectator)], [[json!([1, 0])], [json!([1, 0])]]);
}

#[test]
fn a_resume_brings_missed_messages_and_refusals_in_their_order_and_nothing_comes_before_it() {
    let (mut bench, [gone, other]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.act(&gone, 1, "go");
    bench.act(&gone, 2, "wrong");
    let back = bench.enter(1, Entrance::Return);
    bench.act(&other, 1, "go");
    assert_eq!(back.pick("/type"), json!(["room"]));
    bench.send(&back, json!({"type": "resume", "after": 1}));
    assert_eq!(back.pick("/type"), json!(["error", "game", "game", "ack"]));
}

#[test]
fn a_place_that_is_too_old_unknown_or_in_another_match_gets_a_reset() {
    let (mut bench, [player, _]) = Bench::playing(Echo::new(|_| {}).shared());
    let last = limits::RESUME_MESSAGES as u64 + 10;
    (1..=last).for_each(|seq| bench.act(&player, seq, "go"));
    player.take();
    bench.send(&player, json!({"type": "resume", "after": 10}));
    assert_eq!(player.pick("/n"), json!((11..=last).collect::<Vec<_>>()));
    for place in
        [json!({"after": 9}), json!({"after": last + 1}), json!({}), json!({"after": last, "match": "0".repeat(16)})]
    {
        bench.send(&player, json!({"type": "resume", "after": place["after"], "match": place["match"]}));
        let catch_up = json!({"type": "game", "seq": last, "message": {"type": "state", "count": last}});
        assert_eq!(player.take(), [json!({"type": "reset", "n": last, "seq": last}), catch_up]);
    }
}

#[test]
fn spectators_share_a_costly_catch_up_and_cannot_have_it_often() {
    let (mut bench, [player, _]) =
        Bench::playing(Echo { catch_up_fuel: limits::CALL_FUEL, ..Echo::new(|_| {}) }.shared());
    let crowd = [3, 4, 5].map(|spectator| bench.enter(spectator, Entrance::Watch));
    bench.act(&player, 1, "go");
    assert_eq!(
        crowd.each_ref().map(|ear| ear.pick("/message/type")),
        [json!(["state", "event"]), json!([]), json!([])]
    );
    bench.room().take_usage();
    bench.pass(5000);
    assert_eq!(crowd.each_ref().map(|ear| ear.pick("/message/count")), [json!([]), json!([1]), json!([1])]);
    assert_eq!(bench.room().take_usage().unwrap().1.calls, 1);
}

#[test]
fn whoever_missed_a_start_is_not_resumed_by_the_last_match_s_numbers() {
    let (mut bench, [owner, guest]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.act(&owner, 1, "end");
    bench.disconnect(&guest);
    bench.pass(1);
    bench.send(&owner, json!({"type": "start"}));
    bench.act(&owner, 1, "go");
    let back = bench.enter(2, Entrance::Return);
    back.take();
    bench.act(&back, 1, "stale");
    bench.send(&back, json!({"type": "resume", "after": 1}));
    assert_eq!(back.pick("/type"), json!(["error", "reset", "game"]));
}

#[test]
fn a_resume_that_a_start_has_overtaken_repeats_nothing() {
    let (mut bench, owner) = Bench::open(Echo::new(|_| {}).shared(), json!({}));
    bench.enter(2, Entrance::Join);
    let back = bench.enter(2, Entrance::Return);
    bench.send(&owner, json!({"type": "start"}));
    bench.act(&owner, 1, "go");
    bench.send(&back, json!({"type": "resume", "after": 0}));
    assert_eq!(back.pick("/n"), json!([1]));
}

#[test]
fn an_action_that_still_waits_when_the_match_ends_is_answered() {
    let (mut bench, [early, other]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.send(&early, json!({"type": "act", "seq": 1, "at": 200, "action": {"type": "go"}}));
    bench.act(&other, 1, "end");
    assert!(early.take().iter().any(|message| message["code"] == "no_match" && message["seq"] == 1));
}

#[test]
fn a_new_connection_drops_the_actions_that_the_old_one_left_waiting() {
    let (mut bench, [old, other]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.send(&old, json!({"type": "act", "seq": 1, "at": 200, "action": {"type": "old"}}));
    let new = bench.enter(1, Entrance::Return);
    bench.act(&new, 1, "new");
    bench.pass(1000);
    assert_eq!(other.pick("/message/event/action/body/type"), json!(["new"]));
}

#[test]
fn an_action_for_the_last_match_stays_out_of_the_next() {
    let (mut bench, [owner, _]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.act(&owner, 1, "end");
    let over = owner.last_room()["match"]["id"].take();
    bench.send(&owner, json!({"type": "start"}));
    bench.send(&owner, json!({"type": "act", "seq": 1, "match": over, "action": {"type": "stale"}}));
    bench.act(&owner, 1, "fresh");
    let games = owner.take().into_iter().filter(|message| message["type"] == "game");
    let seen: Vec<_> =
        games.map(|game| json!([game["n"], game["message"]["event"]["action"]["body"]["type"]])).collect();
    assert_eq!(seen, [json!([1, "fresh"])]);
}

#[test]
fn the_replay_of_a_game_that_does_not_reveal_holds_one_viewer_s_messages_alone() {
    let (mut bench, [first, second]) = Bench::playing(Echo::new(|manifest| manifest.reveals = false).shared());
    bench.act(&first, 1, "whisper");
    bench.act(&second, 1, "end");
    let text = |viewer| String::from_utf8(bench.replay(viewer).to_json()).unwrap();
    assert!(text(Some(Seat(0))).contains("whisper") && !text(Some(Seat(0))).contains("seed"));
    assert!(!text(Some(Seat(1))).contains("whisper") && !text(None).contains("whisper"));
    let other_seat = bench.replay(Some(Seat(1))).messages(Some(Seat(0)), &bench.modules());
    assert!(matches!(other_seat, Err(ReplayError::NoSuchViewer)));
}

#[test]
fn a_replay_gives_a_seat_s_screen_its_own_actions_and_notices_tampering() {
    let (mut bench, [first, _]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.act(&first, 1, "end");
    let replay = bench.replay(None);
    let timeline = replay.timeline(Some(Seat(0)), &bench.modules()).unwrap();
    assert!(matches!(&timeline[1].happening, Happening::Reset { seq: 0, pending: Some(_), .. }));
    assert_eq!(timeline.last().unwrap().happening, Happening::Acknowledged(1));

    let file = String::from_utf8(replay.to_json()).unwrap();
    let forged = Replay::parse(file.replace("[[0,1]]", "[[1],[0]]").as_bytes()).unwrap();
    assert!(matches!(forged.messages(None, &bench.modules()), Err(ReplayError::Diverged)));
    let later = file.replace(r#""parlor_replay":1"#, r#""parlor_replay":2"#);
    assert!(Replay::parse(later.as_bytes()).unwrap_err().to_string().contains("Upgrade Parlor"));
}
