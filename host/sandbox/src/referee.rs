//! A game's referee in an instance of its module.
//!
//! A module's memory never shrinks, and one that never collects its garbage needs no fuel for that. So when the memory
//! has grown much, the referee moves to a fresh instance through its snapshot, which leaves the garbage behind.

use std::sync::Arc;

use parlor_checks::{self as checks, cut, excerpt};
use parlor_model::{
    Body, Event, Fault, FaultKind, MatchTime, Options, Outcome, Referee, RunMode, Seat, SeatStatus, Setup, Step,
    limits, printable,
};

use crate::Limit;
use crate::budget::Budget;
use crate::instance::{Instance, Program};
use crate::log::Log;

/// Less growth than this is not worth a fresh instance.
const LEAST_GROWTH_BYTES: usize = 4 << 20;

pub(crate) struct SandboxedReferee {
    program: Arc<Program>,
    instance: Instance,
    /// The size of memory at which the instance is replaced.
    renew_at: usize,
    /// How large the state is known to have been, by its largest snapshot or step.
    state_bytes: usize,
}

/// All that a referee needs to go on in another instance.
pub(crate) struct Parked {
    snapshot: Vec<u8>,
    state_bytes: usize,
    log: Log,
}

impl Parked {
    /// The state was within the limits when it was parked, so restoring it gets those of a rerun.
    pub(crate) fn wake(&self, program: &Arc<Program>) -> Result<SandboxedReferee, Fault> {
        let mut referee = SandboxedReferee::new(Arc::clone(program))?;
        referee.instance.log().clone_from(&self.log);
        referee.set_run_mode(RunMode::Rerun);
        referee.restore(&self.snapshot)?;
        Ok(SandboxedReferee { state_bytes: self.state_bytes, ..referee })
    }
}

impl SandboxedReferee {
    pub(crate) fn new(program: Arc<Program>) -> Result<Self, Fault> {
        let instance = Instance::new(&program, "referee")?;
        Ok(Self { program, instance, renew_at: usize::MAX, state_bytes: 0 })
    }

    pub(crate) fn restored(program: &Arc<Program>, snapshot: &[u8], run_mode: RunMode) -> Result<Self, Fault> {
        let mut referee = Self::new(Arc::clone(program))?;
        referee.set_run_mode(run_mode);
        referee.restore(snapshot).map(|_| referee)
    }

    pub(crate) fn park(&mut self) -> Result<Parked, Fault> {
        Ok(Parked { snapshot: self.snapshot()?, state_bytes: self.state_bytes, log: self.instance.log().clone() })
    }

    /// The memory may double, so that a state that really grows is seldom moved, or go half the way to its limit.
    fn plan_renewal(&mut self) {
        let (bytes, most) = self.instance.memory();
        self.renew_at = bytes + bytes.min(most.saturating_sub(bytes) / 2).max(LEAST_GROWTH_BYTES);
    }

    /// The move has the limits of any snapshot and restore, and takes nothing from the call that follows.
    fn renew_if_grown(&mut self) -> Result<(), Fault> {
        if self.instance.memory().0 < self.renew_at {
            return Ok(());
        }
        let run_mode = self.instance.run_mode();
        let snapshot = self.snapshot()?;
        let Ok(Self { instance: mut fresh, .. }) = Self::restored(&self.program, &snapshot, run_mode) else {
            // The old instance plays on for as long as its memory lasts.
            self.renew_at = usize::MAX;
            return Ok(());
        };
        fresh.succeed(&mut self.instance);
        self.instance = fresh;
        self.plan_renewal();
        Ok(())
    }

    fn accept(&mut self, step: Step) -> Step {
        self.state_bytes = self.state_bytes.max(step.messages.iter().map(|(_, body)| body.as_str().len()).sum());
        with_short_reasons(step)
    }
}

impl Referee for SandboxedReferee {
    fn set_run_mode(&mut self, run_mode: RunMode) {
        self.instance.set_run_mode(run_mode);
    }

    fn check_options(&mut self, options: &Options) -> Result<(), Fault> {
        self.instance
            .call(Budget::CALL, |game, store| game.check_options(store, options), checks::nothing)?
            .map_err(declined)
    }

    fn start(&mut self, setup: &Setup) -> Result<Step, Fault> {
        let step = self.instance.call(
            Budget::START,
            |game, store| game.start(store, setup),
            |step, usage| step.iter().try_for_each(|step| checks::step(step, usage)),
        );
        self.plan_renewal();
        step?.map(|step| self.accept(step)).map_err(declined)
    }

    fn handle(&mut self, now: MatchTime, event: &Event) -> Result<Step, Fault> {
        self.renew_if_grown()?;
        let budget = Budget::EVENT.for_data(self.state_bytes);
        let step = self.instance.call(budget, |game, store| game.handle(store, now, event), checks::step)?;
        Ok(self.accept(step))
    }

    fn snapshot(&mut self) -> Result<Vec<u8>, Fault> {
        let snapshot = self.instance.call(
            Budget::SNAPSHOT.for_data(self.state_bytes),
            |game, store| game.snapshot(store),
            |snapshot, usage| usage.check(Limit::SnapshotBytes, snapshot.len()),
        )?;
        self.state_bytes = self.state_bytes.max(snapshot.len());
        Ok(snapshot)
    }

    fn restore(&mut self, snapshot: &[u8]) -> Result<Option<MatchTime>, Fault> {
        self.state_bytes = snapshot.len();
        self.instance.allow_memory_for(snapshot);
        let budget = Budget::CALL.for_data(snapshot.len());
        let wake_at = self.instance.call(budget, |game, store| game.restore(store, snapshot), checks::nothing)?;
        self.plan_renewal();
        wake_at.map_err(declined)
    }

    fn status(&mut self) -> Result<SeatStatus, Fault> {
        self.instance.call(Budget::EVENT.for_data(self.state_bytes), |game, store| game.status(store), checks::nothing)
    }

    fn catch_up(&mut self, viewer: Option<Seat>, now: MatchTime) -> Result<Vec<Body>, Fault> {
        self.renew_if_grown()?;
        self.instance.call(
            Budget::CATCH_UP.for_data(self.state_bytes),
            |game, store| game.catch_up(store, viewer, now),
            |bodies, usage| {
                // Each gets an envelope, and together they must fit a connection's queue.
                usage.check(Limit::CatchUpMessages, bodies.len())?;
                usage.check(Limit::CatchUpBytes, bodies.iter().map(|body| body.as_str().len()).sum())
            },
        )
    }

    fn fuel_used(&self) -> u64 {
        self.instance.fuel_used()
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
    if let Some(reason) = step.results.as_mut().and_then(|results| results.reason.as_mut()) {
        *reason = printable(&reason.chars().take(limits::NAME_CHARS).collect::<String>());
    }
    step
}
