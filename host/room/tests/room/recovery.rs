use std::sync::atomic::Ordering;

use parlor_model::HostTime;
use parlor_room::{Entrance, RestoreError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::bench::{Bench, GRACE};
use crate::game::Echo;

#[test]
fn a_real_time_match_waits_for_its_players_and_charges_nobody() {
    let (mut bench, [first, _]) = Bench::playing(Echo::new(|manifest| manifest.real_time = true).shared());
    bench.send(&first, json!({"type": "act", "seq": 1, "action": {"type": "alarm", "for": 1500}}));
    bench.pass(1000);
    bench.restore();
    let first = bench.enter(1, Entrance::Return);
    bench.send(&first, json!({"type": "resume", "after": 1}));
    bench.act(&first, 2, "go");
    bench.pass(GRACE - 5000);
    assert_eq!(first.pick("/match/paused_at"), json!([1000]));
    bench.enter(2, Entrance::Return);
    bench.pass(5000);
    // The action that waited, and the wake-up. The referee never heard that anyone was away.
    assert_eq!(first.pick("/message/now"), json!([1000, 1500]));
}

#[test]
fn the_wait_ends_without_a_player_who_stays_away_even_over_a_second_crash() {
    let (mut bench, _players) = Bench::playing(Echo::new(|manifest| manifest.real_time = true).shared());
    bench.pass(700);
    bench.restore();
    bench.pass(GRACE - 1);
    bench.restore();
    let first = bench.enter(1, Entrance::Return);
    bench.send(&first, json!({"type": "resume", "after": 0}));
    bench.pass(GRACE);
    assert_eq!(first.pick("/message"), json!([{"type": "event", "count": 1, "now": 700, "event": {"away": 1}}]));
}

#[test]
fn a_hibernating_room_says_when_to_wake_it_and_its_clock_runs_on() {
    let (mut bench, players) = Bench::playing(Echo::new(|manifest| manifest.real_time = true).shared());
    let origin = bench.now;
    bench.send(&players[0], json!({"type": "act", "seq": 1, "action": {"type": "alarm", "for": 40_000}}));
    players.iter().for_each(|player| bench.disconnect(player));
    assert_eq!(bench.world().summary.as_ref().unwrap().wake_at, Some(HostTime(0)));
    bench.hibernate();
    assert_eq!(bench.world().summary.as_ref().unwrap().wake_at, Some(origin + 40_000));
    bench.now = origin + 40_000;
    assert_eq!(bench.restore(), 0);
    assert_eq!(bench.world().summary.as_ref().unwrap().wake_at, Some(HostTime(0)));
    let back = bench.enter(1, Entrance::Return);
    bench.send(&back, json!({"type": "resume", "after": 3}));
    assert_eq!(back.pick("/message/event"), json!(["wake", {"back": 0}]));
}

#[test]
fn a_start_that_a_crash_interrupted_waits_for_its_players() {
    let (mut bench, _) = Bench::open(Echo::new(|_| {}).shared(), json!({}));
    let owner = std::sync::Arc::default();
    bench.enter_on(&owner, 1, Entrance::Return, true).unwrap();
    bench.send(&owner, json!({"type": "start"}));
    bench.restore();
    bench.pass(1000);
    assert_eq!(bench.enter(1, Entrance::Return).pick("/state"), json!(["starting", "playing"]));
}

#[test]
fn a_machine_that_is_short_of_memory_voids_nothing() {
    let game = Echo::new(|_| {});
    let (mut bench, [player, _]) = Bench::playing(game.clone().shared());
    bench.act(&player, 1, "go");
    player.take();
    game.lacks_memory.store(true, Ordering::Relaxed);
    bench.act(&player, 2, "trap");
    assert!(bench.room().is_out_of_memory() && player.take().is_empty());
    assert!(matches!(bench.try_restore(), Err(RestoreError::Shortage)));
    game.lacks_memory.store(false, Ordering::Relaxed);
    bench.restore();
    bench.hibernate();
    game.lacks_memory.store(true, Ordering::Relaxed);
    assert!(matches!(bench.try_restore(), Err(RestoreError::Shortage)));
    game.lacks_memory.store(false, Ordering::Relaxed);
    bench.restore();
    assert_eq!(bench.enter(1, Entrance::Return).last_room()["state"], "playing");
}

#[test]
fn whoever_leaves_during_the_pause_has_left_their_seat() {
    let (mut bench, _players) = Bench::playing(Echo::new(|manifest| manifest.real_time = true).shared());
    bench.restore();
    assert!(bench.room().must_stay_awake());
    let leaver = bench.enter(1, Entrance::Return);
    bench.send(&leaver, json!({"type": "leave_room"}));
    assert_eq!(bench.enter(1, Entrance::Watch).last_room()["match"]["seat"], json!(null));
}

#[test]
fn recovery_costs_the_same_however_long_the_match() {
    let (mut bench, [player, _]) = Bench::playing(Echo::new(|_| {}).shared());
    (1..=5000).for_each(|seq| bench.act(&player, seq, "go"));
    assert!(bench.restore() <= 200);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    /// Whatever the crashes and hibernations, each numbered message comes once and is the replay's.
    #[test]
    fn what_a_seat_hears_is_what_the_replay_holds(steps in proptest::collection::vec((0..24_u8, 0..2_usize), 1..400)) {
        let (mut bench, mut ears) = Bench::playing(Echo::new(|manifest| manifest.hold_seconds = 9999).shared());
        let mut seqs = [0; 2];
        let mut places = [0; 2];
        let mut heard = [vec![], vec![]];
        let mut traps = 0;
        for (choice, seat) in steps.into_iter().chain([(u8::MAX, 0)]) {
            let kind = match choice {
                0..=1 => {
                    if choice == 1 {
                        ears.iter().for_each(|ear| bench.disconnect(ear));
                        bench.hibernate();
                    }
                    bench.restore();
                    ears = [1, 2].map(|player| bench.enter(player, Entrance::Return));
                    (0..2).for_each(|seat| bench.send(&ears[seat], json!({"type": "resume", "after": places[seat]})));
                    // As a client would that had missed the ack.
                    (seqs[seat] > 0).then(|| bench.act(&ears[seat], seqs[seat], "again"));
                    None
                }
                2 if traps < 2 => Some("trap").inspect(|_| traps += 1),
                3 => Some("wrong"),
                4..=8 => Some("whisper"),
                u8::MAX => Some("end"),
                _ => Some("go"),
            };
            if let Some(kind) = kind {
                seqs[seat] += 1;
                bench.act(&ears[seat], seqs[seat], kind);
            }
            bench.pass(7);
            for seat in 0..2 {
                for message in ears[seat].take().into_iter().filter(|message| message["n"].is_u64()) {
                    let n = message["n"].as_u64().unwrap();
                    if message["type"] == "game" {
                        prop_assert_eq!(n, places[seat] + 1);
                        heard[seat].push(message);
                    }
                    places[seat] = n;
                }
            }
        }
        let replay = bench.replay(None);
        prop_assert_eq!(replay.actions().count() as u64, seqs[0] + seqs[1] - traps);
        for (seat, heard) in parlor_model::Seat::all(2).zip(heard) {
            let rerun = replay.messages(Some(seat), &bench.modules()).unwrap();
            prop_assert_eq!(rerun.len() as u64, places[seat.index()]);
            for game in heard {
                let rerun = &rerun[game["n"].as_u64().unwrap() as usize - 1];
                prop_assert_eq!(json!([rerun.seq, rerun.message]), json!([game["seq"], game["message"]]));
            }
        }
    }
}
