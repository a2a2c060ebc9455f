//! From a room to the store and back.

use std::mem;
use std::sync::Arc;

use parlor_engine::{Bytes, Driver, Engine, Turn};
use parlor_model::{Fault, FaultKind, HostTime, ModuleHash, RoomCode, Rules, RunMode};
use parlor_store::{RoomSummary, StoredRoom};

use super::{Match, Room};
use crate::journal::Journal;
use crate::log::{self, Entry, Image, MatchImage};
use crate::{Environment, Outgoing, Output, Unreadable};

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

/// Whether a stored room's snapshot and log can be read. It runs no module.
pub fn check_stored(stored: &StoredRoom) -> Result<(), Unreadable> {
    log::decode::<Image>(&stored.snapshot.state)?;
    stored.tail.iter().try_for_each(|bytes| Entry::decode(bytes).map(drop))
}

impl Room {
    /// Hands over what the room has logged and said since the last call.
    pub fn flush(&mut self) -> Output {
        let is_costly = self.running().is_some_and(|running| running.engine.referee.is_costly_to_rebuild());
        if !self.closed && (is_costly || self.needs_snapshot || self.journal.wants_snapshot(self.code)) {
            self.snapshot();
        }
        if self.is_stranded {
            return Output::default();
        }
        self.announce();
        if self.summary_is_stale && !self.journal.is_empty() {
            self.store_summary(Some(RoomSummary::AWAKE));
        }
        Output { append: self.journal.take(self.code), deliveries: mem::take(&mut self.outbox) }
    }

    /// The room's last output. It is to be restored at `wake_at` of the summary, or when someone comes.
    pub fn hibernate(&mut self) -> Output {
        self.snapshot();
        if self.is_stranded {
            self.abandon();
            return Output::default();
        }
        self.announce_at = None;
        self.store_summary(self.next_due());
        self.outbox.extend(self.viewers.drain(..).map(|viewer| (viewer.link, Outgoing::Dismissed)));
        Output { append: self.journal.take(self.code), deliveries: mem::take(&mut self.outbox) }
    }

    /// Gives up a room whose output could not be committed.
    pub fn abandon(&self) {
        let links = self.viewers.iter().map(|viewer| &viewer.link).chain(self.outbox.iter().map(|(link, _)| link));
        links.for_each(|link| link.deliver(Outgoing::Lost));
    }

    fn store_summary(&mut self, wake_at: Option<HostTime>) {
        let summary = Some(RoomSummary { listing: self.listing(), wake_at });
        if summary != self.stored_summary {
            self.journal.changes.summary.clone_from(&summary);
            self.stored_summary = summary;
        }
        self.summary_is_stale = false;
    }

    pub(super) fn snapshot(&mut self) {
        let referee = self.current.as_mut().map(|current| current.engine.referee.snapshot());
        if let Some(Err(fault)) = &referee {
            self.report(fault, None);
            if self.running().is_some() {
                // A match that cannot be saved would cost more to recover with every event.
                return self.void(fault.for_players(" while the match was saved"));
            }
        }
        // Without its snapshot a finished match still has its outcome to show.
        let referee = Bytes(referee.and_then(Result::ok).unwrap_or_default());
        let current = self.current.as_ref().map(|Match { facts, engine, log_bytes, aside_bytes, .. }| MatchImage {
            facts: facts.clone(),
            progress: engine.progress.clone(),
            referee,
            log_bytes: *log_bytes,
            aside_bytes: *aside_bytes,
        });
        let image =
            Image { settings: self.settings.clone(), roster: self.roster.clone(), chat: self.chat.clone(), current };
        let needed_from = self.running().map(|running| running.facts.first_index);
        self.journal.snapshot(&image, needed_from);
        self.needs_snapshot = false;
    }

    /// Rebuilds a room from its snapshot and the log's tail. Everyone in it starts out as away.
    pub fn restore(
        code: RoomCode,
        stored: &StoredRoom,
        environment: Box<dyn Environment>,
        now: HostTime,
    ) -> Result<Self, RestoreError> {
        let Image { settings, roster, chat, current } = log::decode(&stored.snapshot.state)?;
        let rules = module(&*environment, settings.hash)?;
        let journal = Journal::new(stored.lease, stored.snapshot.index, &stored.tail);
        let (clock_offset, now) = (stored.clock_offset, now.shifted(stored.clock_offset));
        let mut room =
            Self { clock_offset, roster, chat, ..Self::new(code, rules, settings, environment, journal, now) };
        if let Some(MatchImage { facts, progress, referee, log_bytes, aside_bytes }) = current {
            let driver = Driver::dormant(module(&*room.environment, progress.hash)?, referee.0);
            let engine = Engine::resume(driver, progress, facts.rewind);
            room.current = Some(Match { aside_bytes, ..Match::new(facts, engine, log_bytes) });
        }
        let mut broken = None;
        for bytes in &stored.tail {
            room.reapply(Entry::decode(bytes)?, log::weight(bytes), &mut broken)?;
        }
        room.rules = module(&*room.environment, room.settings.hash)?;
        room.wake_up(broken);
        if room.is_stranded {
            room.abandon();
            return Err(RestoreError::Shortage);
        }
        Ok(room)
    }

    /// `broken` is the fault that keeps the current match from being run again.
    fn reapply(&mut self, entry: Entry, size: u64, broken: &mut Option<Fault>) -> Result<(), RestoreError> {
        if matches!(entry, Entry::Roster(_) | Entry::Chat(_)) {
            self.count_aside(size);
        }
        match (entry, &mut self.current) {
            (Entry::Settings(settings), _) => self.take_settings(settings),
            (Entry::Roster(roster), _) => self.roster = roster,
            (Entry::Chat(said), _) => self.remember(said),
            (Entry::Started(start), _) => {
                let engine = Engine::start(module(&*self.environment, start.hash)?, &start.setup, RunMode::Rerun);
                let (engine, _) = engine.map_err(|fault| match fault.kind {
                    FaultKind::Shortage => RestoreError::Shortage,
                    _ => RestoreError::Module(start.hash, fault.to_string()),
                })?;
                self.current = Some(Match::new(start.facts, engine, size));
            }
            (Entry::Seated(occupant), Some(current)) => current.add_occupant(occupant),
            (Entry::Spectator(player), Some(current)) => _ = current.facts.spectators.insert(player),
            (Entry::Clock(clock), Some(current)) => current.facts.clock = clock,
            (Entry::Turn(now, turn), Some(current)) if broken.is_none() => {
                let next =
                    if let Turn::Swapped { hash, .. } = turn { Some(module(&*self.environment, hash)?) } else { None };
                let missing = || Fault::new(FaultKind::Invalid, "no module was loaded");
                *broken = current.engine.apply(now, &turn, |_| next.ok_or_else(missing)).err();
                current.engine.output.clear();
                current.log_bytes += size;
            }
            (Entry::Seated(_) | Entry::Spectator(_) | Entry::Clock(_) | Entry::Turn(..), _) => {}
        }
        Ok(())
    }

    fn wake_up(&mut self, broken: Option<Fault>) {
        let revived = self.running_mut().map(|running| running.engine.referee.revive());
        if let Some(current) = &mut self.current {
            current.engine.output.clear();
            current.engine.referee.go_live();
        }
        if let Some(fault) = broken.or(revived.and_then(Result::err)) {
            self.report(&fault, None);
            self.void(fault.for_players(" while the match was recovered"));
        }
        if self.roster.people().any(|member| member.away_since.is_none()) {
            let now = self.now;
            self.change_roster(|roster| {
                let people = roster.members.iter_mut().filter(|member| !member.occupant.who.is_bot());
                people.for_each(|member| _ = member.away_since.get_or_insert(now));
                roster.starting_since = roster.starting_since.map(|_| now);
            });
        }
        self.pause_for_recovery();
        self.bring_bots_in();
    }
}

fn module(environment: &dyn Environment, hash: ModuleHash) -> Result<Arc<dyn Rules>, RestoreError> {
    environment.module(hash).map_err(|cause| RestoreError::Module(hash, cause))
}
