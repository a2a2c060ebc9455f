//! The checks of what referees, screens and bots decide.

use parlor_model::{Body, Fault, MatchTime, Outcome, ScreenReaction, Sound, StampedAction, Step};

use crate::{Limit, Usage, invalid, text};

/// Accepts an answer that its type says everything about.
pub fn nothing<T>(_: &T, _: &Usage) -> Result<(), Fault> {
    Ok(())
}

pub fn step(step: &Step, usage: &Usage) -> Result<(), Fault> {
    usage.check(Limit::StepMessages, step.messages.len())?;
    usage.check(Limit::StepBytes, step.messages.iter().map(|(_, body)| body.as_str().len()).sum())?;
    if let Some(table) = step.results.as_ref().and_then(|results| results.table.as_ref()) {
        text::name("the name of a table of scores", &table.name).map_err(invalid)?;
    }
    // Only the room knows how many seats there are.
    match &step.outcome {
        Some(outcome @ Outcome::Ranking(places)) if !outcome.fits(places.iter().map(Vec::len).sum()) => {
            Err(invalid("a ranking must name every seat once, and have no empty place"))
        }
        _ => Ok(()),
    }
}

pub fn actions(actions: &[StampedAction], usage: &Usage) -> Result<(), Fault> {
    usage.check(Limit::ReactionActions, actions.len())?;
    actions.iter().try_for_each(|action| usage.check(Limit::ActionBytes, action.body.as_str().len()))
}

pub fn reaction(reaction: &ScreenReaction, usage: &Usage) -> Result<(), Fault> {
    usage.check(Limit::ReactionSounds, reaction.sounds.len())?;
    actions(&reaction.actions, usage)
}

/// `what` names the JSON in the fault.
pub fn body(what: &str, json: &str) -> Result<Body, Fault> {
    Body::new(json).map_err(|error| invalid(format!("{what} is malformed: {error}")))
}

pub fn action(at: u64, json: &str) -> Result<StampedAction, Fault> {
    Ok(StampedAction { at: MatchTime(at), body: body("an action", json)? })
}

/// Any volume is taken, as the nearest from 0 to 1.
pub fn sound(asset: String, volume: f32) -> Sound {
    Sound { asset, volume: if volume > 0.0 { volume.min(1.0) } else { 0.0 } }
}
