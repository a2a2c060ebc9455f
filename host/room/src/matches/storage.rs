//! From a match to its snapshot, and back by way of the log's tail.

use std::sync::Arc;

use parlor_engine::{Bytes, Driver, Engine, Modules, Transition};
use parlor_model::{Event, Fault, FaultKind, ModuleHash, Rules, RunMode, Seat};

use super::Match;
use crate::context::Context;
use crate::log::{Entry, MatchSnapshot, Start, Unreadable};

/// The room stays in the store as it was.
#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("the room's module {0} cannot be loaded: {1}")]
    Module(ModuleHash, String),
    /// It is worth trying again.
    #[error("{}", FaultKind::Shortage)]
    Shortage,
}

pub(crate) fn load_module(modules: Modules, hash: ModuleHash) -> Result<Arc<dyn Rules>, RestoreError> {
    modules(hash).map_err(|cause| RestoreError::Module(hash, cause))
}

impl Match {
    pub(crate) fn is_costly_to_rebuild(&self) -> bool {
        self.is_running() && self.engine.referee.is_costly_to_rebuild()
    }

    /// None if that has failed and voided the match, which would else cost more to recover with every event.
    pub(crate) fn snapshot(&mut self, context: &mut Context) -> Option<MatchSnapshot> {
        let referee = self.engine.referee.snapshot();
        if let Err(fault) = &referee {
            self.report(context, fault, None);
            if self.is_running() {
                self.void(context, fault.for_players(" while the match was saved"));
                return None;
            }
        }
        Some(MatchSnapshot {
            metadata: self.metadata.clone(),
            progress: self.engine.progress.clone(),
            // Without the referee's state a finished match still has its outcome to show.
            referee: Bytes(referee.unwrap_or_default()),
            log_bytes: self.log_bytes,
            chat_bytes: self.chat_bytes,
        })
    }

    pub(crate) fn from_snapshot(snapshot: MatchSnapshot, modules: Modules) -> Result<Self, RestoreError> {
        let MatchSnapshot { metadata, progress, referee, log_bytes, chat_bytes } = snapshot;
        let driver = Driver::dormant(load_module(modules, progress.hash)?, referee.0);
        let engine = Engine::resume(driver, progress, metadata.rewind);
        Ok(Self { chat_bytes, ..Self::new(metadata, engine, log_bytes) })
    }

    pub(crate) fn from_start(start: Start, size: u64, modules: Modules) -> Result<Self, RestoreError> {
        let engine = Engine::start(load_module(modules, start.hash)?, &start.setup, RunMode::Rerun);
        let (engine, _) = engine.map_err(|fault| match fault.kind {
            FaultKind::Shortage => RestoreError::Shortage,
            _ => RestoreError::Module(start.hash, fault.to_string()),
        })?;
        Ok(Self::new(start.metadata, engine, size))
    }

    /// Applies a stored entry of this match. `broken` is the fault that keeps the match from being run any further.
    pub(crate) fn reapply(
        &mut self,
        entry: Entry,
        index: u64,
        size: u64,
        modules: Modules,
        broken: &mut Option<Fault>,
    ) -> Result<(), RestoreError> {
        match entry {
            Entry::Seated(occupant) => self.add_occupant(occupant),
            Entry::Spectator(player) => _ = self.metadata.spectators.insert(player),
            Entry::Clock(clock) => {
                self.take_clock(clock);
                self.log_bytes += size;
            }
            Entry::Transition(now, transition) if broken.is_none() => {
                let next = match transition {
                    Transition::Swapped { hash, .. } => Some(load_module(modules, hash)?),
                    _ => None,
                };
                *broken = self.apply(now, &transition, index, next).err();
                self.engine.output.clear();
                self.log_bytes += size;
            }
            _ => {}
        }
        Ok(())
    }

    /// It follows the last stored entry.
    pub(crate) fn wake_up(&mut self, context: &mut Context, broken: Option<Fault>) {
        let revived = self.is_running().then(|| self.engine.referee.revive());
        self.engine.output.clear();
        self.engine.referee.go_live();
        if let Some(fault) = broken.or(revived.and_then(Result::err)) {
            self.report(context, &fault, None);
            self.void(context, fault.for_players(" while the match was recovered"));
        } else if let Some(seat) = self.unannounced_seat() {
            self.run_own_event(context, Event::Joined(seat));
        }
    }

    /// A late joiner whom the referee has not heard of, since the host crashed while that event was waiting.
    fn unannounced_seat(&self) -> Option<Seat> {
        Seat::all(self.metadata.occupants.len()).nth(self.engine.progress.seats.len())
    }
}
