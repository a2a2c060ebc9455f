//! A match whose state is large, on a built module.

use parlor_model::limits;
use parlor_room::Entrance;
use serde_json::json;

use crate::bench::{Bench, load};

#[test]
fn a_state_grows_up_to_its_limit_and_past_it_the_players_learn_which_limit() {
    const GROWTH: usize = 1_000_000;
    let (mut bench, owner) = Bench::open(load(parlor_test_modules::BULKY), json!({"hidden": GROWTH}));
    bench.enter(2, Entrance::Join);
    bench.send(&owner, json!({"type": "start"}));
    let grow = |seq| json!({"type": "act", "seq": seq, "action": {"type": "grow", "hidden": GROWTH}});
    let last = limits::SNAPSHOT_BYTES / GROWTH;
    for seq in 1..last {
        bench.send(&owner, grow(seq));
    }
    assert_eq!(owner.pick("/text"), json!([]));
    bench.hibernate();
    bench.restore();

    let owner = bench.enter(1, Entrance::Join);
    assert_eq!(owner.pick("/message/type"), json!(["state"]));
    bench.send(&owner, grow(last));
    let reason = owner.pick("/outcome/void");
    assert!(reason[0].as_str().is_some_and(|reason| reason.contains("SNAPSHOT_BYTES")), "{reason}");
}

#[test]
fn a_state_that_begins_past_its_limit_costs_no_player_their_seat() {
    let (mut bench, owner) = Bench::open(load(parlor_test_modules::BULKY), json!({"hidden": 5_000_000}));
    bench.enter(2, Entrance::Join);
    bench.send(&owner, json!({"type": "start"}));
    bench.send(&owner, json!({"type": "act", "seq": 1, "action": {"type": "grow", "hidden": 0}}));
    let reason = owner.pick("/outcome/void");
    assert!(reason[0].as_str().is_some_and(|reason| reason.contains("SNAPSHOT_BYTES")), "{reason}");
}

#[test]
fn a_player_whose_action_is_skipped_learns_which_limit_it_went_past() {
    let (mut bench, [player, _]) = Bench::playing(load(parlor_test_modules::HOSTILE));
    bench.send(&player, json!({"type": "act", "seq": 1, "action": {"type": "misbehave", "how": "huge"}}));
    let text = player.pick("/text");
    assert!(text[0].as_str().is_some_and(|text| text.contains("STEP_BYTES")), "{text}");
}
