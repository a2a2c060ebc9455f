//! A host that keeps resting matches as snapshots.

use parlor_test_modules::HOSTILE;
use parlor_test_modules::nested::as_if_captured;
use parlor_test_support::eventually;
use serde_json::json;

use crate::{pair, process, save};

/// An instance reserves twice this many addresses, and nothing else in a host comes near it.
const HALF_AN_INSTANCE: u64 = 2 << 30;

#[test]
fn a_resting_match_gives_up_its_instance_and_loses_nothing_if_there_is_no_memory_to_wake_it() {
    let host = process("warm_referees = 0");
    host.admin(&["module", "install", &save(&host, &as_if_captured(HOSTILE))]).success();
    let addresses = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", host.id())).unwrap();
        let kib = status.lines().find_map(|line| line.strip_prefix("VmSize:")?.strip_suffix("kB")).unwrap();
        kib.trim().parse::<u64>().unwrap() << 10
    };
    let without_an_instance = addresses() + HALF_AN_INSTANCE;
    let [mut player, _other] = pair(host.address, "hostile", json!({}), true);
    for count in 1..=2 {
        player.act(json!({"type": "say"}));
        assert_eq!(player.expect_game("say")["count"], count);
        eventually("the match is parked", || (addresses() < without_an_instance).then_some(()));
    }

    let limit = |bytes| rlimit::prlimit(host.id() as _, rlimit::Resource::AS, Some((bytes, rlimit::INFINITY)), None);
    limit(without_an_instance).unwrap();
    let seq = player.act(json!({"type": "say"}));
    player.expect_error("unavailable");
    limit(rlimit::INFINITY).unwrap();
    let mut back = player.again(host.address);
    back.send(json!([{"type": "resume"}, {"type": "act", "seq": seq, "action": {"type": "say"}}]));
    assert_eq!(back.expect_game("say")["count"], 3);
}
