//! What `check` has found, as it is printed.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::trial::Summary;
use super::warning::Warning;
use crate::failure::{Failure, Kind};
use crate::game::Game;

#[derive(Default)]
pub(super) struct Report {
    /// None if it could not be loaded.
    pub(super) game: Option<Arc<Game>>,
    totals: Totals,
    failures: Vec<Found>,
    warnings: Vec<Warned>,
    /// Each with the first seed that gave it.
    notes: BTreeMap<String, u64>,
}

/// But for `matches` and `failed`, these count only the matches that passed.
#[derive(Default, Serialize)]
struct Totals {
    matches: usize,
    failed: usize,
    finished: usize,
    swapped: usize,
    events: usize,
    actions: usize,
    junk_actions: usize,
    views: usize,
    catch_ups: usize,
}

#[derive(Serialize)]
struct Found {
    #[serde(flatten)]
    failure: Failure,
    seed: Option<u64>,
    repeat: String,
}

#[derive(Serialize)]
struct Warned {
    #[serde(flatten)]
    warning: Warning,
    seed: Option<u64>,
}

impl Report {
    pub(super) fn add_match(&mut self, seed: u64, summary: Summary) {
        let totals = &mut self.totals;
        totals.matches += 1;
        totals.finished += usize::from(summary.finished);
        totals.swapped += usize::from(summary.swapped);
        totals.events += summary.events;
        totals.actions += summary.actions;
        totals.junk_actions += summary.junk_actions;
        totals.views += summary.views;
        totals.catch_ups += summary.catch_ups;
        for note in summary.notes {
            self.notes.entry(note).or_insert(seed);
        }
        self.add_warnings(summary.warnings, Some(seed));
    }

    pub(super) fn add_warnings(&mut self, warnings: Vec<Warning>, seed: Option<u64>) {
        for warning in warnings {
            if warning.is_news_to(self.warnings.iter().map(|known| &known.warning)) {
                self.warnings.push(Warned { warning, seed });
            }
        }
    }

    pub(super) fn add_failure(&mut self, failure: Failure, seed: Option<u64>, repeat: String) {
        self.totals.matches += usize::from(seed.is_some());
        self.totals.failed += usize::from(seed.is_some());
        // One fault shows in many matches, with other numbers or another piece of state in its cause.
        let gist = |Failure { kind, cause, .. }: &Failure| match kind {
            Kind::Replay | Kind::Snapshot | Kind::CatchUp => (*kind, String::new()),
            _ => (*kind, cause.replace(|c: char| c.is_ascii_digit(), "")),
        };
        if self.failures.iter().all(|found| gist(&found.failure) != gist(&failure)) {
            self.failures.push(Found { failure, seed, repeat });
        }
    }

    pub(super) fn passed(&self) -> bool {
        self.failures.is_empty()
    }

    pub(super) fn to_json(&self) -> Value {
        let game = self.game.as_ref().map(|game| {
            let manifest = game.module.manifest();
            json!({ "id": manifest.id, "version": manifest.version, "hash": game.module.hash() })
        });
        json!({
            "passed": self.passed(),
            "game": game,
            "played": self.totals,
            "failures": self.failures,
            "warnings": self.warnings,
            "notes": Value::from_iter(self.notes.iter().map(|(text, seed)| json!({ "text": text, "seed": seed }))),
            "limits": self.game.as_ref().map_or(json!({}), |game| game.limits_as_json()),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Totals { matches, failed, finished, swapped, events, actions, junk_actions, views, catch_ups } =
            self.totals;
        if let Some(game) = &self.game {
            writeln!(out, "{:?}\n\nThe most used of each limit:", game.module)?;
            for (limit, peak, share) in game.limits().into_iter().filter(|&(_, peak, _)| peak > 0) {
                writeln!(out, "{:6.1}%  {peak} of {} {}", 100.0 * share, limit.most(), limit.counts())?;
            }
            writeln!(out)?;
        }
        if matches > failed {
            writeln!(out, "Matches: {} passed, {finished} played to the end, {swapped} swapped.", matches - failed)?;
            writeln!(out, "Events: {events}, with {actions} accepted actions. Junk actions: {junk_actions}.")?;
            writeln!(out, "Views drawn: {views}. Catch-ups compared: {catch_ups}.\n")?;
        }
        for (note, seed) in &self.notes {
            writeln!(out, "Note (seed {seed}): {note}\n")?;
        }
        for Warned { warning, seed } in &self.warnings {
            let source = seed.map_or("the cover".into(), |seed| format!("seed {seed}"));
            writeln!(out, "Warning ({source}): {}\n", warning.text)?;
        }
        for Found { failure, seed, repeat } in &self.failures {
            writeln!(out, "{failure}")?;
            seed.iter().try_for_each(|seed| writeln!(out, "  seed:   {seed}"))?;
            writeln!(out, "  repeat: {repeat}\n")?;
        }
        match failed {
            _ if self.passed() => writeln!(out, "Passed."),
            0 => writeln!(out, "Failed."),
            _ => {
                writeln!(out, "Failed in {failed} of {matches} matches. Add --verbose to a command to see its events.")
            }
        }
    }
}
