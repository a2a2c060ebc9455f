//! Runs a match's events again, as a host does for a replay or after a restart.

use parlor_model::Step;

use super::difference::difference;
use crate::failure::{Failure, Kind};
use crate::playout::{Playout, TrackedReferee, describe, describe_step, name};

/// Past this many events, a snapshot is tried only now and then.
const EVERY_EVENT_UP_TO: usize = 200;
const THEN_EVERY: usize = 17;

/// The match itself was asked for snapshots and catch-ups, and this run is not.
pub(super) fn replay(playout: &Playout) -> Result<(), Failure> {
    let advice = "A snapshot and a catch-up must change nothing";
    let differs = |cause: String, during| Failure::new(Kind::Replay, format!("{cause}. {advice}"), during);
    let (mut referee, step) = TrackedReferee::start(&playout.game, &playout.setup)?;
    compare(&playout.first_step, &step, "the replay").map_err(|cause| differs(cause, "the start".into()))?;
    playout.history.iter().try_for_each(|handled| {
        let step = referee.handle(handled.now, &handled.event)?;
        compare(&handled.step, &step, "the replay")
            .map_err(|cause| differs(cause, describe(handled.now, &handled.event)))
    })
}

/// Moves the match to a new instance between events.
pub(super) fn through_snapshots(playout: &Playout) -> Result<(), Failure> {
    let advice = "All state must be in the snapshot, and nothing may depend on the order of a HashMap or a HashSet";
    let (mut referee, _) = TrackedReferee::start(&playout.game, &playout.setup)?;
    for (index, handled) in playout.history.iter().enumerate() {
        if index < EVERY_EVENT_UP_TO || index % THEN_EVERY == 0 {
            referee = restore(playout, referee, index)?;
        }
        let step = referee.handle(handled.now, &handled.event)?;
        compare(&handled.step, &step, "the restored referee").map_err(|cause| {
            Failure::new(Kind::Snapshot, format!("{cause}. {advice}"), describe(handled.now, &handled.event))
        })?;
    }
    restore(playout, referee, playout.history.len()).map(drop)
}

fn restore(playout: &Playout, mut referee: TrackedReferee, events: usize) -> Result<TrackedReferee, Failure> {
    let mut restored = referee.restored_in(&playout.game)?;
    let now = referee.now();
    let differs = |what: &str, before: String, after: String| {
        let cause = format!("{what} {}", difference(("before", &before), ("after", &after)));
        Failure::new(Kind::Snapshot, cause, format!("restoring a snapshot at {} ms, after event {events}", now.0))
    };
    if referee.wake_due() != restored.wake_due() {
        return Err(differs("the wake-up", format!("{:?}", referee.wake_due()), format!("{:?}", restored.wake_due())));
    }
    // A host asks for it after a swap.
    let status = playout.history[..events].last().map_or(&playout.first_step, |handled| &handled.step).status;
    let restored_status = restored.engine.referee.status();
    let restored_status =
        restored_status.map_err(|fault| Failure::of(fault, Kind::Snapshot, "asking whose move it is"))?;
    if status != restored_status && referee.is_running() {
        return Err(differs("the status", format!("{status:?}"), format!("{restored_status:?}")));
    }
    // The viewers take turns. The catch-up comes from a copy, lest it change the referee that goes on.
    let viewer = playout.viewers()[events % (referee.seats() + 1)];
    let after = restored.restored_in(&playout.game)?.catch_up(viewer, now)?;
    let before = referee.catch_up(viewer, now)?;
    if before != after {
        return Err(differs(
            &format!("the catch-up for {}", name(viewer)),
            format!("{before:?}"),
            format!("{after:?}"),
        ));
    }
    Ok(restored)
}

fn compare(played: &Step, again: &Step, whose: &str) -> Result<(), String> {
    if played == again {
        return Ok(());
    }
    let (played, again) = (describe_step(played), describe_step(again));
    Err(format!("the step {}", difference(("in the match", &played), (&format!("from {whose}"), &again))))
}
