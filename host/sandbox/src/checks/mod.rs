//! Nothing that a module answers is used before it has passed one of these.

mod assets;
mod keys;
mod manifest;
mod text;
mod view;

use parlor_model::{Fault, FaultKind, Outcome, StampedAction, Step};

pub(crate) use self::assets::assets;
pub(crate) use self::keys::keys;
pub(crate) use self::manifest::manifest;
pub(crate) use self::view::view;
use crate::excerpt::excerpt;
use crate::{Limit, ScreenReaction, Usage};

/// Accepts an answer that its type says everything about.
pub(crate) fn nothing<T>(_: &T, _: &Usage) -> Result<(), Fault> {
    Ok(())
}

pub(crate) fn step(step: &Step, usage: &Usage) -> Result<(), Fault> {
    usage.check(Limit::StepMessages, step.messages.len())?;
    usage.check(Limit::StepBytes, step.messages.iter().map(|(_, body)| body.as_str().len()).sum())?;
    // Only the room knows how many seats there are.
    match &step.outcome {
        Some(outcome @ Outcome::Ranking(places)) if !outcome.fits(places.iter().map(Vec::len).sum()) => {
            Err(invalid("a ranking must name every seat once, and have no empty place"))
        }
        _ => Ok(()),
    }
}

pub(crate) fn actions(actions: &[StampedAction], usage: &Usage) -> Result<(), Fault> {
    usage.check(Limit::ReactionActions, actions.len())?;
    actions.iter().try_for_each(|action| usage.check(Limit::ActionBytes, action.body.as_str().len()))
}

pub(crate) fn reaction(reaction: &ScreenReaction, usage: &Usage) -> Result<(), Fault> {
    usage.check(Limit::ReactionSounds, reaction.sounds.len())?;
    actions(&reaction.actions, usage)
}

pub(crate) fn invalid(cause: impl AsRef<str>) -> Fault {
    Fault::new(FaultKind::Invalid, excerpt(cause.as_ref()))
}

fn first_repeat<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<&'a String> {
    let mut seen = std::collections::HashSet::new();
    names.into_iter().find(|name| !seen.insert(*name))
}
