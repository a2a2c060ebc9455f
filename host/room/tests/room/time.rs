use parlor_model::limits;
use parlor_room::Entrance;
use serde_json::json;

use crate::bench::{Bench, GRACE};
use crate::game::Echo;

#[test]
fn a_stamp_counts_inside_the_window_and_is_clamped_outside_it() {
    let (mut bench, [player, _]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.pass(1000);
    let stamps = [(json!(-5), 600), (json!(800), 800), (json!(700), 800), (json!(null), 1000), (json!(9e99), 1000)];
    for (seq, (sent, judged)) in (1..).zip(stamps) {
        bench.send(&player, json!({"type": "act", "seq": seq, "at": sent, "action": {"type": "go"}}));
        assert_eq!(player.pick("/message/at"), json!([judged]));
    }
}

#[test]
fn an_action_stamped_slightly_ahead_waits_and_holds_back_only_its_own_seat() {
    let (mut bench, [early, other]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.send(&early, json!({"type": "act", "seq": 1, "at": 200, "action": {"type": "go"}}));
    bench.act(&early, 2, "go");
    bench.act(&other, 1, "go");
    assert_eq!(other.pick("/message/event/action/seat"), json!([1]));
    bench.pass(1000);
    assert_eq!(other.pick("/message/now"), json!([200, 200]));
}

#[test]
fn a_due_wake_up_comes_before_an_action_that_arrives_after_it() {
    let (mut bench, [player, _]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.send(&player, json!({"type": "act", "seq": 1, "action": {"type": "alarm", "for": 500}}));
    player.take();
    // The timer is late.
    bench.now = bench.now + 600;
    bench.act(&player, 2, "go");
    assert_eq!(player.pick("/message/event")[0], "wake");
}

#[test]
fn a_late_room_judges_an_action_that_was_due_before_a_deadline_before_it() {
    let (mut bench, [player, _]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.send(&player, json!({"type": "act", "seq": 1, "action": {"type": "alarm", "for": 150}}));
    bench.send(&player, json!({"type": "act", "seq": 2, "at": 100, "action": {"type": "go"}}));
    bench.now = bench.now + 5000;
    bench.with(|_, _| ());
    assert_eq!(player.pick("/message/now"), json!([0, 100, 5000]));
}

#[test]
fn wake_ups_keep_their_distance_and_an_idle_match_asks_for_none() {
    let (mut bench, [player, _]) = Bench::playing(Echo::new(|_| {}).shared());
    assert_eq!(bench.room().next_due(), None);
    bench.send(&player, json!({"type": "act", "seq": 1, "action": {"type": "alarm", "for": 0}}));
    player.take();
    bench.pass(1000);
    assert_eq!(player.take().len() as u64, 1000 / limits::WAKE_GAP_MILLIS);
}

#[test]
fn after_a_gap_a_real_time_match_waits_for_those_who_turn_out_to_be_gone() {
    let (mut bench, [stays, drops]) = Bench::playing(Echo::new(|manifest| manifest.real_time = true).shared());
    bench.pass(100);
    bench.with(|room, now| room.pause_after_gap(now));
    bench.pass(50);
    bench.disconnect(&drops);
    bench.pass(GRACE / 2);
    assert_eq!(stays.last_room()["match"]["paused_at"], 100);
    bench.enter(2, Entrance::Return);
    bench.pass(1000);
    bench.act(&stays, 1, "go");
    assert_eq!(stays.pick("/message/now"), json!([100]));
}
