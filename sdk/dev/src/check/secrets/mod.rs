//! Looks for a secret in what spectators are sent. Anyone can watch, so they must know no more than any seat.
//!
//! The contract does not say what is secret. So this runs the match again, and goes by three signs: the manifest's
//! secret options, the marks of the SDK's types, and what differs in a twin of the match that has another seed.

mod chance;
mod marks;
mod told;

use parlor_model::{Event, MatchTime, Seed, Setup, Step};
use serde_json::Value;

use self::chance::Chance;
use self::marks::Marks;
use self::told::Told;
use super::warning::{Concern, Warning};
use crate::failure::Failure;
use crate::playout::{Playout, TrackedReferee};

/// It reads no more of a match than this.
const EVENTS: usize = 150;
const BYTES: usize = 2 << 20;
/// A shorter text could be in a message by chance.
const SHORTEST_WORD: usize = 4;

pub(super) fn look(playout: &Playout) -> Result<Option<Warning>, Failure> {
    let warn = |subject: &str, found: String, at: MatchTime| {
        let text = format!("At {} ms, spectators are sent {found}.", at.0);
        Ok(Some(Warning { kind: Concern::Secret, subject: subject.into(), text }))
    };
    // What is shown after the last move can help nobody.
    let is_move = |event: &Event, step: &Step| matches!(event, Event::Action { .. }) && step.refusal.is_none();
    let last_move = playout.history.iter().rposition(|it| is_move(&it.event, &it.step)).unwrap_or(0);
    let mut history = playout.history[..last_move.min(EVENTS)].iter();

    let (mut referee, mut step) = TrackedReferee::start(&playout.game, &playout.setup)?;
    let setup = Setup { seed: Seed(playout.setup.seed.0.map(|byte| !byte)), ..playout.setup.clone() };
    let mut twin = TrackedReferee::start(&playout.game, &setup).ok();
    let mut options = secret_options(playout);
    let (mut marks, mut chance) = (Marks::default(), Chance::default());
    let (mut bytes, mut has_moved) = (0, false);
    while referee.is_running() && bytes < BYTES {
        let (now, told) = (referee.now(), Told::by(&mut referee, &step)?);
        bytes += told.bytes;
        if let Some((key, _)) = options.iter().find(|(key, value)| is_told(key, value, &told)) {
            return warn("option", format!("the value of the secret option {key:?}"), now);
        }
        if let Some(found) = marks.read(&told) {
            return warn("marks", found, now);
        }
        if let Some(other) = twin.as_mut().and_then(|(twin, step)| Told::by(twin, step).ok()) {
            if let Some(found) = chance.compare(&told, &other, has_moved) {
                return warn("chance", found, now);
            }
            // Later on, a copy may be how the game reveals it.
            let snapshot = (!has_moved).then(|| referee.engine.referee.snapshot().ok()).flatten();
            if let Some(found) = snapshot.and_then(|snapshot| marks::copied(&snapshot, &told, &other)) {
                return warn("copy", found, now);
            }
        }

        let Some(next) = history.next() else { break };
        if let Event::Action { body, .. } = &next.event {
            // A player may guess it.
            options.retain(|(_, value)| !words(value).iter().any(|word| body.as_str().to_lowercase().contains(word)));
        }
        // The twin lasts for as long as the same events suit it.
        twin = twin.filter(|(twin, before)| twin.is_running() && before.wake_at == step.wake_at);
        step = referee.handle(next.now, &next.event)?;
        has_moved |= is_move(&next.event, &step);
        twin = twin.and_then(|(mut twin, _)| {
            let own = twin.handle(next.now, &next.event).ok()?;
            (own.refusal.is_some() == step.refusal.is_some()).then_some((twin, own))
        });
    }
    marks.never_hidden().map_or(Ok(None), |found| warn("marks", found, MatchTime(0)))
}

/// Everyone knows the defaults.
fn secret_options(playout: &Playout) -> Vec<(&String, &Value)> {
    let fields = playout.game.module.manifest().options.iter().filter(|it| it.secret).map(|it| &it.field);
    let values = fields.filter_map(|field| Some((field, playout.setup.options.get(&field.key)?)));
    values
        .filter(|(field, value)| field.default_value().as_ref() != Some(value))
        .map(|(it, value)| (&it.key, value))
        .collect()
}

/// The texts of a value that are long enough to look for, in lower case.
fn words(value: &Value) -> Vec<String> {
    let texts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str);
    texts.filter(|text| text.chars().count() >= SHORTEST_WORD).map(str::to_lowercase).collect()
}

/// Whether the spectators get all of an option's words at once, or its value under its key.
fn is_told(key: &str, value: &Value, told: &Told) -> bool {
    let (words, text) = (words(value), told.public_text.to_lowercase());
    let mut is_found = !words.is_empty() && words.iter().all(|word| text.contains(word));
    told::walk(&told.spectators, &mut |_, it| is_found |= it.get(key) == Some(value));
    is_found
}
