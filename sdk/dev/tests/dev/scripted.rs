//! What the TypeScript SDK's glue does in the sandbox, shown by the one module in `tests/modules/scripted`.

use std::fs;
use std::sync::{Arc, LazyLock};

use parlor_model::views::{Gesture, Input, StagingGesture, Widget};
use parlor_model::{
    Body, Conditions, Event, Fault, FaultKind, MatchTime, News, Options, Outcome, Referee, Rules, Seat, Seed, Setup,
    Step, Table, limits,
};
use parlor_sandbox::{Limit, Module, Parking, Sandbox, Screen, ScreenEvent, Surroundings};
use serde_json::{Value, json};

use crate::{first_export, parlor_dev, repository, said};

static FILE: LazyLock<String> = LazyLock::new(|| {
    let built = parlor_dev(&["build", &repository().join("tests/modules/scripted").to_string_lossy()]);
    assert!(built.status.success(), "{}", said(&built));
    String::from_utf8_lossy(&built.stdout).trim().into()
});

/// A module with a record of usage of its own. It is compiled once, into the cache that `parlor-dev` has too.
fn module() -> Arc<Module> {
    static FIRST: LazyLock<Arc<Module>> = LazyLock::new(|| load(&sandbox()));
    LazyLock::force(&FIRST);
    load(&sandbox())
}

fn sandbox() -> Sandbox {
    let cache = directories::BaseDirs::new().expect("a home").cache_dir().join("parlor/dev-compiled");
    Sandbox::new(Some(&cache)).expect("an engine")
}

fn load(sandbox: &Sandbox) -> Arc<Module> {
    sandbox.load(&fs::read(&*FILE).expect("a file")).expect("a game")
}

fn options(plan: &str, count: u32) -> Options {
    Options::from_iter([("plan".into(), json!(plan)), ("count".into(), json!(count))])
}

fn started(module: &Module, plan: &str, seed: u8) -> Box<dyn Referee> {
    let mut referee = module.referee().expect("an instance");
    referee.start(&Setup { seats: 2, options: options(plan, 1), seed: Seed([seed; 32]), rewind: 0 }).expect("a start");
    referee
}

fn perform(referee: &mut dyn Referee, deed: &str, count: u32) -> Result<Step, Fault> {
    let body = Body::new(json!({ "type": "do", "deed": deed, "count": count }).to_string()).expect("an action");
    referee.handle(MatchTime(1500), &Event::Action { seat: Seat(0), at: MatchTime(1400), body })
}

fn answer(referee: &mut dyn Referee, deed: &str) -> Value {
    let step = perform(referee, deed, 1).expect("a step");
    serde_json::from_str::<Value>(step.messages[0].1.as_str()).expect("JSON")["value"].take()
}

fn texts(screen: &mut Screen) -> Vec<String> {
    let nodes = screen.draw(1.0).expect("a view").view.nodes.into_iter();
    nodes.filter_map(|node| if let Widget::Text(text) = node.widget { Some(text.content) } else { None }).collect()
}

#[test]
fn it_passes_check_unless_it_remembers_something_outside_its_state() {
    module();
    let check = |options| parlor_dev(&["check", &FILE, "--matches", "2", "--options", options]);
    let sound = check("{}");
    assert!(sound.status.success() && !said(&sound).contains("arning"), "{}", said(&sound));
    let forgetful = check(r#"{"plan":"forget"}"#);
    assert!(forgetful.status.code() == Some(1) && said(&forgetful).contains("snapshot"), "{}", said(&forgetful));
    // So Parlor 1.0.0 asks to be upgraded.
    assert!(first_export(&fs::read(&*FILE).unwrap()).unwrap().ends_with("@1.1.0"));
}

#[test]
fn chance_and_time_come_from_the_match_and_outlast_a_restore() {
    let module = module();
    let [mut first, mut twin, mut other] = [1, 1, 2].map(|seed| started(&module, "deeds", seed));
    let drawn = answer(&mut *first, "draw");
    assert_eq!(drawn, answer(&mut *twin, "draw"));
    assert_ne!(drawn, answer(&mut *other, "draw"));
    let mut restored = module.referee().unwrap();
    restored.restore(&first.snapshot().unwrap()).unwrap();
    let next = answer(&mut *first, "draw");
    assert!(next != drawn && next == answer(&mut *restored, "draw"));
    assert_eq!(answer(&mut *first, "time"), json!([1500, "1970-01-01T00:00:01.500Z", 1500, 0]));
    assert_eq!(answer(&mut *first, "globals"), json!([true, 9, "é🎲%41"]));
    let late = started(&module, "draw late", 1).catch_up(None, MatchTime(0)).unwrap_err();
    assert!(late.cause.contains("given a `step`") && late.cause.contains("(src/game.ts:"), "{late}");
}

#[test]
fn a_host_parks_it_and_it_plays_on_the_same() {
    let mut warm = started(&module(), "deeds", 1);
    let parking = Parking::simulated(0);
    let mut parked = started(&load(&sandbox().with_parking(Arc::clone(&parking))), "deeds", 1);
    for deed in ["draw", "keep", "draw", "whisper", "win"] {
        assert_eq!(parking.tick(), 1);
        assert!((0..10).any(|_| parking.tick() == 0));
        assert_eq!(perform(&mut *parked, deed, 100).unwrap(), perform(&mut *warm, deed, 100).unwrap());
    }
    assert_eq!(parked.snapshot().unwrap(), warm.snapshot().unwrap());
}

#[test]
fn a_mistake_is_named_with_the_authors_file_and_line() {
    let module = module();
    let source = fs::read_to_string(repository().join("tests/modules/scripted/src/deeds.ts")).unwrap();
    for (deed, cause, code) in [
        ("throw", "RangeError: planted at fail", "throw new RangeError"),
        ("timer", "no setTimeout. Return the time from `wakeAt`", "timer:"),
        ("seat", "A seat must be a whole number from 0 to 63, and is -1", "seat:"),
        ("score", "A score must be a whole number", "score: (_"),
        ("shape", "A shape's place and size must be finite", "shape:"),
    ] {
        let fault = perform(&mut *started(&module, "deeds", 0), deed, 1).unwrap_err();
        let line = source.lines().position(|line| line.contains(code)).unwrap() + 1;
        assert!(fault.cause.contains(cause) && fault.cause.contains(&format!("(src/deeds.ts:{line})")), "{fault}");
        assert_eq!(fault.kind, FaultKind::Trap);
    }
    for (deed, cause) in [("map", "A message holds a Map"), ("recurse", "Recurse less deeply")] {
        assert!(perform(&mut *started(&module, "deeds", 0), deed, 1).unwrap_err().cause.contains(cause));
    }
    let refused = module.referee().unwrap().check_options(&options("refuse", 1));
    assert_eq!(refused, Err(Fault::new(FaultKind::Declined, "Not that plan.")));
}

#[test]
fn the_console_writes_to_the_log() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let subscriber = tracing_subscriber::fmt().with_ansi(false).with_writer(file.reopen().unwrap()).finish();
    tracing::subscriber::with_default(subscriber, || perform(&mut *started(&module(), "deeds", 0), "log", 1).unwrap());
    assert!(fs::read_to_string(file).unwrap().contains(r#"INFO module: The deck {"cards":[1,2]} [3]"#));
}

#[test]
fn audiences_and_results_reach_the_host() {
    let mut referee = started(&module(), "deeds", 0);
    let step = perform(&mut *referee, "whisper", 1).unwrap();
    let audiences = Vec::from_iter(step.messages.iter().map(|(to, _)| (to.seats, to.spectators)));
    assert_eq!(audiences, [(2, false), (1 | 1 << 63, false), (!1, true), (0, true), (!0, true)]);
    assert_eq!(step.status.awaiting, Some(3));
    let step = perform(&mut *referee, "win", 1).unwrap();
    assert_eq!(step.outcome, Some(Outcome::Ranking(vec![vec![Seat(0)], vec![Seat(1)]])));
    let results =
        json!({ "seats": [{ "score": 8, "team": 1 }, { "score": 3, "team": 0 }], "reason": "Planted", "table": null });
    assert_eq!(json!(step.results), results);
}

#[test]
fn a_large_state_is_restored_and_an_earlier_one_is_migrated() {
    let module = module();
    let mut referee = started(&module, "deeds", 0);
    perform(&mut *referee, "keep", 30_000).unwrap();
    let snapshot = String::from_utf8(referee.snapshot().unwrap()).unwrap();
    assert!(snapshot.len() > 900_000 && snapshot.contains(r"Zo\u00eb"));
    let of_version = |version: &str| snapshot.replace(r#""version":2"#, version).replace(r#""total":0"#, r#""sum":7"#);
    let mut restored = module.referee().unwrap();
    restored.restore(of_version(r#""version":1"#).as_bytes()).unwrap();
    assert_eq!(restored.catch_up(None, MatchTime(0)).unwrap()[0].as_str(), r#"{"type":"total","total":7}"#);
    let later = module.referee().unwrap().restore(of_version(r#""version":3"#).as_bytes()).unwrap_err();
    assert!(later.kind == FaultKind::Declined && later.cause.contains("state version 3"), "{later}");
}

#[test]
fn a_screen_predicts_translates_and_gets_staged_input_in_order() {
    let conditions = Conditions { language: "de-AT".into(), ..Conditions::default() };
    let around = Surroundings { conditions, ..Surroundings::default() };
    let mut screen = module().screen(Some(Seat(0)), &Table::default(), &around).unwrap();
    let input = |id: &str, gesture| ScreenEvent::Input(Input { id: id.into(), gesture });
    let events = [input("add", Gesture::Clicked), input("grid", Gesture::Staging(StagingGesture::Unhovered))];
    assert_eq!(screen.update(MatchTime(5), MatchTime(0), &events).unwrap().actions.len(), 1);
    assert_eq!(texts(&mut screen)[..2], ["Summe: 1", r#"{"type":"unhovered","id":"grid"}"#]);
    let news = News::Message { body: Body::new(r#"{"type":"total","total":2}"#).unwrap(), seq: 1, catch_up: false };
    assert_eq!(screen.update(MatchTime(9), MatchTime(5), &[ScreenEvent::News(news)]).unwrap().sounds.len(), 1);
    assert_eq!(texts(&mut screen)[0], "Summe: 2");
}

#[test]
fn cycles_cost_no_call_and_do_not_fill_the_memory() {
    // Each call leaves this many KiB of cycles, and all together leave more than an instance may have.
    const KIB: u32 = 256;
    let calls = (limits::MEMORY_BYTES as u64 >> 10) / u64::from(KIB) + 20;
    let module = module();
    let [mut referee, mut tidy] = [(); 2].map(|()| started(&module, "deeds", 0));
    let table = Table { options: options("cycles", KIB), ..Table::default() };
    let mut screen = module.screen(None, &table, &Surroundings::default()).unwrap();
    let mut bot = module.bot(Seat(0), 0, Seed([0; 32]), &table).unwrap();
    for now in (0..calls).map(MatchTime) {
        let fuel = referee.fuel_used();
        perform(&mut *referee, "cycles", KIB).unwrap();
        assert!(referee.fuel_used() > fuel);
        assert_eq!(answer(&mut *referee, "draw"), answer(&mut *tidy, "draw"));
        screen.update(now, now, &[]).unwrap();
        bot.update(now, &[]).unwrap();
    }
    assert!(module.usage().peak(Limit::Memory) < limits::MEMORY_BYTES as u64 / 4);
}
