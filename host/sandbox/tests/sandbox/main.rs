//! The sandbox against real modules: sound ones, hostile ones, and files that are no game.

mod compiling;
mod deadlines;
mod drawings;
mod extensions;
mod loading;
mod logging;
mod parking;
mod referees;
mod sizes;
mod viewers;

use std::sync::{Arc, LazyLock};

use parlor_model::{Body, Event, Fault, MatchTime, Options, Referee, Rules, Seat, Seed, Setup, Step};
use parlor_sandbox::{Module, Sandbox};
use serde_json::{Value, json};

/// Compiling is most of these tests' time, so the code is kept from run to run.
const CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/sandbox-code-cache");

static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| Sandbox::new(Some(CACHE.as_ref())).expect("an engine"));
static HOSTILE: LazyLock<Arc<Module>> = LazyLock::new(|| SANDBOX.load(parlor_test_modules::HOSTILE).expect("a game"));

/// A module with a name replaced throughout by another as long.
fn replaced(module: &[u8], old: &str, new: &str) -> Vec<u8> {
    let mut bytes = module.to_vec();
    for (start, _) in module.windows(old.len()).enumerate().filter(|(_, window)| *window == old.as_bytes()) {
        bytes[start..start + old.len()].copy_from_slice(new.as_bytes());
    }
    bytes
}

fn plan(part: &str, how: &str) -> Options {
    Options::from_iter([("part".into(), json!(part)), ("how".into(), json!(how))])
}

fn setup(options: Options) -> Setup {
    Setup { seats: 2, options, seed: Seed([7; 32]), rewind: 400 }
}

fn started(module: &Module, options: Options) -> Box<dyn Referee> {
    let mut referee = module.referee().expect("an instance");
    referee.start(&setup(options)).expect("a start");
    referee
}

fn body(json: Value) -> Body {
    Body::new(json.to_string()).expect("a body")
}

fn act(referee: &mut dyn Referee, action: Value) -> Result<Step, Fault> {
    referee.handle(MatchTime(100), &Event::Action { seat: Seat(1), at: MatchTime(90), body: body(action) })
}

fn misbehave(referee: &mut dyn Referee, how: &str) -> Result<Step, Fault> {
    act(referee, json!({ "type": "misbehave", "how": how }))
}
