//! Referees within their limits, and past them.

use std::thread;

use parlor_model::FaultKind::{Declined, Fuel, Invalid, Memory, TooLarge, Trap};
use parlor_model::{Audience, Event, Fault, MatchTime, Options, Outcome, Rules, RunMode, Seat, limits};
use parlor_sandbox::Limit;
use parlor_test_modules::{RELAY, RELAY_CANNOT_RESTORE, RELAY_SECOND, RELAY_TRAPS};
use serde_json::json;

use crate::{HOSTILE, SANDBOX, act, body, misbehave, plan, setup, started};

/// Makes every kind of call that a referee has.
fn whole_life(options: Options) -> Result<(), Fault> {
    let mut referee = HOSTILE.referee()?;
    referee.check_options(&options)?;
    referee.start(&setup(options))?;
    act(&mut *referee, json!({ "type": "say" }))?;
    referee.handle(MatchTime(1000), &Event::Wake)?;
    referee.handle(MatchTime(1000), &Event::Away(Seat(0)))?;
    referee.catch_up(None, MatchTime(1000))?;
    HOSTILE.referee()?.restore(&referee.snapshot()?).map(drop)
}

#[test]
fn a_match_is_played_saved_and_taken_up_by_another_instance() {
    let mut first = started(&HOSTILE, plan("wake", "slow"));
    let step = act(&mut *first, json!({ "type": "say", "text": "héllo" })).unwrap();
    let echo = body(json!({ "type": "say", "text": "héllo", "seat": 1, "count": 1 }));
    assert_eq!((step.messages, step.wake_at), (vec![(Audience::EVERYONE, echo)], Some(MatchTime(1000))));
    assert!(act(&mut *first, json!({ "type": "shout" })).unwrap().refusal.is_some());

    let mut second = HOSTILE.referee().unwrap();
    assert_eq!(second.restore(&first.snapshot().unwrap()), Ok(Some(MatchTime(1000))));
    assert!(second.catch_up(Some(Seat(0)), MatchTime(100)).unwrap()[0].as_str().contains(r#""count":1"#));
    let outcome = act(&mut *second, json!({ "type": "end" })).unwrap().outcome;
    assert_eq!(outcome, Some(Outcome::Ranking(vec![vec![Seat(1)], vec![Seat(0)]])));
}

#[test]
fn every_call_is_held_to_its_fuel_memory_and_stack() {
    for part in ["check_options", "start", "say", "wake", "presence", "snapshot", "restore", "catch_up"] {
        for (how, kind) in [("loop", Fuel), ("log_loop", Fuel), ("memory", Memory), ("recurse", Trap), ("trap", Trap)] {
            assert_eq!(whole_life(plan(part, how)).map_err(|fault| fault.kind), Err(kind), "{part} {how}");
        }
        assert_eq!(whole_life(plan(part, "slow")), Ok(()), "{part}");
    }
}

#[test]
fn a_bad_answer_is_a_fault_that_names_the_cause() {
    for (part, how, kind, cause) in [
        ("start", "huge", TooLarge, "STEP_BYTES"),
        ("say", "huge", TooLarge, "STEP_BYTES"),
        ("say", "flood", TooLarge, "1001 messages in a step, where STEP_MESSAGES allows 256"),
        ("say", "gigantic", TooLarge, "an answer of more than 1048576 bytes; STEP_BYTES allows"),
        ("say", "invalid", Invalid, "a message is malformed: it is not JSON"),
        ("say", "ranking", Invalid, "every seat once"),
        ("snapshot", "huge", TooLarge, "SNAPSHOT_BYTES"),
        ("snapshot", "gigantic", TooLarge, "bytes; SNAPSHOT_BYTES allows"),
        ("catch_up", "huge", TooLarge, "CATCH_UP_BYTES"),
        ("catch_up", "flood", TooLarge, "CATCH_UP_MESSAGES"),
        ("catch_up", "invalid", Invalid, "a message of the catch-up is malformed"),
        ("check_options", "decline", Declined, "planted refusal"),
        ("start", "decline", Declined, "planted refusal"),
        ("restore", "decline", Declined, "planted refusal"),
    ] {
        let fault = whole_life(plan(part, how)).unwrap_err();
        assert!(fault.kind == kind && fault.cause.contains(cause), "{part} {how}: {fault}");
    }
}

#[test]
fn a_fault_ends_its_instance_and_no_other() {
    let [mut failing, mut other] = [(); 2].map(|()| started(&HOSTILE, Options::new()));
    let fault = misbehave(&mut *failing, "flood").unwrap_err();
    assert_eq!(failing.snapshot(), Err(fault));
    assert_eq!(act(&mut *other, json!({ "type": "say" })).unwrap().messages.len(), 1);
}

#[test]
fn a_referee_that_declined_is_still_of_use() {
    let mut referee = HOSTILE.referee().unwrap();
    assert!(referee.check_options(&plan("check_options", "decline")).is_err());
    assert!(referee.start(&setup(Options::new())).is_ok());
}

#[test]
fn recursion_traps_within_half_of_a_workers_stack() {
    let mut referee = started(&HOSTILE, Options::new());
    let worker = thread::Builder::new().stack_size(1 << 20).spawn(move || misbehave(&mut *referee, "recurse"));
    let fault = worker.unwrap().join().unwrap().unwrap_err();
    assert!(fault.cause.contains("call stack exhausted") && fault.cause.contains("STACK_BYTES"), "{fault}");
}

#[test]
fn a_stack_that_overflows_in_the_modules_own_memory_is_named() {
    let fault = misbehave(&mut *started(&HOSTILE, Options::new()), "overflow").unwrap_err();
    assert!(fault.kind == Trap && fault.cause.contains("a stack overflow, past the stack size"), "{fault}");
}

#[test]
fn a_rerun_gets_far_more_fuel_but_not_without_end() {
    let [mut live, mut rerun] = [(); 2].map(|()| started(&HOSTILE, Options::new()));
    rerun.set_run_mode(RunMode::Rerun);
    assert_eq!(misbehave(&mut *live, "heavy").unwrap_err().kind, Fuel);
    assert!(misbehave(&mut *rerun, "heavy").is_ok());
    assert_eq!(misbehave(&mut *rerun, "loop").unwrap_err().kind, Fuel);
}

#[test]
fn fuel_is_counted_for_failed_calls_too() {
    let mut referee = started(&HOSTILE, Options::new());
    let before = referee.fuel_used();
    misbehave(&mut *referee, "loop").unwrap_err();
    assert_eq!(referee.fuel_used() - before, limits::EVENT_FUEL);
    assert!(HOSTILE.usage().peak(Limit::EventFuel) >= limits::EVENT_FUEL);
}

#[test]
fn later_versions_restore_decline_or_trap_with_the_place_of_the_panic() {
    let mut old = started(&SANDBOX.load(RELAY).unwrap(), Options::new());
    act(&mut *old, json!({ "type": "send" })).unwrap();
    let snapshot = old.snapshot().unwrap();
    let after_a_swap = |bytes| {
        let mut referee = SANDBOX.load(bytes).unwrap().referee()?;
        referee.restore(&snapshot)?;
        act(&mut *referee, json!({ "type": "send" }))
    };
    assert!(after_a_swap(RELAY_SECOND).unwrap().messages[0].1.as_str().contains(r#""version":2,"count":2"#));
    assert_eq!(after_a_swap(RELAY_CANNOT_RESTORE), Err(Fault::new(Declined, "planted refusal")));
    let Fault { kind, cause } = after_a_swap(RELAY_TRAPS).unwrap_err();
    assert!(kind == Trap && cause.contains("lib.rs:") && cause.ends_with(": planted panic"), "{cause}");
}

#[test]
fn thousands_of_referees_live_at_once_and_share_no_state() {
    let mut referees: Vec<_> = (0..5000).map(|_| started(&HOSTILE, Options::new())).collect();
    for referee in &mut referees {
        let step = act(&mut **referee, json!({ "type": "say" })).unwrap();
        assert!(step.messages[0].1.as_str().contains(r#""count":1,"#));
    }
}
