//! Going back to a version that cannot read the match's present state.

use std::sync::Arc;

use parlor_model::*;
use parlor_room::{SwapMode, SwapResult};
use serde_json::{Value, json};

use crate::bench::{Bench, Ear};
use crate::game::Echo;

/// A game of adding up. Its rules say what each move is worth, and it refuses any other move.
#[derive(Clone)]
struct Sum {
    manifest: Manifest,
    state_version: u64,
    rules: Value,
    total: u64,
    last_move: MatchTime,
}

fn version(state_version: u64, rules: Value) -> Arc<dyn Rules> {
    let manifest = Echo::new(|manifest| manifest.version = state_version.to_string()).manifest;
    Arc::new(Sum { manifest, state_version, rules, total: 0, last_move: MatchTime(0) })
}

impl Sum {
    /// The thousands are a secret.
    fn shown(&self) -> u64 {
        self.total % 1000
    }

    fn deadline(&self) -> Option<MatchTime> {
        self.rules["clock"].as_u64().map(|clock| self.last_move + clock)
    }
}

impl Rules for Sum {
    fn hash(&self) -> ModuleHash {
        ModuleHash::of(&self.state_version.to_le_bytes())
    }

    fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    fn referee(&self) -> Result<Box<dyn Referee>, Fault> {
        Ok(Box::new(self.clone()))
    }
}

impl Referee for Sum {
    fn set_run_mode(&mut self, _: RunMode) {}

    fn check_options(&mut self, _: &Options) -> Result<(), Fault> {
        Ok(())
    }

    fn start(&mut self, _: &Setup) -> Result<Step, Fault> {
        Ok(Step { wake_at: self.deadline(), ..Step::default() })
    }

    fn handle(&mut self, now: MatchTime, event: &Event) -> Result<Step, Fault> {
        let mut step = Step::default();
        if let Event::Action { body, .. } = event {
            let action: Value = serde_json::from_str(body.as_str()).expect("JSON");
            match self.rules[action["type"].as_str().expect("a type")].as_u64() {
                Some(worth) => (self.total, self.last_move) = (self.total + worth, now),
                None => step.refusal = Some("there is no such move".into()),
            }
        }
        let is_over = *event == Event::Wake || self.rules["goal"].as_u64().is_some_and(|goal| self.total >= goal);
        let outcome = is_over.then(|| Outcome::Ranking(vec![vec![Seat(0)], vec![Seat(1)]]));
        Ok(Step { wake_at: self.deadline(), outcome, ..step })
    }

    fn snapshot(&mut self) -> Result<Vec<u8>, Fault> {
        Ok(json!([self.state_version, self.total, self.last_move]).to_string().into())
    }

    fn restore(&mut self, snapshot: &[u8]) -> Result<Option<MatchTime>, Fault> {
        let written_by: u64;
        (written_by, self.total, self.last_move) = serde_json::from_slice(snapshot).expect("a snapshot");
        if written_by > self.state_version {
            return Err(Fault::new(FaultKind::Declined, "a later version wrote this"));
        }
        if self.rules["traps_on"] == self.total {
            return Err(Fault::new(FaultKind::Trap, "the migration panicked"));
        }
        Ok(self.deadline())
    }

    fn catch_up(&mut self, _: Option<Seat>, _: MatchTime) -> Result<Vec<Body>, Fault> {
        let state = json!({"type": format!("state {}", self.state_version), "total": self.shown()});
        Ok(vec![Body::new(state.to_string()).expect("a typed object")])
    }

    fn fuel_used(&self) -> u64 {
        0
    }
}

/// Plays one move on the first version, and these on the second, a second apart. Then it tries to go back.
/// Returns why the match stayed, if it did, and its total.
fn roll_back(first: Value, second: Value, moves: &[&str]) -> (Option<String>, Value) {
    let first = version(1, first);
    let (mut bench, [player, _]) = Bench::playing(first.clone());
    bench.act(&player, 1, "one");
    assert_eq!(bench.install(version(2, second)), Some(SwapResult::Moved));
    for (seq, name) in (2..).zip(moves) {
        bench.act(&player, seq, name);
        bench.pass(1000);
    }
    bench.with(|room, now| room.offer(now, first.clone(), SwapMode::DryRun));
    let foretold = bench.room().take_swap_result();
    let result = bench.install(first);
    assert_eq!(foretold, result);
    assert!(bench.world().finished.is_empty());
    let reason = if let Some(SwapResult::Stayed(reason)) = result { Some(reason) } else { None };
    (reason, total(&mut bench, &player))
}

fn total(bench: &mut Bench, player: &Arc<Ear>) -> Value {
    player.take();
    bench.send(player, json!({"type": "resume"}));
    player.pick("/message/total")[0].take()
}

#[test]
fn a_match_goes_back_with_all_its_moves_if_the_older_version_plays_them_the_same() {
    assert_eq!(roll_back(json!({"one": 1}), json!({"one": 1, "ten": 10}), &["one", "cheat", "one"]), (None, json!(3)));
}

#[test]
fn an_action_that_was_refused_does_not_count_after_a_rollback() {
    assert_eq!(roll_back(json!({"one": 1, "ten": 10}), json!({"one": 1}), &["ten", "one"]), (None, json!(2)));
}

#[test]
fn a_match_that_would_come_out_otherwise_stays_and_the_report_says_why() {
    for (first, second, moves, why, total) in [
        (
            json!({"one": 1}),
            json!({"one": 1, "ten": 10}),
            &["ten", "one", "one"][..],
            "seat 0 has made: there is no",
            13,
        ),
        (json!({"one": 1}), json!({"one": 2}), &["one"], "another position", 3),
        (json!({"one": 1}), json!({"one": 1001}), &["one"], "another position", 2),
        (json!({"one": 1}), json!({"one": 2, "traps_on": 2}), &["one"], "cannot be compared", 3),
        (json!({"one": 1, "goal": 2}), json!({"one": 1}), &["one"], "over already", 2),
        (json!({"one": 1, "clock": 500}), json!({"one": 1, "clock": 5000}), &["one"], "deadline", 2),
    ] {
        let (reason, kept) = roll_back(first, second, moves);
        assert!(reason.as_ref().is_some_and(|reason| reason.contains(why)), "{reason:?}");
        assert_eq!(kept, total);
    }
}
