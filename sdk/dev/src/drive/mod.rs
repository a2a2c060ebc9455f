//! `parlor-dev drive`: plays a module in simulated time for a test harness in another language.
//!
//! Each line of standard input is a [`Request`]. Each is answered with a line `reply {"value":…}` or
//! `reply {"error":"…"}`, and the lines before that are the module's log. `sdk/typescript/src/testing` is the client.

mod command;
mod reading;
mod start;

use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use tracing_subscriber::fmt::format::debug_fn;

use self::command::Command;
use self::start::Start;
use crate::build::Profile;
use crate::game::Game;
use crate::playout::Playout;

/// How many matches are kept. A harness cannot tell when a test is done with one, and each holds instances.
const KEPT_MATCHES: usize = 32;

/// The harness numbers the matches.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Start(u64, Start),
    Tell(u64, Command),
}

pub(crate) fn serve(file: &Path) -> Result<()> {
    let message = debug_fn(|to, field, value| if field.name() == "message" { write!(to, "{value:?}") } else { Ok(()) });
    let log = tracing_subscriber::fmt().fmt_fields(message).without_time().with_target(false).with_ansi(false);
    log.with_env_filter("module=debug").init();

    let game = Game::open(file, Profile::Release).map_err(|error| format!("{error:#}"));
    // The match that was used last is at the end.
    let mut matches = Vec::new();
    for line in io::stdin().lines() {
        let line = line?;
        let value =
            game.clone().and_then(|game| answer(game, &mut matches, &line).map_err(|error| format!("{error:#}")));
        println!("reply {}", value.map_or_else(|error| json!({ "error": error }), |value| json!({ "value": value })));
    }
    Ok(())
}

fn answer(game: Arc<Game>, matches: &mut Vec<(u64, Playout)>, line: &str) -> Result<Value> {
    match serde_json::from_str(line).context("that is no request")? {
        Request::Start(number, start) => {
            matches.push((number, start.play(game)?));
            matches.drain(..matches.len().saturating_sub(KEPT_MATCHES));
            Ok(Value::Null)
        }
        Request::Tell(number, command) => {
            let index = matches.iter().position(|(kept, _)| *kept == number);
            let index =
                index.with_context(|| format!("only the {KEPT_MATCHES} matches that were used last are kept"))?;
            let used = matches.remove(index);
            command.run(&mut matches.push_mut(used).1)
        }
    }
}
