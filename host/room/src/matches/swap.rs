//! Moving a running match to another version of its game.

use std::sync::Arc;

use parlor_engine::{Bytes, Transition, cannot_take_over};
use parlor_model::{Event, Fault, HostTime, MatchTime, ModuleHash, Rules, limits};

use super::Match;
use crate::context::{Context, Effect};
use crate::history::{HistoryRequest, MatchHistory};
use crate::roster::Roster;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwapMode {
    Move,
    /// Moves without waiting for clients to load, since the present version is failing.
    MoveAtOnce,
    NewMatchesOnly,
    /// Only tries whether the match could move.
    DryRun,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SwapResult {
    Moved,
    /// The match finishes on the version that it has, for this reason.
    Stayed(String),
    /// No match needed moving.
    NoMatch,
}

#[derive(Default)]
pub(super) struct Swaps {
    /// The version that clients are loading, and until when they may.
    loading: Option<(Arc<dyn Rules>, HostTime)>,
    needs_history: Option<Rollback>,
    result: Option<SwapResult>,
}

/// Why the match's history is needed.
enum Rollback {
    Offered(Arc<dyn Rules>, SwapMode),
    Failed(FailedEvent),
}

/// An event that the version before the last swap is to try.
pub(crate) struct FailedEvent {
    now: MatchTime,
    event: Event,
    fault: Fault,
}

impl Swaps {
    pub(super) fn deadline(&self) -> Option<HostTime> {
        self.loading.as_ref().map(|(_, deadline)| *deadline)
    }

    /// The match is over.
    pub(super) fn give_up(&mut self) {
        let was_offered = matches!(self.needs_history.take(), Some(Rollback::Offered(..)));
        if self.loading.take().is_some() || was_offered {
            self.result = Some(SwapResult::NoMatch);
        }
    }
}

impl Match {
    /// The version that it is about to move to.
    pub(crate) fn next_hash(&self) -> Option<ModuleHash> {
        self.swaps.loading.as_ref().map(|(rules, _)| rules.hash())
    }

    pub(crate) fn take_swap_result(&mut self) -> Option<SwapResult> {
        self.swaps.result.take()
    }

    pub(crate) fn offer(&mut self, context: &mut Context, roster: &Roster, rules: Arc<dyn Rules>, mode: SwapMode) {
        if mode != SwapMode::DryRun && self.swaps.loading.take().is_some() {
            context.effects.push(Effect::Changed);
        }
        self.swaps.result = match mode {
            _ if self.engine.progress.hash == rules.hash() => Some(SwapResult::NoMatch),
            SwapMode::NewMatchesOnly => Some(SwapResult::Stayed("only new matches were to use it".into())),
            SwapMode::Move if !is_loading(context, roster, rules.hash()) => {
                self.try_swap(context, rules, SwapMode::MoveAtOnce, None)
            }
            mode => self.try_swap(context, rules, mode, None),
        };
    }

    pub(super) fn swap_when_loaded(&mut self, context: &mut Context, roster: &Roster) -> bool {
        let is_due = |(rules, deadline): &mut (Arc<dyn Rules>, HostTime)| {
            *deadline <= context.now || !is_loading(context, roster, rules.hash())
        };
        let Some((rules, _)) = self.swaps.loading.take_if(is_due) else { return false };
        context.effects.push(Effect::Changed);
        self.swaps.result = self.try_swap(context, rules, SwapMode::MoveAtOnce, None);
        true
    }

    /// None means that the swap waits, for clients or for the match's history.
    fn try_swap(
        &mut self,
        context: &mut Context,
        rules: Arc<dyn Rules>,
        mode: SwapMode,
        history: Option<&MatchHistory>,
    ) -> Option<SwapResult> {
        if self.metadata.days.as_ref().is_some_and(|days| rules.manifest().days_option.as_ref() != Some(&days.option)) {
            return Some(SwapResult::Stayed("that version would not play the match over days".into()));
        }
        let state = match history {
            Some(history) => {
                let now = self.time(context.now);
                self.engine.state_for(&rules, now, || history.log.clone(), &|hash| history.module(hash))
            }
            None => match self.engine.snapshot_for(&rules) {
                Err(_) if self.engine.progress.earlier_hash.is_some() => {
                    self.swaps.needs_history = Some(Rollback::Offered(rules, mode));
                    return None;
                }
                state => state.map_err(|fault| cannot_take_over(&fault)),
            },
        };
        match (state, mode) {
            (Err(reason), _) => Some(SwapResult::Stayed(reason)),
            (Ok(_), SwapMode::DryRun) => Some(SwapResult::Moved),
            (Ok(_), SwapMode::Move) => {
                self.swaps.loading = Some((rules, context.now + limits::LOADING_MILLIS));
                context.effects.push(Effect::Changed);
                None
            }
            (Ok(snapshot), _) => {
                let swapped = Transition::Swapped { hash: rules.hash(), snapshot: Bytes(snapshot) };
                // A seat that only this version awaits has its days from now, and not from the last event.
                let is_timed = self.is_correspondence() && history.is_none();
                let now = if is_timed { self.time(context.now) } else { self.engine.progress.now };
                if let Err(fault) = self.commit(context, now, swapped, Some(rules)) {
                    return Some(SwapResult::Stayed(cannot_take_over(&fault)));
                }
                context.effects.push(Effect::Swapped);
                Some(SwapResult::Moved)
            }
        }
    }

    /// Has the version before the last swap try an event that the present one failed on, or else voids the match.
    pub(super) fn fall_back(&mut self, context: &mut Context, now: MatchTime, event: Event, fault: Fault) {
        if self.engine.progress.earlier_hash.is_some() && self.swaps.needs_history.is_none() {
            self.swaps.needs_history = Some(Rollback::Failed(FailedEvent { now, event, fault }));
        } else {
            self.void(context, fault.for_players(""));
        }
    }

    pub(crate) fn history_request(&self) -> Option<HistoryRequest> {
        let has_failed = matches!(self.swaps.needs_history.as_ref()?, Rollback::Failed(_));
        let fallback = self.engine.progress.earlier_hash.filter(|_| has_failed);
        Some(HistoryRequest { first_index: self.metadata.first_index, fallback })
    }

    /// Returns the event to [retry](Self::retry) once the viewers know of the swap.
    pub(crate) fn roll_back(&mut self, context: &mut Context, history: &MatchHistory) -> Option<FailedEvent> {
        match self.swaps.needs_history.take()? {
            Rollback::Offered(rules, mode) => self.swaps.result = self.try_swap(context, rules, mode, Some(history)),
            Rollback::Failed(failed) => {
                let earlier = history.fallback.clone();
                let result = earlier.and_then(|it| self.try_swap(context, it, SwapMode::MoveAtOnce, Some(history)));
                if result == Some(SwapResult::Moved) {
                    return Some(failed);
                }
                self.void(context, failed.fault.for_players(""));
            }
        }
        None
    }

    pub(crate) fn retry(&mut self, context: &mut Context, FailedEvent { now, event, fault }: FailedEvent) {
        if let Event::Left(_) = event {
            context.effects.push(Effect::Changed);
        }
        if let Err(again) = self.commit(context, now, Transition::Event(event), None) {
            self.report(context, &again, None);
            self.void(context, fault.for_players(""));
        }
    }
}

/// Whether a seated client has yet to load this module.
fn is_loading(context: &Context, roster: &Roster, hash: ModuleHash) -> bool {
    roster.people().any(|member| context.viewers.lacks(member.occupant.who, hash))
}
