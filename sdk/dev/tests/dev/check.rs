//! `parlor-dev check` on sound games and on planted faults.

use std::fs;

use parlor_test_modules::{
    BULKY, Flaw, HOSTILE, RELAY, RELAY_CANNOT_RESTORE, RELAY_COUNTS_TWICE, RELAY_SECOND, RELAY_TRAPS, hostile_with,
    nested,
};
use serde_json::{Value, json};

use crate::python::with_python;
use crate::{file_of, parlor_dev, repository, said};

/// The JSON report, which must agree with the exit status.
pub(crate) fn check(file: &str, flags: &[&str]) -> Value {
    let output = parlor_dev(&[&["check", file, "--json"], flags].concat());
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", said(&output)));
    assert_eq!(output.status.code(), Some(if report["passed"] == true { 0 } else { 1 }), "{report:#}");
    report
}

fn planted(part: &str, how: &str) -> Value {
    let options = json!({ "part": part, "how": how, "length": 12 }).to_string();
    check(&file_of(HOSTILE), &["--options", &options, "--matches", "1"])
}

fn assert_passes(file: &str) {
    // Four seeds in a row have every kind of match among them.
    let report = check(file, &["--matches", "4", "--seconds", "60"]);
    assert_eq!([&report["failures"], &report["warnings"]], [&json!([]); 2], "{file}: {report:#}");
    for counted in ["actions", "junk_actions", "views", "catch_ups"] {
        assert!(report["played"][counted].as_u64() > Some(4), "{file}: {report:#}");
    }
}

pub(crate) fn assert_found(report: &Value, kind: &str, cause: &str) {
    let failure = &report["failures"][0];
    assert!(failure["kind"] == kind && failure["cause"].as_str().is_some_and(|it| it.contains(cause)), "{report:#}");
}

#[test]
fn the_bundled_games_pass() {
    parlor_games::ALL.iter().for_each(|game| assert_passes(&file_of(game)));
}

#[test]
fn the_examples_in_rust_pass() {
    let folders = fs::read_dir(repository().join("sdk/examples")).unwrap().map(|entry| entry.unwrap().path());
    let examples: Vec<_> = folders.filter(|folder| folder.join("Cargo.toml").exists()).collect();
    assert!(examples.len() >= 4);
    examples.iter().for_each(|folder| assert_passes(folder.to_str().unwrap()));
}

#[test]
fn the_example_in_python_passes() {
    let output = with_python(&["check", "--matches", "4"], &repository().join("sdk/examples/four-in-a-row"));
    assert!(output.status.success(), "{}", said(&output));
}

#[test]
fn a_game_without_a_bot_is_played_to_the_end_through_its_screens() {
    let report = check(&file_of(RELAY), &[]);
    assert_eq!((&report["passed"], &report["played"]["finished"]), (&json!(true), &json!(8)));
}

#[test]
fn a_planted_fault_of_each_kind_is_caught() {
    assert_eq!(planted("none", "panic")["passed"], true);
    for (part, how, kind, cause) in [
        ("say", "panic", "trap", "mischief.rs:"),
        ("junk", "panic", "trap", "planted panic"),
        ("presence", "panic", "trap", "planted panic"),
        ("screen_update", "panic", "trap", "planted panic"),
        ("bot_update", "loop", "limit", "CALL_FUEL"),
        ("say", "flood", "limit", "STEP_MESSAGES"),
        ("say", "invalid", "answer", "not JSON"),
        ("say", "stranger", "answer", "each of 2 seats once"),
        ("snapshot", "mutate", "replay", "from the replay"),
        ("catch_up", "mutate", "replay", "must change nothing"),
        ("restore", "forget", "snapshot", r#""count":0"#),
        ("restore", "decline", "snapshot", "planted refusal"),
        ("catch_up", "forget", "catch_up", "`0 said | Say | End` after the catch-up"),
        ("draw", "cycle", "view", "has a cycle"),
        ("draw", "overdraw", "limit", "VIEW_OVERDRAW"),
        ("draw", "no_image", "asset", r#"no image "absent""#),
    ] {
        assert_found(&planted(part, how), kind, cause);
    }
}

#[test]
fn what_is_wrong_before_any_match_is_caught() {
    assert_found(&check(&file_of(b"no module"), &[]), "load", "not WebAssembly");
    assert_found(&check(&file_of(&hostile_with(Flaw::CyclicCover)), &[]), "view", "has a cycle");
    assert_found(&check(&file_of(&hostile_with(Flaw::ClippedSound)), &[]), "asset", "\"drone\" is damaged");
    assert_found(&check(&file_of(&hostile_with(Flaw::UnknownKey)), &[]), "control", "has the key \"Z\"");
    assert_found(&check(&file_of(&nested::doubling_components(30)), &[]), "load", "INSTANTIATIONS");
    assert_found(&check(&file_of(&nested::sparse_memories(100)), &[]), "load", "COMPILE_BYTES");
}

#[test]
fn the_share_of_each_limit_is_reported() {
    let share = |how| planted("say", how)["limits"]["EVENT_FUEL"]["share"].as_f64().unwrap();
    assert!(share("forget") < 0.05 && (0.5..1.0).contains(&share("slow")));
}

#[test]
fn a_swap_is_checked_from_the_old_version() {
    let swap = |old, new| check(&file_of(new), &["--from", &file_of(old), "--matches", "4"]);
    let report = swap(RELAY, RELAY_SECOND);
    assert_eq!((&report["passed"], &report["played"]["swapped"]), (&json!(true), &json!(4)));
    assert!(report["notes"][0]["text"].as_str().unwrap().contains("rollback"));
    assert_found(&swap(RELAY, RELAY_CANNOT_RESTORE), "swap", "planted refusal");
    assert_found(&swap(HOSTILE, RELAY), "swap", "another game");
    let unusable = parlor_dev(&["check", &file_of(RELAY), "--from", &file_of(b"no module")]);
    assert!(unusable.status.code() == Some(2) && said(&unusable).contains("--from"), "{}", said(&unusable));
    assert_found(&swap(RELAY, RELAY_TRAPS), "trap", "planted panic");
    assert_eq!(swap(RELAY_TRAPS, RELAY_SECOND)["passed"], true, "mending a crash is what swaps are for");
}

#[test]
fn the_notes_say_what_a_rollback_would_do() {
    let notes = |old, new| check(&file_of(new), &["--from", &file_of(old)])["notes"].to_string();
    let same_rules = notes(RELAY, RELAY_SECOND);
    assert!(same_rules.contains("leaves the matches that began on this version"), "{same_rules}");
    assert!(same_rules.contains("running its events") && !same_rules.contains("left a match"), "{same_rules}");
    let other_rules = notes(RELAY, RELAY_COUNTS_TWICE);
    assert!(other_rules.contains("left a match") && other_rules.contains("another position"), "{other_rules}");
    let same_state = notes(RELAY_SECOND, RELAY_COUNTS_TWICE);
    assert!(same_state.contains("state as it was") && !same_state.contains("leaves"), "{same_state}");
}

#[test]
fn a_large_state_that_no_message_shows_is_played_and_swapped() {
    let bulky = file_of(BULKY);
    let options = json!({ "shown": 78_000, "hidden": 600_000 }).to_string();
    let report = check(&bulky, &["--from", &bulky, "--options", &options, "--matches", "1", "--seconds", "2"]);
    assert!(report["passed"] == true && report["played"]["actions"].as_u64() > Some(0), "{report:#}");
}

#[cfg(unix)]
#[test]
fn the_printed_command_repeats_the_failure() {
    let options = r#"{"part": "catch_up", "how": "forget"}"#;
    let first =
        said(&parlor_dev(&["check", &file_of(HOSTILE), "--options", options, "--seed", "41", "--matches", "4"]));
    let failure = |report: &str| report.split("\n\n").find(|part| part.contains("  seed:   4")).map(String::from);
    let command = first.lines().find_map(|line| line.strip_prefix("  repeat: ")).unwrap();
    let again = said(&crate::tutorial::shell(command, &repository()));
    assert!(failure(&first).is_some() && again.contains("Failed in 1 of 1 matches"), "{again}");
    assert_eq!(failure(&again), failure(&first));
}

#[test]
fn a_mistake_in_the_command_is_not_blamed_on_the_game() {
    let relay = file_of(RELAY);
    for (arguments, cause) in [
        (["absent.wasm", "--seats", "2"], "cannot read absent.wasm"),
        ([&relay, "--seats", "3"], "--seats must be from 2 to 2"),
        ([&relay, "--options", r#"{"size":1}"#], "there is no option \"size\""),
        ([&relay, "--options", "size=1"], "Write a JSON object"),
    ] {
        let output = parlor_dev(&[&["check"], &arguments[..]].concat());
        assert!(output.status.code() == Some(2) && said(&output).contains(cause), "{}", said(&output));
    }
}
