//! Work that takes far more time than fuel.

use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

use parlor_model::{FaultKind, MatchTime, Options, Seat, Seed, Table, limits};
use parlor_sandbox::{LoadError, Module, Sandbox, Surroundings, time_in_modules};
use parlor_test_modules::nested::{slow_to_instantiate, slow_to_log};

use crate::{CACHE, SANDBOX, misbehave, plan, started};

static SLOW: LazyLock<Arc<Module>> = LazyLock::new(|| SANDBOX.load(&slow_to_log()).expect("a game"));

#[test]
fn a_referee_a_screen_and_a_bot_are_stopped_and_their_time_is_counted() {
    let table = |part| Table { options: plan(part, "log_loop"), ..Table::default() };
    let mut referee = started(&SLOW, Options::new());
    let mut screen = SLOW.screen(None, &table("draw"), &Surroundings::default()).unwrap();
    let mut bot = SLOW.bot(Seat(0), 0, Seed([1; 32]), &table("bot_update")).unwrap();
    for (fault, limit) in [
        (misbehave(&mut *referee, "log_loop").unwrap_err(), "EVENT_MILLIS"),
        (screen.draw(1.0).unwrap_err(), "CALL_MILLIS"),
        (bot.update(MatchTime(0), &[]).unwrap_err(), "CALL_MILLIS"),
    ] {
        assert!(fault.kind == FaultKind::Fuel && fault.cause.contains(limit), "{fault}");
    }
    assert!(time_in_modules() >= Duration::from_millis(limits::EVENT_MILLIS + 2 * limits::CALL_MILLIS));
}

#[test]
fn a_module_that_is_slow_to_instantiate_is_refused() {
    let refusal = SANDBOX.load(&slow_to_instantiate()).unwrap_err();
    assert!(matches!(&refusal, LoadError::Describe(fault) if fault.cause.contains("INSTANCE_MILLIS")), "{refusal}");
    assert!(time_in_modules() >= Duration::from_millis(limits::INSTANCE_MILLIS));
}

#[test]
fn a_pause_in_the_middle_of_a_call_costs_it_nothing() {
    static PAUSE: Once = Once::new();
    let pause = || PAUSE.call_once(|| std::thread::sleep(Duration::from_millis(limits::EVENT_MILLIS + 100)));
    let module = Sandbox::new(Some(CACHE.as_ref())).unwrap().on_long_call(pause).load(&slow_to_log()).unwrap();
    let mut referee = started(&module, Options::new());
    assert_eq!(misbehave(&mut *referee, "log").map(drop), Ok(()));
    assert!(PAUSE.is_completed());
}
