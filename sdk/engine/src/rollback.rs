//! Takes a match back to a version that cannot read its present state, if that version would have played it the same.

use std::sync::Arc;

use parlor_model::{Event, Fault, FaultKind, MatchTime, Rules, RunMode};

use crate::driver::Driver;
use crate::engine::{Engine, EventHandler};
use crate::transition::{History, Modules, Transition};

type Transitions = [(MatchTime, Transition)];

/// An event since the match left the older version, with what became of it.
struct Recorded<'a> {
    now: MatchTime,
    event: &'a Event,
    was_refused: bool,
}

/// The snapshot that `older` would have now, none if the match was never on it, or why the match must stay.
pub(crate) fn state_on(
    older: &Arc<dyn Rules>,
    history: &History,
    engine: &mut Engine<Driver>,
    now: MatchTime,
    modules: Modules,
) -> Result<Option<Vec<u8>>, String> {
    let Some((snapshot, transitions)) = departure(history, older) else { return Ok(None) };
    let events = record(transitions, modules).map_err(|fault| format!("the match cannot be run again: {fault}"))?;
    let mut attempt = |with_refused: bool| {
        let events = events.iter().filter(|recorded| with_refused || !recorded.was_refused);
        let (state, wake_at) = run(older, snapshot, events)?;
        let is_overdue = |wake_at: Option<MatchTime>| wake_at.is_some_and(|at| at < now);
        if is_overdue(wake_at) && !is_overdue(engine.progress.wake_at) {
            return Err("on that version a deadline would have passed already".to_owned());
        }
        compare(&state, &mut engine.referee).map(|()| state)
    };
    // An action that a player saw refused must not count now, even if the older version would take it.
    let has_refusals = events.iter().any(|recorded| recorded.was_refused);
    attempt(true).or_else(|reason| if has_refusals { attempt(false) } else { Err(reason) }).map(Some)
}

/// The state with which the match last left this version, and the transitions from that swap on.
fn departure<'a>(history: &'a History, rules: &Arc<dyn Rules>) -> Option<(&'a [u8], &'a Transitions)> {
    let mut version = history.first_hash;
    let mut departure = None;
    for (index, (_, transition)) in history.transitions.iter().enumerate() {
        if let Transition::Swapped { hash, snapshot } = transition {
            if version == rules.hash() {
                departure = Some((&snapshot.0[..], &history.transitions[index..]));
            }
            version = *hash;
        }
    }
    departure
}

/// The log does not say which actions were refused, so they are run again on the versions that judged them.
fn record<'a>(transitions: &'a Transitions, modules: Modules) -> Result<Vec<Recorded<'a>>, Fault> {
    let mut driver = None;
    let mut events = Vec::new();
    for (now, transition) in transitions {
        match (transition, &mut driver) {
            (Transition::Swapped { hash, snapshot }, _) => {
                let rules = modules(*hash).map_err(|cause| Fault::new(FaultKind::Invalid, cause))?;
                driver = Some(Driver::dormant(rules, snapshot.0.clone()));
            }
            (Transition::Event(event), Some(driver)) => {
                let step = driver.handle(*now, event, |_| Ok(()))?;
                let was_refused = step.refusal.is_some() && matches!(event, Event::Action { .. });
                events.push(Recorded { now: *now, event, was_refused });
            }
            _ => {}
        }
    }
    Ok(events)
}

/// Returns the state after these events, and the next wake-up.
fn run<'a>(
    rules: &Arc<dyn Rules>,
    snapshot: &[u8],
    events: impl Iterator<Item = &'a Recorded<'a>>,
) -> Result<(Vec<u8>, Option<MatchTime>), String> {
    let failed = |fault| cannot_take_over(&fault);
    let (mut driver, mut wake_at) = Driver::restore(rules.clone(), snapshot, RunMode::Rerun).map_err(failed)?;
    for Recorded { now, event, was_refused } in events {
        let step = driver.handle(*now, event, |_| Ok(())).map_err(failed)?;
        match (event, step.refusal, was_refused) {
            (Event::Action { seat, .. }, Some(reason), false) => {
                return Err(format!("that version refuses an action that seat {} has made: {reason}", seat.0));
            }
            (Event::Action { seat, .. }, None, true) => {
                return Err(format!("that version accepts an action that seat {} was refused", seat.0));
            }
            _ if step.outcome.is_some() => return Err("on that version the match would be over already".into()),
            _ => wake_at = step.wake_at,
        }
    }
    Ok((driver.snapshot().map_err(failed)?, wake_at))
}

/// Two versions' states have different shapes, so the present version migrates the other's first. Whole states are
/// compared, since what players have been shown leaves out a hidden deck.
fn compare(state: &[u8], referee: &mut Driver) -> Result<(), String> {
    let unknown = |fault| format!("its state on that version cannot be compared with the present one: {fault}");
    let present = match referee.resave() {
        Ok(present) => present,
        Err(fault) if matches!(fault.kind, FaultKind::Declined | FaultKind::Shortage) => return Err(unknown(fault)),
        // The present version cannot save its own state, and every action has fared the same.
        Err(_) => return Ok(()),
    };
    if Driver::dormant(referee.rules.clone(), state.to_vec()).resave().map_err(unknown)? == present {
        Ok(())
    } else {
        Err("on that version the moves since the swap lead to another position".into())
    }
}

pub fn cannot_take_over(fault: &Fault) -> String {
    format!("that version cannot take the match over: {fault}")
}
