use parlor_model::{MatchId, ModuleHash, News};
use serde_json::{Value, json};

use crate::wire::{CODE, HASH, MATCH, Wire, action, body, error, game, room};

fn live(name: &str) -> News {
    News::Message { body: body(name), seq: 0, catch_up: false }
}

#[test]
fn news_is_kept_while_the_module_loads() {
    let mut wire = Wire::dialling("example.org", 1);
    wire.welcome(Some(CODE));
    assert_eq!(wire.said(), ["hello", "resume"]);
    wire.hear(json!([room(), {"type": "reset", "n": 7, "seq": 0}, game(None, 0, "so far")]));
    wire.hear(game(Some(8), 0, "next"));
    assert_eq!(wire.session.feed(wire.now()), None);
    assert_eq!(wire.session.wanted_screen(), Some(HASH));
    wire.open();
    assert_eq!(wire.feed().news, [News::Message { body: body("so far"), seq: 0, catch_up: true }, live("next")]);
}

#[test]
fn a_repeated_message_is_dropped_and_a_gap_asks_for_one_reset() {
    let mut wire = Wire::playing();
    wire.hear(json!([game(Some(1), 0, "a"), game(Some(1), 0, "a"), game(Some(3), 0, "c")]));
    wire.hear(game(Some(4), 0, "d"));
    assert_eq!(wire.feed().news, [live("a")]);
    assert_eq!(wire.sent(), [json!({"type": "resume", "after": null, "match": MATCH, "hash": HASH})]);
}

#[test]
fn a_reset_hands_unsettled_actions_to_the_new_screen_and_sends_them_again() {
    let mut wire = Wire::playing();
    wire.act("a");
    wire.act("b");
    wire.sent();
    wire.hear(json!({"type": "reset", "n": 5, "seq": 1}));
    wire.act("made by the old screen");
    let table = wire.open().table;
    assert_eq!((table.seq, table.pending), (1, vec![action("b"), action("made by the old screen")]));
    assert_eq!(wire.said(), ["act 2 b", "act 3 made by the old screen"]);
}

#[test]
fn dropped_actions_are_sent_again_in_order_after_a_pause() {
    for code in ["rate_limited", "out_of_order"] {
        let mut wire = Wire::playing();
        wire.act("a");
        wire.act("b");
        wire.sent();
        wire.hear(json!([{"type": "ack", "seq": 1}, error(code, Some(2))]));
        wire.act("c");
        assert!(wire.said().is_empty());
        wire.wait(250);
        assert_eq!(wire.said(), ["act 2 b", "act 3 c"]);
    }
}

#[test]
fn a_refused_or_failed_action_is_news_for_the_screen() {
    for code in ["refused", "module_failed"] {
        let mut wire = Wire::playing();
        wire.act("a");
        wire.events();
        wire.hear(json!([error(code, Some(1)), {"type": "ack", "seq": 1}]));
        assert_eq!(wire.feed().news, [News::Refused { seq: 1, reason: "no".into() }, News::Acknowledged(1)]);
        assert_eq!(wire.events(), []);
    }
}

#[test]
fn an_ack_for_an_earlier_clients_action_asks_for_a_reset() {
    let mut wire = Wire::playing();
    wire.hear(json!({"type": "ack", "seq": 2}));
    assert_eq!(wire.said(), ["resume"]);
}

#[test]
fn the_end_of_a_match_settles_its_actions_and_none_reaches_the_next() {
    let mut wire = Wire::playing();
    wire.act("late");
    wire.hear(json!({"type": "match_over", "match": MATCH, "outcome": {"ranking": [[0]]}}));
    assert_eq!(wire.feed().news, [News::Acknowledged(1)]);
    wire.sent();

    let mut next = room();
    let id = MatchId([9; 8]);
    next["match"]["id"] = json!(id);
    wire.hear(json!([next, {"type": "match_started", "match": id}]));
    wire.act("later");
    let opening = wire.open();
    assert_eq!((opening.match_id, opening.table.seq, opening.table.pending), (id, 0, vec![]));
    assert!(wire.said().is_empty());
}

#[test]
fn a_swap_is_announced_as_loaded_and_opens_a_screen_of_the_new_module() {
    let mut wire = Wire::playing();
    let mut swapping = room();
    let new = ModuleHash([3; 32]);
    swapping["next_hash"] = json!(new);
    wire.hear(swapping.clone());
    assert!(wire.said().is_empty());
    wire.session.module_ready(new);
    assert_eq!(wire.sent(), [json!({"type": "loaded", "hash": new})]);

    (swapping["hash"], swapping["next_hash"]) = (json!(new), Value::Null);
    swapping["match"]["hash"] = json!(new);
    wire.hear(json!([swapping, {"type": "module_changed", "hash": new}, {"type": "reset", "n": 0, "seq": 0}]));
    assert_eq!(wire.open().hash, new);
    assert!(wire.said().is_empty());
}
