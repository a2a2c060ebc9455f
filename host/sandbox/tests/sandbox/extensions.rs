//! Modules with all of the contract's extensions, with some, with none, and with a wrong one.

use parlor_engine::{BotMatch, Engine};
use parlor_model::{Event, MatchTime, News, Options, Outcome, RunMode, Seat, SeatStatus, Seed, Table, limits};
use parlor_sandbox::{LoadError, Module};
use parlor_test_modules::ROTA;
use serde_json::{Value, json};

use crate::{HOSTILE, SANDBOX, body, replaced, setup, started};

fn options() -> Options {
    Options::from_iter([("bot_fails".into(), json!(false))])
}

fn table() -> Table {
    Table { options: options(), ..Table::default() }
}

/// What a bot says of its last call's cost in each of two calls, and what the first used.
fn costs_heard(module: &Module) -> (Value, u64) {
    let mut bot = module.bot(Seat(0), 0, Seed([0; 32]), &table()).expect("a bot");
    let opened = bot.fuel_used();
    let state = body(json!({"type": "state", "seats": 2, "count": 0, "bots": []}));
    let [(first, used), (second, _)] = [0, 1].map(|seq| {
        let news = [News::Message { body: state.clone(), seq, catch_up: false }];
        let action = bot.update(MatchTime(seq), &news).expect("a reaction").actions.remove(0);
        (serde_json::from_str::<Value>(action.body.as_str()).expect("JSON")["cost"].take(), bot.fuel_used() - opened)
    });
    (json!([first, second]), used)
}

#[test]
fn a_bot_learns_what_its_last_call_cost() {
    let (heard, used) = costs_heard(&SANDBOX.load(ROTA).unwrap());
    assert!(used > 0);
    assert_eq!(heard, json!([null, [used, limits::CALL_FUEL]]));
}

#[test]
fn each_extension_is_optional() {
    assert_eq!(started(&HOSTILE, Options::new()).status(), Ok(SeatStatus::default()));
    let without_pacing = SANDBOX.load(&replaced(ROTA, "parlor:game/pacing", "parlay:game/pacing")).unwrap();
    assert_eq!(costs_heard(&without_pacing).0, json!([null, null]));
    assert_eq!(started(&without_pacing, options()).status(), Ok(SeatStatus { awaiting: Some(1), bots: 0 }));
}

#[test]
fn an_extension_with_other_types_is_refused() {
    let refusal = SANDBOX.load(&replaced(ROTA, "never-rated", "never-rater")).unwrap_err();
    assert!(matches!(&refusal, LoadError::Mismatch(cause) if cause.contains("never-rated")), "{refusal}");
}

#[test]
fn among_bots_a_stand_in_loses_no_action_and_a_fork_keeps_it() {
    let module = SANDBOX.load(ROTA).unwrap();
    let (engine, _) = Engine::start(module.clone(), &setup(options()), RunMode::Live).unwrap();
    let mut game =
        BotMatch::new(engine, Seat::all(2).map(|seat| module.bot(seat, 0, Seed([0; 32]), &table()).unwrap()));
    // It is still waiting for its time when its seat is left.
    let go = body(json!({"type": "go"}));
    game.engine.enqueue(MatchTime(0), Seat(1), Some(MatchTime(100)), go.clone());
    game.handle(Event::Left(Seat(1))).unwrap();
    let events: Vec<_> = (0..6).map(|_| game.next_event(|| 200).unwrap().expect("the match goes on").event).collect();
    assert_eq!(events[0], Event::Action { seat: Seat(1), at: MatchTime(100), body: go });

    let snapshot = game.engine.referee.snapshot().unwrap();
    let (referee, wake_at) = parlor_engine::Driver::restore(module, &snapshot, RunMode::Live).unwrap();
    let mut fork = game.engine.fork(referee, wake_at);
    assert_eq!(fork.progress.awaiting(), game.engine.progress.awaiting());
    let end = Event::Action { seat: Seat(0), at: fork.progress.now, body: body(json!({"type": "end"})) };
    fork.handle(fork.progress.now, &end).unwrap();
    assert_eq!(fork.progress.outcome, Some(Outcome::Ranking(vec![vec![Seat(0)], vec![Seat(1)]])));
}
