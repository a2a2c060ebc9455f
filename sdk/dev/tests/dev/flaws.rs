//! `parlor-dev check` on an author's mistakes in a turn-based game, and on what only looks like one.

use serde_json::{Value, json};

use crate::FLAWED;
use crate::check::{assert_found, check};

const WITH_BOT: usize = 0;
const WITHOUT_BOT: usize = 1;

fn planted(module: usize, options: Value, flags: &[&str]) -> Value {
    check(&FLAWED[module], &[&["--options", &options.to_string()], flags].concat())
}

/// The one match of seed 0, which bots play.
fn among_bots(flaw: &str) -> Value {
    planted(WITH_BOT, json!({ "flaw": flaw, "word": "Rosebud" }), &["--matches", "1"])
}

/// The one match of seed 1, in which seat 0 leaves if that does not end it.
fn with_a_leaver(module: usize, flaw: &str) -> Value {
    planted(module, json!({ "flaw": flaw, "goal": 100 }), &["--matches", "1", "--seed", "1"])
}

#[track_caller]
fn assert_passed(report: &Value, finished: u64) {
    let is_clean = report["passed"] == true && report["warnings"] == json!([]);
    assert!(is_clean && report["played"]["finished"] == finished, "{report:#}");
}

#[test]
fn a_sound_game_gets_no_warning_for_what_is_hidden_scrolled_or_clipped() {
    let report = check(&FLAWED[WITH_BOT], &["--matches", "4", "--seconds", "30"]);
    assert!(report["passed"] == true && report["warnings"] == json!([]), "{report:#}");
}

#[test]
fn a_bot_whose_moves_are_always_refused_fails_with_the_refusal() {
    for flaw in ["refused", "refused_on_a_clock"] {
        assert_found(&among_bots(flaw), "deadlock", "Count by ones.");
    }
    let cut_early = planted(WITH_BOT, json!({ "flaw": "refused" }), &["--matches", "1", "--seconds", "5"]);
    assert_found(&cut_early, "deadlock", "Count by ones.");
    assert!(cut_early["failures"][0]["during"].as_str().unwrap().contains(r#""to":5"#), "{cut_early:#}");
}

#[test]
fn a_match_that_is_only_long_or_whose_bot_guesses_is_no_deadlock() {
    assert_passed(&among_bots("guesses"), 1);
    for flaw in ["none", "guesses"] {
        assert_passed(
            &planted(WITH_BOT, json!({ "flaw": flaw, "goal": 1000 }), &["--matches", "1", "--seconds", "20"]),
            0,
        );
    }
}

#[test]
fn a_match_that_waits_for_nobody_or_for_a_silent_bot_fails() {
    assert_found(&among_bots("awaits_nobody"), "deadlock", "nobody's move");
    assert_found(&among_bots("silent"), "deadlock", "seat 1, but its bot does nothing");
    assert_found(&with_a_leaver(WITH_BOT, "waits_for_the_gone"), "deadlock", "nobody's move");
}

#[test]
fn bad_notes_and_results_fail() {
    assert_found(&among_bots("twin_keys"), "view", r#"have the key "twin""#);
    assert_found(&among_bots("scores_a_stranger"), "answer", "the results must have each of 2 seats");
}

#[test]
fn a_seat_that_is_handed_over_gets_the_strongest_bot() {
    assert_passed(&with_a_leaver(WITH_BOT, "hands_over"), 1);
    assert_found(&with_a_leaver(WITH_BOT, "stand_in_panics"), "trap", "planted panic at level 1");
    assert_found(&with_a_leaver(WITHOUT_BOT, "hands_over"), "answer", "no bot levels");
}

#[test]
fn legal_moves_are_played_to_the_end_with_no_bot_and_nobody_resigns() {
    let report = planted(WITHOUT_BOT, json!({ "goal": 1000 }), &["--matches", "1"]);
    assert_passed(&report, 1);
    assert_eq!(report["played"]["actions"], 1000);
}

#[test]
fn thinking_bots_stop_at_a_budget_of_fuel() {
    let report = planted(WITH_BOT, json!({ "flaw": "thinks", "goal": 1000 }), &["--matches", "1", "--seconds", "9999"]);
    assert_passed(&report, 0);
    assert!(report["notes"][0]["text"].as_str().unwrap().contains("its bots had thought"), "{report:#}");
}

#[test]
fn random_input_drags_hovers_and_keeps_within_a_modal_node() {
    let played = |flaw: &str| planted(WITHOUT_BOT, json!({ "flaw": flaw, "goal": 300 }), &["--matches", "1"]);
    for gesture in ["PickedUp", "DragCancelled", "CellDropped", "Hovered", "Unhovered"] {
        assert_found(&played(&format!("panics_at_{gesture}")), "trap", &format!("planted panic at {gesture}"));
    }
    assert_found(&played("not_modal"), "trap", "planted panic at Clicked");
    assert_passed(&played("modal"), 1);
}

#[test]
fn screens_meet_fingers_phones_languages_and_rated_matches() {
    for condition in ["touch=true", "(360.0, 590.0)", "de (", "rated=true"] {
        let options = json!({ "flaw": format!("panics_in_{condition}") });
        assert_found(&planted(WITH_BOT, options, &["--seconds", "0"]), "trap", condition);
    }
}

#[test]
fn overflows_boxes_and_leaks_are_warned_of() {
    for (flaw, kind, count, words) in [
        ("overflows", "overflow", 2, r#""Too far" runs"#),
        ("overflows_on_a_phone", "overflow", 1, r#"On a phone, "Too wide" runs 180 units past the right edge"#),
        ("hieroglyph", "glyph", 1, "lack U+13153 in \"Bird"),
        ("tells_the_word", "secret", 1, r#"the secret option "word""#),
        ("shows_hands", "secret", 1, "hidden from seat 1, at `/state/hands/0`"),
        ("never_hides", "secret", 1, "never hidden from them, at `/state/hands/0`"),
        ("copies_a_hand", "secret", 1, "a copy of the secret"),
        ("shows_numbers", "secret", 1, "seat 0 is sent it, but seat 1 is not"),
    ] {
        let report = among_bots(flaw);
        let warnings = report["warnings"].as_array().unwrap();
        let is_it = |warning: &Value| warning["kind"] == kind && warning["text"].as_str().unwrap().contains(words);
        assert!(
            report["passed"] == true && warnings.len() == count && warnings.iter().all(is_it),
            "{flaw}: {report:#}"
        );
    }
}
