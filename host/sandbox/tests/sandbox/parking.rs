//! Referees that wait for their next call as a snapshot.

use std::sync::{Arc, Barrier, LazyLock, Once};
use std::thread;

use parlor_engine::{Driver, EventHandler};
use parlor_model::{Event, Fault, FaultKind, MatchTime, Options, RunMode, Seat, Step};
use parlor_sandbox::{Module, Parking, Sandbox};
use parlor_test_modules::nested::{as_if_captured, slow_to_log};
use serde_json::{Value, json};

use crate::{CACHE, HOSTILE, SANDBOX, act, body, plan, started};

/// More ticks than any referee may keep its instance for.
const LONG_REST: usize = 101;

static CAPTURED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let file = as_if_captured(&slow_to_log());
    SANDBOX.load(&file).expect("a game");
    file
});

fn game(most_warm: usize) -> (Arc<Parking>, Arc<Module>) {
    let parking = Parking::simulated(most_warm);
    let module = SANDBOX.clone().with_parking(Arc::clone(&parking)).load(&CAPTURED).expect("a game");
    (parking, module)
}

/// Returns how many referees are warm after it.
fn rest(parking: &Parking, ticks: usize) -> usize {
    (0..ticks).map(|_| parking.tick()).last().expect("a tick")
}

fn say() -> Value {
    json!({ "type": "say" })
}

fn count(step: &Step) -> Value {
    serde_json::from_str::<Value>(step.messages[0].1.as_str()).expect("JSON")["count"].take()
}

fn driver(module: &Arc<Module>) -> Driver {
    let snapshot = started(&HOSTILE, Options::new()).snapshot().expect("a snapshot");
    Driver::restore(Arc::clone(module) as _, &snapshot, RunMode::Live).expect("a restore").0
}

fn drive(driver: &mut Driver, action: Value) -> Result<Step, Fault> {
    driver.handle(MatchTime(100), &Event::Action { seat: Seat(1), at: MatchTime(90), body: body(action) }, |_| Ok(()))
}

#[test]
fn those_that_have_rested_longest_are_parked_and_each_wakes_with_its_own_state() {
    let (parking, module) = game(2);
    // These show a restore by losing their count.
    let forgetful = [(); 4].map(|()| {
        let mut referee = started(&module, plan("restore", "forget"));
        act(&mut *referee, say()).unwrap();
        parking.tick();
        referee
    });
    assert_eq!(rest(&parking, LONG_REST), 2);
    assert_eq!(forgetful.map(|mut referee| count(&act(&mut *referee, say()).unwrap())), [1, 1, 2, 2]);

    let mut referees = [(); 5].map(|()| started(&module, Options::new()));
    for round in 1..=3 {
        for (moves, referee) in (1..).zip(&mut referees) {
            let last = (0..moves).map(|_| act(&mut **referee, say()).unwrap()).last().unwrap();
            assert_eq!(count(&last), round * moves);
        }
        assert_eq!(rest(&parking, LONG_REST), 2);
    }
    drop(referees);
    assert_eq!(parking.tick(), 0);
}

#[test]
fn a_linked_module_is_never_parked() {
    let parking = Parking::simulated(0);
    let module = SANDBOX.clone().with_parking(Arc::clone(&parking)).load(parlor_test_modules::HOSTILE).unwrap();
    let mut referee = started(&module, plan("restore", "forget"));
    act(&mut *referee, say()).unwrap();
    rest(&parking, LONG_REST);
    assert_eq!(count(&act(&mut *referee, say()).unwrap()), 2);
}

#[test]
fn a_match_gives_the_same_answers_when_it_is_parked_before_every_call() {
    let (parking, module) = game(0);
    let [mut warm, mut parked] = [&*HOSTILE, &module].map(|module| started(module, plan("wake", "none")));
    let action = |json| Event::Action { seat: Seat(0), at: MatchTime(5), body: body(json) };
    let park = || assert_eq!(rest(&parking, LONG_REST), 0);
    let now = MatchTime(1000);
    for event in [action(say()), action(json!({ "type": "junk" })), Event::Wake, action(json!({ "type": "end" }))] {
        park();
        assert_eq!(parked.handle(now, &event), Ok(warm.handle(now, &event).unwrap()));
        park();
        assert_eq!(parked.catch_up(None, now), Ok(warm.catch_up(None, now).unwrap()));
        park();
        assert_eq!(parked.snapshot(), Ok(warm.snapshot().unwrap()));
    }
}

#[test]
fn the_fuel_for_parking_and_waking_is_not_the_rooms() {
    for part in ["snapshot", "restore"] {
        let (parking, module) = game(0);
        let mut referee = started(&module, plan(part, "heavy"));
        let fuel = referee.fuel_used();
        rest(&parking, LONG_REST);
        act(&mut *referee, say()).unwrap();
        assert!((1..1_000_000).contains(&(referee.fuel_used() - fuel)), "{part}");
    }
}

#[test]
fn a_snapshot_or_restore_that_fails_or_is_costly_costs_no_action_and_leaves_the_match_warm() {
    let failures =
        ["trap", "loop", "memory", "heavy"].into_iter().flat_map(|how| [("snapshot", how), ("restore", how)]);
    for (part, how) in failures.chain([("snapshot", "huge"), ("restore", "decline")]) {
        let (parking, module) = game(0);
        let mut driver = driver(&module);
        drive(&mut driver, json!({ "type": "misbehave", "part": part, "how": how })).unwrap();
        for moves in 1..=2 {
            rest(&parking, LONG_REST);
            assert_eq!(drive(&mut driver, say()).map(|step| count(&step)), Ok(json!(moves)), "{part} {how}");
        }
        assert_eq!(rest(&parking, LONG_REST), 1, "{part} {how}");
    }
}

#[test]
fn a_match_whose_own_snapshot_cannot_be_restored_keeps_its_instance() {
    let (parking, module) = game(0);
    let mut driver = driver(&module);
    drive(&mut driver, json!({ "type": "misbehave", "part": "restore", "how": "trap" })).unwrap();
    driver.snapshot().unwrap();
    assert_eq!(rest(&parking, LONG_REST), 1);
    assert_eq!(count(&drive(&mut driver, say()).unwrap()), 1);
}

#[test]
fn an_action_that_fails_anyway_fails_in_the_same_way() {
    let (parking, module) = game(0);
    let [mut warm, mut parked] = [&*HOSTILE, &module].map(driver);
    for (how, kind) in [("heavy", FaultKind::Fuel), ("trap", FaultKind::Trap)] {
        assert_eq!(drive(&mut parked, say()), drive(&mut warm, say()));
        assert_eq!(rest(&parking, LONG_REST), 0);
        let action = json!({ "type": "misbehave", "how": how });
        let fault = drive(&mut parked, action.clone()).unwrap_err();
        assert_eq!((fault.kind, Err(fault)), (kind, drive(&mut warm, action)));
    }
}

#[test]
fn a_busy_match_stays_warm_through_its_pauses() {
    let (parking, module) = game(0);
    let mut referee = started(&module, Options::new());
    // Strokes of a second each, sent as Draw and Guess does, with the pen lifted for as long between them.
    for _ in 0..10 {
        for _ in 0..10 {
            act(&mut *referee, say()).unwrap();
            assert_eq!(parking.tick(), 1);
        }
        assert_eq!(rest(&parking, 10), 1);
    }
    assert_eq!(rest(&parking, LONG_REST), 0);
}

#[test]
fn a_snapshot_that_is_under_way_holds_up_no_other_match() {
    static FIRST: Once = Once::new();
    static MEETING: Barrier = Barrier::new(2);
    let pause = || {
        if thread::current().name() == Some("parking") {
            FIRST.call_once(|| _ = (MEETING.wait(), MEETING.wait()));
        }
    };
    let sandbox = Sandbox::new(Some(CACHE.as_ref())).unwrap().on_long_call(pause);
    let module = sandbox.with_parking(Parking::start(0).unwrap()).load(&CAPTURED).unwrap();
    let mut slow = started(&module, plan("snapshot", "log"));
    MEETING.wait();
    assert_eq!(count(&act(&mut *started(&module, Options::new()), say()).unwrap()), 1);
    MEETING.wait();
    assert_eq!(count(&act(&mut *slow, say()).unwrap()), 1);
}
