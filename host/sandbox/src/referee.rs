//! A game's referee in an instance of its module.

use parlor_model::{Allowance, Body, Event, Fault, FaultKind, MatchTime, Options, Outcome, Referee, Seat, Setup, Step};

use crate::budget::Budget;
use crate::instance::Instance;
use crate::log::{cut, excerpt};
use crate::{Limit, checks};

pub(crate) struct SandboxedReferee(pub(crate) Instance);

impl Referee for SandboxedReferee {
    fn set_allowance(&mut self, allowance: Allowance) {
        self.0.set_allowance(allowance);
    }

    fn check_options(&mut self, options: &Options) -> Result<(), Fault> {
        self.0.call(Budget::CALL, |game, store| game.check_options(store, options), checks::nothing)?.map_err(declined)
    }

    fn start(&mut self, setup: &Setup) -> Result<Step, Fault> {
        let step = self.0.call(
            Budget::START,
            |game, store| game.start(store, setup),
            |step, usage| step.iter().try_for_each(|step| checks::step(step, usage)),
        );
        step?.map(with_short_reasons).map_err(declined)
    }

    fn handle(&mut self, now: MatchTime, event: &Event) -> Result<Step, Fault> {
        self.0.call(Budget::EVENT, |game, store| game.handle(store, now, event), checks::step).map(with_short_reasons)
    }

    fn snapshot(&mut self) -> Result<Vec<u8>, Fault> {
        self.0.call(
            Budget::SNAPSHOT,
            |game, store| game.snapshot(store),
            |snapshot, usage| usage.check(Limit::SnapshotBytes, snapshot.len()),
        )
    }

    fn restore(&mut self, snapshot: &[u8]) -> Result<Option<MatchTime>, Fault> {
        self.0.call(Budget::CALL, |game, store| game.restore(store, snapshot), checks::nothing)?.map_err(declined)
    }

    fn catch_up(&mut self, viewer: Option<Seat>, now: MatchTime) -> Result<Vec<Body>, Fault> {
        self.0.call(
            Budget::CATCH_UP,
            |game, store| game.catch_up(store, viewer, now),
            |bodies, usage| {
                // Each gets an envelope, and together they must fit a connection's queue.
                usage.check(Limit::CatchUpMessages, bodies.len())?;
                usage.check(Limit::CatchUpBytes, bodies.iter().map(|body| body.as_str().len()).sum())
            },
        )
    }

    fn fuel_used(&self) -> u64 {
        self.0.fuel_used()
    }
}

fn declined(reason: String) -> Fault {
    Fault::new(FaultKind::Declined, excerpt(&reason))
}

/// A reason may quote what a player sent, so a long one is cut and not held against the module.
fn with_short_reasons(mut step: Step) -> Step {
    let void = step.outcome.as_mut().and_then(|outcome| match outcome {
        Outcome::Void(reason) => Some(reason),
        Outcome::Ranking(_) => None,
    });
    for reason in step.refusal.iter_mut().chain(void) {
        reason.truncate(cut(reason).len());
    }
    step
}
