use parlor_model::MatchTime;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::wire::{CODE, Wire, room};

fn clock(time: u64, epoch: u32, running: bool) -> Value {
    json!({"type": "clock", "time": time, "epoch": epoch, "running": running})
}

/// Answers pings from a host whose clock is `ahead`, each way taking what `lag` gives. Returns each millisecond's time.
fn run(wire: &mut Wire, millis: u64, ahead: u64, mut lag: impl FnMut() -> u64) -> Vec<u64> {
    let mut pongs: Vec<(u64, Value)> = Vec::new();
    let step = |_| {
        for (id, sent_at) in std::mem::take(&mut wire.pings) {
            let read_at = sent_at + lag();
            let pong = json!({"type": "pong", "id": id, "time": read_at + ahead, "epoch": 1, "running": true});
            pongs.push((read_at + lag(), pong));
        }
        let time = wire.time;
        pongs.extract_if(.., |(due, _)| *due <= time).for_each(|(_, pong)| wire.hear(pong));
        wire.wait(1);
        wire.feed().now.0
    };
    (0..millis).map(step).collect()
}

#[test]
fn pings_come_in_a_burst_and_then_every_two_seconds() {
    let mut wire = Wire::online();
    wire.wait(5000);
    assert_eq!(wire.pings.iter().map(|&(_, at)| at).collect::<Vec<_>>(), [0, 100, 200, 300, 400, 2400, 4400]);
}

#[test]
fn the_quickest_round_trips_set_the_clock() {
    for seed in 0..5 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut wire = Wire::playing();
        let lag = || 50 + random.random_range(0..10) + if random.random_bool(0.3) { 400 } else { 0 };
        let times = run(&mut wire, 60_000, 120, lag);
        let error = times[59_999].abs_diff(60_000 + 120);
        assert!(error <= 5, "seed {seed}: off by {error} ms");
    }
}

#[test]
fn a_correction_slews() {
    let mut wire = Wire::playing();
    let times = run(&mut wire, 10_000, 200, || 0);
    assert!(times[9999].abs_diff(10_200) <= 1);
    assert!(times.windows(101).all(|times| (99..=106).contains(&(times[100] - times[0]))));
}

#[test]
fn time_stands_while_the_hosts_clock_does_and_jumps_at_a_new_epoch() {
    let mut wire = Wire::playing();
    wire.wait(1000);
    wire.hear(clock(1000, 2, false));
    wire.wait(3000);
    assert_eq!((wire.feed().now, wire.feed().running), (MatchTime(1000), false));
    wire.hear(clock(1500, 3, true));
    wire.wait(10);
    assert_eq!((wire.feed().now, wire.feed().running), (MatchTime(1510), true));
}

#[test]
fn time_stands_while_the_match_is_paused() {
    let mut wire = Wire::playing();
    let mut paused = room();
    paused["match"]["paused_at"] = json!(40);
    wire.hear(paused);
    wire.wait(500);
    assert_eq!((wire.feed().now, wire.feed().running), (MatchTime(40), false));
}

#[test]
fn time_stands_while_the_connection_is_down() {
    let mut wire = Wire::playing();
    wire.wait(1000);
    wire.feed();
    wire.cut();
    wire.wait(2000);
    assert_eq!((wire.feed().now, wire.feed().running), (MatchTime(1000), false));
    wire.welcome(Some(CODE));
    // On another host the match would have another origin.
    assert_eq!((wire.feed().now, wire.feed().running), (MatchTime(1000), false));
    wire.hear(crate::wire::room());
    assert_eq!((wire.feed().now, wire.feed().running), (MatchTime(wire.time), true));
}

#[test]
fn a_screen_waits_out_a_small_step_back_and_is_reopened_after_a_large_one() {
    let mut wire = Wire::playing();
    wire.wait(1000);
    wire.feed();
    wire.hear(clock(800, 2, true));
    assert_eq!(wire.feed().now, MatchTime(1000));
    assert!(wire.sent().is_empty());

    wire.hear(clock(700, 3, true));
    let sent = wire.sent();
    assert_eq!((&sent[0]["type"], &sent[0]["after"]), (&json!("resume"), &Value::Null));
    wire.hear(json!({"type": "reset", "n": 0, "seq": 0}));
    wire.open();
    assert_eq!(wire.feed().now, MatchTime(700));
}

#[test]
fn a_machine_that_slept_catches_up_at_once() {
    let mut wire = Wire::playing();
    let times = run(&mut wire, 500, 3_600_000, || 10);
    assert!(times[499].abs_diff(3_600_500) <= 10);
}
