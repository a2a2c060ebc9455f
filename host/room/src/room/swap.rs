//! Moving a running match to another version of its game.

use std::sync::Arc;

use parlor_engine::{Bytes, History, Turn, cannot_take_over};
use parlor_model::{HostTime, Rules, limits};
use parlor_protocol::HostMessage;

use super::{Flow, Room};
use crate::log::MatchLog;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwapMode {
    Move,
    /// Moves at once, without waiting for clients to load, since the present version is failing.
    Flee,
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

pub(super) struct PendingSwap {
    pub(super) rules: Arc<dyn Rules>,
    pub(super) deadline: HostTime,
}

impl Room {
    /// Tells the room of a game's new active version. The result comes from [`Room::take_swap_result`], now or later.
    pub fn offer(&mut self, now: HostTime, rules: Arc<dyn Rules>, mode: SwapMode) {
        self.advance_to(now);
        let concerns_us = rules.manifest().id == self.settings.game;
        if concerns_us && mode != SwapMode::DryRun {
            if self.running_mut().and_then(|running| running.pending_swap.take()).is_some() {
                self.note_change();
            }
            if rules.hash() != self.settings.hash {
                self.adopt(rules.clone(), self.settings.carried_to(&*rules));
            }
        }
        let differs = self.running().is_some_and(|running| running.engine.progress.hash != rules.hash());
        self.swap_result = match mode {
            _ if !concerns_us || !differs => Some(SwapResult::NoMatch),
            SwapMode::NewMatchesOnly => Some(SwapResult::Stayed("only new matches were to use it".into())),
            SwapMode::DryRun => Some(self.state_for(&rules).map_or_else(SwapResult::Stayed, |_| SwapResult::Moved)),
            SwapMode::Move if self.someone_seated_lacks(rules.hash()) => self.await_loading(rules),
            SwapMode::Move | SwapMode::Flee => Some(self.swap(&rules)),
        };
    }

    pub fn take_swap_result(&mut self) -> Option<SwapResult> {
        self.swap_result.take()
    }

    fn await_loading(&mut self, rules: Arc<dyn Rules>) -> Option<SwapResult> {
        if let Err(reason) = self.state_for(&rules) {
            return Some(SwapResult::Stayed(reason));
        }
        self.running_mut()?.pending_swap = Some(PendingSwap { rules, deadline: self.now + limits::LOADING_MILLIS });
        self.note_change();
        None
    }

    pub(super) fn swap_when_loaded(&mut self) -> bool {
        let Some(pending) = self.running().and_then(|running| running.pending_swap.as_ref()) else { return false };
        if self.now < pending.deadline && self.someone_seated_lacks(pending.rules.hash()) {
            return false;
        }
        let pending = self.running_mut().and_then(|running| running.pending_swap.take());
        self.note_change();
        self.swap_result = pending.map(|pending| self.swap(&pending.rules));
        true
    }

    /// Returns whether the match is now on the version that it had before its last swap.
    pub(super) fn swap_back(&mut self) -> bool {
        let earlier = self.running().and_then(|running| running.engine.progress.earlier_hash);
        let rules = earlier.and_then(|hash| self.environment.fallback(hash));
        rules.is_some_and(|rules| self.swap(&rules) == SwapResult::Moved)
    }

    fn swap(&mut self, rules: &Arc<dyn Rules>) -> SwapResult {
        let Some(now) = self.running().map(|running| running.engine.progress.now) else { return SwapResult::NoMatch };
        let hash = rules.hash();
        let swapped = self.state_for(rules).and_then(|snapshot| {
            self.take_turn(now, Turn::Swapped { hash, snapshot: Bytes(snapshot) })
                .map_err(|fault| cannot_take_over(&fault))
        });
        if let Err(reason) = swapped {
            return SwapResult::Stayed(reason);
        }
        self.note_change();
        self.announce();
        self.send_where(|_| true, || HostMessage::ModuleChanged { hash });
        for index in 0..self.viewers.len() {
            if self.viewers[index].flow != Flow::Held {
                self.reset(index);
            }
        }
        SwapResult::Moved
    }

    /// A snapshot of the running match that this version restores.
    fn state_for(&mut self, rules: &Arc<dyn Rules>) -> Result<Vec<u8>, String> {
        let running = self.current.as_mut().filter(|current| current.engine.is_running()).ok_or("the match is over")?;
        let first_index = running.facts.first_index;
        let history = || -> Result<History, String> {
            let mut entries = self.environment.committed_log(first_index)?;
            let skipped = first_index.saturating_sub(self.journal.end() - self.journal.entries.len() as u64);
            entries.extend_from_slice(&self.journal.entries[skipped as usize..]);
            let log = MatchLog::read(&entries).map_err(|error| error.to_string())?;
            Ok(History { first_hash: log.start.hash, turns: log.turns })
        };
        let now = running.time(self.now);
        running.engine.state_for(rules, now, history, &|hash| self.environment.module(hash))
    }
}
