//! What a host remembers of its own rooms, and the commit that keeps the database in step with it.

use std::ops::Range;
use std::thread::sleep;
use std::time::{Duration, Instant};

use parlor_model::{HostTime, RoomCode};

use super::journal::{Journal, Tail};
use super::leases::Leases;
use super::rooms::{self, RoomRow};
use super::{Access, Database, Failure, Result, Sql};
use crate::{Append, Fenced, HostId, Lease};

/// A commit waits this long for a database that has gone. Meanwhile its rooms stay as they are, paused.
const RETRY_FOR: Duration = Duration::from_secs(300);
const RETRY_GAP: Duration = Duration::from_millis(200);

type Results = Vec<Result<(), Fenced>>;

#[derive(Default)]
pub(super) struct OwnRooms {
    /// None until it is needed, and after a failure.
    journal: Option<Journal>,
    leases: Leases,
}

impl OwnRooms {
    pub(super) fn commit(&mut self, database: &impl Database, clock: HostTime, appends: &[Append]) -> Result<Results> {
        let started = Instant::now();
        let mut doubtful = None;
        let committed = loop {
            match self.try_commit(database, clock, appends, &mut doubtful) {
                Err(Failure::Unreachable(_)) if started.elapsed() < RETRY_FOR => sleep(RETRY_GAP),
                committed => break committed,
            }
        };
        if committed.is_err() {
            // These rooms have run ahead of the disk, and must claim again.
            appends.iter().for_each(|append| self.leases.revoke(append.room));
        }
        self.leases.settle();
        committed
    }

    /// `doubtful` is an earlier try that got as far as its end: where the journal would then stand, and its results.
    /// If that is still on its way, the two want the same place in the journal, and only one is kept.
    fn try_commit(
        &mut self,
        database: &impl Database,
        clock: HostTime,
        appends: &[Append],
        doubtful: &mut Option<(u64, Results)>,
    ) -> Result<Results> {
        let host = database.host();
        let journal = self.journal.take();
        let (journal, results) = database.transact(Access::Commit, |sql| {
            let mut journal = journal.map_or_else(|| Journal::load(sql, host), Ok)?;
            if let Some((_, results)) = doubtful.as_ref().filter(|(position, _)| *position == journal.position()) {
                // It may have ended while the journal was being read.
                return Ok((None, results.clone()));
            }
            self.leases.undo();
            sql.lock_players(&[], appends)?;
            let mut results = Vec::with_capacity(appends.len());
            let mut fenced = Vec::new();
            for append in appends {
                let author = (append.room, append.lease);
                let is_kept = !fenced.contains(&author) && apply(sql, host, &mut journal, &mut self.leases, append)?;
                fenced.extend((!is_kept).then_some(author));
                results.push(is_kept.then_some(()).ok_or(Fenced));
            }
            journal.write_row(sql, clock)?;
            *doubtful = Some((journal.position(), results.clone()));
            Ok((Some(journal), results))
        })?;
        self.journal = journal;
        Ok(results)
    }

    /// Returns the room with a new lease, and the entries that follow its snapshot.
    pub(super) fn claim(&mut self, database: &impl Database, code: RoomCode) -> Result<Option<(Lease, RoomRow, Tail)>> {
        let found = self.open(database, code, |room| room.snapshot.index)?;
        Ok(found.map(|(room, tail)| (self.leases.renew(code, room.id), room, tail)))
    }

    pub(super) fn tail(&mut self, database: &impl Database, code: RoomCode, from: u64) -> Result<Tail> {
        let found = self.open(database, code, |_| from)?;
        found.map(|(_, tail)| tail).ok_or_else(|| Failure::Other(format!("room {code} is closed")))
    }

    pub(super) fn expire_journal(&mut self, database: &impl Database, before: u64) -> Result<Range<u64>> {
        database.transact(Access::Claim, |sql| Ok(self.journal(sql, database.host())?.expire(before)))
    }

    fn journal(&mut self, sql: &dyn Sql, host: HostId) -> Result<&mut Journal> {
        let journal = self.journal.take().map_or_else(|| Journal::load(sql, host), Ok)?;
        Ok(self.journal.insert(journal))
    }

    fn open(
        &mut self,
        database: &impl Database,
        code: RoomCode,
        from: impl FnOnce(&RoomRow) -> u64,
    ) -> Result<Option<(RoomRow, Tail)>> {
        database.transact(Access::Claim, |sql| {
            let journal = self.journal(sql, database.host())?;
            let Some(room) = rooms::find(sql, database.host(), code)? else { return Ok(None) };
            journal.meet(room.id, room.folded);
            let tail = journal.tail(sql, room.id, from(&room))?;
            Ok(Some((room, tail)))
        })
    }
}

/// Returns whether the append is kept.
fn apply(sql: &dyn Sql, host: HostId, journal: &mut Journal, leases: &mut Leases, append: &Append) -> Result<bool> {
    if append.overreaches() {
        return Ok(false);
    }
    if append.founds() {
        let Some(room) = rooms::insert(sql, host, append.room)? else { return Ok(false) };
        journal.meet(room, 0);
        leases.found(append.room, room);
    }
    let room = match leases.check(append.room, append.lease) {
        Some(room) if journal.length(sql, room)? == append.index => room,
        _ => return Ok(false),
    };
    if rooms::need_fold(&append.changes) {
        journal.fold(sql, room, &append.entries)?;
    } else {
        journal.append(sql, room, &append.entries)?;
    }
    rooms::change(sql, room, &append.changes)?;
    if append.changes.close {
        journal.forget(room);
        leases.revoke(append.room);
    }
    Ok(true)
}
