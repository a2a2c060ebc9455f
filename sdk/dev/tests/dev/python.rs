//! What `build` adds to a game in Python.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

use parlor_model::{Body, Event, MatchTime, Options, Referee, Rules, Seat, Seed, Setup, Step, limits};
use parlor_sandbox::{Parking, Sandbox};
use serde_json::Value;

use crate::{PROGRAM, first_export, repository, said};

/// The `PATH` with the componentize-py that `./x test` has installed.
fn path_with_python() -> OsString {
    let tools = directories::BaseDirs::new().expect("a home").cache_dir().join("parlor/python/bin");
    env::join_paths(env::split_paths(&env::var_os("PATH").unwrap_or_default()).chain([tools])).expect("a path")
}

/// Runs `parlor-dev` in a folder.
pub(crate) fn with_python(arguments: &[&str], folder: &Path) -> Output {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).current_dir(folder).env("PATH", path_with_python()).output().expect("parlor-dev runs")
}

/// Builds an `app.py` that can import the example as `four_in_a_row`.
fn build(app: &str, folder: &Path) -> Output {
    let example = repository().join("sdk/examples/four-in-a-row");
    for (from, to) in [("app", "four_in_a_row"), ("picture", "picture"), ("rules", "rules")] {
        fs::copy(example.join(format!("{from}.py")), folder.join(format!("{to}.py"))).expect("a copy");
    }
    fs::write(folder.join("app.py"), app).expect("room for the source");
    with_python(&["build"], folder)
}

fn rolls(step: &Step) -> Vec<f64> {
    let mut message: Value = serde_json::from_str(step.messages[0].1.as_str()).expect("JSON");
    serde_json::from_value(message["rolls"].take()).expect("numbers")
}

#[test]
fn unseeded_random_differs_between_matches_and_runs_again_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let built = build(include_str!("dice.py"), folder.path());
    assert!(built.status.success(), "{}", said(&built));
    let bytes = fs::read(String::from_utf8(built.stdout).unwrap().trim()).unwrap();
    assert!(first_export(&bytes).unwrap().ends_with("@1.0.0"), "without extensions it runs on Parlor 1.0.0");
    let parking = Parking::simulated(0);
    let module = Sandbox::new(None).unwrap().with_parking(parking.clone()).load(&bytes).unwrap();
    let start = |seed| {
        let mut referee = module.referee().unwrap();
        let setup = Setup { seats: 2, options: Options::new(), seed: Seed([seed; 32]), rewind: 0 };
        let first = rolls(&referee.start(&setup).unwrap());
        (referee, first)
    };
    let next = |referee: &mut dyn Referee| rolls(&referee.handle(MatchTime(0), &Event::Wake).unwrap());

    let (mut undisturbed, first) = start(1);
    let (mut disturbed, again) = start(1);
    assert_eq!(first, again);
    assert!(first.iter().zip(start(2).1).all(|(one, other)| *one != other));

    disturbed.catch_up(None, MatchTime(0)).unwrap();
    let mut restored = module.referee().unwrap();
    restored.restore(&disturbed.snapshot().unwrap()).unwrap();
    let second = next(&mut *undisturbed);
    assert!(first.iter().zip(&second).all(|(one, other)| one != other));
    assert_eq!([next(&mut *disturbed), next(&mut *restored)], [second.clone(), second]);
    let third = next(&mut *undisturbed);
    assert!(parking.tick() > 0 && (0..10).any(|_| parking.tick() == 0), "a host parks it");
    assert_eq!(next(&mut *disturbed), third);

    what_a_module_lacks_is_explained(|| start(1).0);

    // Parlor 1.0.0 built modules whose snapshots are the game's alone. This one is nearly the largest.
    let bare = format!(r#"{{"rolls":[{}0]}}"#, "12345,".repeat(limits::SNAPSHOT_BYTES / 6 - 1000));
    let mut upgraded = module.referee().unwrap();
    assert_eq!(upgraded.restore(bare.as_bytes()), Ok(None));
    assert!(upgraded.snapshot().unwrap().ends_with(bare.as_bytes()));
}

fn what_a_module_lacks_is_explained(started: impl Fn() -> Box<dyn Referee>) {
    let attempt = |what: &str| {
        let body = Body::new(format!(r#"{{"type":"{what}"}}"#)).expect("an action");
        started().handle(MatchTime(61_500), &Event::Action { seat: Seat(0), at: MatchTime(0), body })
    };
    let log = tempfile::NamedTempFile::new().expect("a file");
    let subscriber = tracing_subscriber::fmt().with_ansi(false).with_writer(log.reopen().expect("a file")).finish();
    let times = tracing::subscriber::with_default(subscriber, || attempt("talk")).expect("a step").refusal;
    assert_eq!(times.as_deref(), Some(r#"[61.5, 61500000000, "1970-01-01T00:01:01.500000+00:00"]"#));
    let log = fs::read_to_string(log).expect("text");
    for line in ["INFO module: printed 1", "WARN module: logged 2", "ValueError: invalid", "INFO module: unfinished"] {
        assert!(log.contains(line), "{line} is not in {log}");
    }
    let line = include_str!("dice.py").lines().position(|line| line.contains("planted")).expect("a line") + 1;
    for (what, cause) in [
        ("raise", &*format!("KeyError: 'planted' at app.py:{line}, from app.py:")),
        ("import", "`colorsys` was not imported when the game was built"),
        ("open", "a module has no files"),
        ("sleep", "Ask to be woken"),
        ("secret", "Use `random`"),
        ("uuid", "Use `random`"),
        ("fraction", "answer.wake_at is 0.5, and must be a whole number"),
        ("message", "answer.messages[0].body is {}, and must be of type str"),
        ("nothing", "`Referee.handle` returned a wrong value: answer is None, and must be a Step"),
    ] {
        let fault = attempt(what).expect_err(what);
        assert!(fault.cause.contains(cause), "{what}: {}", fault.cause);
    }
}

#[test]
fn a_new_game_passes_its_tests_and_the_check() {
    let parent = tempfile::tempdir().unwrap();
    assert!(with_python(&["new", "Zoë's dice", "--language", "python"], parent.path()).status.success());
    let folder = parent.path().join("Zoë's dice");
    fs::write(folder.join("test_package.py"), include_str!("test_package.py")).unwrap();
    let mut unittest = Command::new("python");
    unittest.args(["-m", "unittest"]).env("PARLOR_DEV", PROGRAM).env("PATH", path_with_python());
    let tested = unittest.current_dir(&folder).output().unwrap();
    assert!(tested.status.success() && said(&tested).contains("Ran 6 tests"), "{}", said(&tested));
    let checked = with_python(&["check", "--matches", "4", "target/Zoë's dice.component.wasm"], &folder);
    assert!(checked.status.success() && said(&checked).contains("zo-s-dice 0.1.0"), "{}", said(&checked));
}

#[test]
fn a_game_that_deals_while_it_is_imported_is_not_built() {
    let folder = tempfile::tempdir().unwrap();
    let built = build(&format!("{}DECK = random.sample(range(52), 52)\n", include_str!("dice.py")), folder.path());
    assert!(!built.status.success() && said(&built).contains("Draw in `start`"), "{}", said(&built));
}

#[test]
fn the_extensions_that_the_project_names_are_exported_first() {
    let folder = tempfile::tempdir().unwrap();
    let with = |names: &str| {
        fs::write(folder.path().join("pyproject.toml"), format!("[tool.parlor]\nextensions = {names}\n")).unwrap();
        build(include_str!("standing.py"), folder.path())
    };
    for (names, cause) in [("['seating']", "a list of some of"), ("['standing', 'pacing']", "needs a class `Pacing`")] {
        let refused = with(names);
        assert!(!refused.status.success() && said(&refused).contains(cause), "{}", said(&refused));
    }
    let built = with("['standing']");
    assert!(built.status.success(), "{}", said(&built));
    let bytes = fs::read(String::from_utf8(built.stdout).unwrap().trim()).unwrap();
    assert_eq!(first_export(&bytes), Some("parlor:game/standing@1.1.0"));
    let module = Sandbox::new(None).unwrap().load(&bytes).unwrap();
    let options = module.manifest().complete_options(&Options::new()).unwrap();
    let step = module.referee().unwrap().start(&Setup { seats: 2, options, seed: Seed([0; 32]), rewind: 0 }).unwrap();
    assert_eq!(step.status.awaiting, Some(0b10));
}
