//! From a room to the store and back.

use parlor_engine::Modules;
use parlor_model::storage::{RoomSummary, StoredRoom};
use parlor_model::{Fault, HostTime, RoomCode};

use super::Room;
use crate::context::Context;
use crate::environment::{Environment, Output};
use crate::log::{self, Entry, RoomSnapshot, Unreadable};
use crate::log_writer::LogWriter;
use crate::matches::{Match, RestoreError, load_module};

/// Whether a stored room's snapshot and log can be read. It runs no module.
pub fn check_stored(stored: &StoredRoom) -> Result<(), Unreadable> {
    log::decode::<RoomSnapshot>(&stored.snapshot.state)?;
    stored.tail.iter().try_for_each(|bytes| Entry::decode(bytes).map(drop))
}

impl Room {
    /// Hands over what the room has logged and said since the last call.
    pub fn flush(&mut self) -> Output {
        let is_costly = self.current.as_ref().is_some_and(Match::is_costly_to_rebuild);
        if !self.closed && (is_costly || self.needs_snapshot || self.context.log.wants_snapshot(self.code)) {
            self.snapshot();
        }
        if self.is_out_of_memory() {
            return Output::default();
        }
        self.announce();
        self.store_seats();
        if self.summary_is_stale && !self.context.log.is_empty() {
            self.store_summary(Some(RoomSummary::AWAKE));
        }
        self.take_output()
    }

    /// The room's last output. It is to be restored at `wake_at` of the summary, or when someone comes.
    pub fn hibernate(&mut self) -> Output {
        self.snapshot();
        if self.is_out_of_memory() {
            self.abandon();
            return Output::default();
        }
        self.announce_at = None;
        self.store_seats();
        self.store_summary(self.next_due());
        self.context.viewers.dismiss_where(|_| true);
        self.take_output()
    }

    /// Gives up a room whose output could not be committed.
    pub fn abandon(&self) {
        self.context.viewers.abandon();
    }

    fn take_output(&mut self) -> Output {
        Output { append: self.context.log.take(self.code), deliveries: self.context.viewers.take_outbox() }
    }

    /// Logs what is no part of the play, and returns whether the running match had space for it.
    pub(super) fn log_beside_match(&mut self, entry: &Entry) -> bool {
        let has_space = self.running().is_none_or(Match::has_space_for_chat);
        if has_space {
            let size = self.context.log.push(entry);
            self.count_beside_match(size);
        }
        has_space
    }

    fn count_beside_match(&mut self, size: u64) {
        if let Some(running) = self.current.as_mut().filter(|current| current.is_running()) {
            running.count_chat(size);
        }
    }

    fn store_summary(&mut self, wake_at: Option<HostTime>) {
        let summary = Some(RoomSummary { listing: self.description().listing(), wake_at });
        if summary != self.stored_summary {
            self.context.log.changes.summary.clone_from(&summary);
            self.stored_summary = summary;
        }
        self.summary_is_stale = false;
    }

    pub(super) fn snapshot(&mut self) {
        let current = match self.with_match(|current, context, _| current.snapshot(context)) {
            // The match is void, and its end has taken a snapshot.
            Some(None) => return,
            current => current.flatten(),
        };
        let state = RoomSnapshot {
            settings: self.settings.clone(),
            roster: self.roster.clone(),
            chat: self.chat.clone(),
            current,
        };
        let needed_from = self.running().map(|running| running.metadata().first_index);
        self.context.log.snapshot(&state, needed_from);
        self.needs_snapshot = false;
    }

    /// Rebuilds a room from its snapshot and the log's tail, on the modules that those name. Everyone in it starts out
    /// as away.
    pub fn restore(
        code: RoomCode,
        stored: &StoredRoom,
        modules: Modules,
        environment: Box<dyn Environment>,
        now: HostTime,
    ) -> Result<Self, RestoreError> {
        let RoomSnapshot { settings, roster, chat, current } = log::decode(&stored.snapshot.state)?;
        let rules = load_module(modules, settings.hash)?;
        let current = current.map(|snapshot| Match::from_snapshot(snapshot, modules)).transpose()?;
        let log = LogWriter::new(stored.lease, stored.snapshot.index, &stored.tail);
        let context = Context::new(environment, log, now, stored.clock_offset);
        let mut room = Self { roster, chat, current, ..Self::new(code, rules, settings, context) };
        let mut broken = None;
        for (index, bytes) in (stored.snapshot.index..).zip(&stored.tail) {
            room.reapply(Entry::decode(bytes)?, index, log::weight(bytes), modules, &mut broken)?;
        }
        room.rules = load_module(modules, room.settings.hash)?;
        room.stored_listed = room.listed();
        room.wake_up(broken);
        if room.is_out_of_memory() {
            room.abandon();
            return Err(RestoreError::Shortage);
        }
        Ok(room)
    }

    /// `broken` is the fault that keeps the current match from being run again.
    fn reapply(
        &mut self,
        entry: Entry,
        index: u64,
        size: u64,
        modules: Modules,
        broken: &mut Option<Fault>,
    ) -> Result<(), RestoreError> {
        if matches!(entry, Entry::Roster(_) | Entry::Chat(_)) {
            self.count_beside_match(size);
        }
        match (entry, &mut self.current) {
            (Entry::Settings(settings), _) => self.take_settings(settings),
            (Entry::Roster(roster), _) => self.roster = roster,
            (Entry::Chat(entry), _) => self.keep_line(entry),
            (Entry::Started(start), _) => self.current = Some(Match::from_start(*start, size, modules)?),
            (entry, Some(current)) => current.reapply(entry, index, size, modules, broken)?,
            (_, None) => {}
        }
        Ok(())
    }

    fn wake_up(&mut self, broken: Option<Fault>) {
        self.with_match(|current, context, _| current.wake_up(context, broken));
        let here = self.roster.people().filter(|member| member.away_since.is_none());
        let here: Vec<_> = here.map(|member| member.occupant.who).collect();
        if !here.is_empty() {
            let now = self.context.now;
            for who in here {
                self.roster.member_mut(who).into_iter().for_each(|member| member.away_since = Some(now));
                self.note_absence(who);
            }
            self.change_roster(|roster| roster.starting_since = roster.starting_since.map(|_| now));
        }
        self.with_running(|running, context, roster| {
            let were_here = running.awaits_a_player(context, roster);
            running.wait_for_players(context, were_here);
        });
        self.bring_bots_in();
    }
}
