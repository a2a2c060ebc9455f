//! The one connection that writes.

use std::collections::HashSet;
use std::path::Path;

use parlor_model::{HostTime, RoomCode};
use rusqlite::{Connection, TransactionBehavior};

use super::failure::{Failure, Result};
use super::journal::{Journal, Tail};
use super::leases::Leases;
use super::{rooms, schema};
use crate::{Append, Fenced, StoredRoom};

/// The commit that brings the WAL to this size copies it to the database, while all rooms wait. So it is small.
const CHECKPOINT_PAGES: u32 = 256;
/// The WAL then starts over, unless a reader holds it. One that has grown past this is then cut back to it.
pub(super) const WAL_BYTES: u32 = 8 << 20;

const CACHED_STATEMENTS: usize = 64;

pub(super) struct Writer {
    database: Connection,
    /// None after a failed commit, until it can be read again.
    journal: Option<Journal>,
    leases: Leases,
    durability: Option<Durability>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Durability {
    Synced,
    /// On disk with the next synced transaction.
    Deferred,
}

impl Writer {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let mut database = Connection::open(path)?;
        database.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        database.set_transaction_behavior(TransactionBehavior::Immediate);
        // On macOS a plain sync stops at the drive's cache.
        database.pragma_update(None, "fullfsync", true)?;
        database.pragma_update(None, "foreign_keys", true)?;
        database.pragma_update(None, "wal_autocheckpoint", CHECKPOINT_PAGES)?;
        database.pragma_update(None, "journal_size_limit", WAL_BYTES)?;
        let mode: String = database.pragma_update_and_check(None, "journal_mode", "WAL", |row| row.get(0))?;
        if mode != "wal" {
            return Err(Failure::Other("its file system cannot hold a write-ahead log; use a local disk".into()));
        }
        let mut writer = Self { database, journal: None, leases: Leases::default(), durability: None };
        writer.prepare(Durability::Synced)?;
        schema::migrate(&mut writer.database)?;
        writer.journal = Some(Journal::load(&writer.database)?);
        // A killed host may have written a commit and not synced it. It must be on disk before anyone is shown it.
        writer.checkpoint()?;
        Ok(writer)
    }

    /// Syncs the WAL, and copies as much of it to the database as readers allow.
    pub(super) fn checkpoint(&self) -> Result<()> {
        Ok(self.database.pragma_update(None, "wal_checkpoint", "PASSIVE")?)
    }

    fn prepare(&mut self, durability: Durability) -> Result<()> {
        // A failing disk can fail a rollback too.
        if !self.database.is_autocommit() {
            self.database.execute_batch("ROLLBACK")?;
        }
        if self.durability.take() != Some(durability) {
            let level = if durability == Durability::Synced { "FULL" } else { "NORMAL" };
            self.database.pragma_update(None, "synchronous", level)?;
        }
        self.durability = Some(durability);
        Ok(())
    }

    pub(super) fn transact<T>(
        &mut self,
        durability: Durability,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        self.prepare(durability)?;
        let transaction = self.database.transaction()?;
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    pub(super) fn commit(&mut self, clock: HostTime, appends: &[Append]) -> Result<Vec<Result<(), Fenced>>> {
        let committed = self.try_commit(clock, appends);
        if committed.is_err() {
            // These rooms have run ahead of the disk, and must claim again.
            appends.iter().for_each(|append| self.leases.revoke(append.room));
        }
        committed
    }

    fn try_commit(&mut self, clock: HostTime, appends: &[Append]) -> Result<Vec<Result<(), Fenced>>> {
        let mut journal = self.take_journal()?;
        let transaction = self.database.transaction()?;
        let mut results = Vec::with_capacity(appends.len());
        let mut fenced = HashSet::new();
        for append in appends {
            let author = (append.room, append.lease.0);
            let result = if fenced.contains(&author) {
                Err(Fenced)
            } else {
                apply(&transaction, &mut journal, &mut self.leases, append)?
            };
            if result.is_err() {
                fenced.insert(author);
            }
            results.push(result);
        }
        journal.write_row(&transaction, clock)?;
        transaction.commit()?;
        self.journal = Some(journal);
        Ok(results)
    }

    pub(super) fn claim(&mut self, code: RoomCode) -> Result<Option<StoredRoom>> {
        let journal = self.take_journal()?;
        let journal = self.journal.insert(journal);
        let Some(room) = rooms::find(&self.database, code)? else { return Ok(None) };
        let snapshot = rooms::snapshot(&self.database, room)?;
        let tail = journal.tail(&self.database, room, snapshot.index)?.read(&self.database)?;
        Ok(Some(StoredRoom { lease: self.leases.renew(code, room), snapshot, tail }))
    }

    pub(super) fn tail(&mut self, code: RoomCode, from: u64) -> Result<Tail> {
        let journal = self.take_journal()?;
        let journal = self.journal.insert(journal);
        let room =
            rooms::find(&self.database, code)?.ok_or_else(|| Failure::Other(format!("room {code} is closed")))?;
        journal.tail(&self.database, room, from)
    }

    /// The caller puts it back only while it agrees with the database.
    fn take_journal(&mut self) -> Result<Journal> {
        self.prepare(Durability::Synced)?;
        self.journal.take().map_or_else(|| Journal::load(&self.database), Ok)
    }
}

fn apply(
    database: &Connection,
    journal: &mut Journal,
    leases: &mut Leases,
    append: &Append,
) -> Result<Result<(), Fenced>> {
    if append.overreaches() {
        return Ok(Err(Fenced));
    }
    if append.founds() {
        if rooms::find(database, append.room)?.is_some() {
            return Ok(Err(Fenced));
        }
        leases.found(append.room, rooms::insert(database, append.room)?);
    }
    let room = match leases.check(append.room, append.lease) {
        Some(room) if journal.length(database, room)? == append.index => room,
        _ => return Ok(Err(Fenced)),
    };
    if rooms::need_fold(&append.changes) {
        journal.fold(database, room, &append.entries)?;
    } else {
        journal.append(database, room, &append.entries)?;
    }
    rooms::change(database, room, &append.changes)?;
    if append.changes.close {
        journal.forget(room);
        leases.revoke(append.room);
    }
    Ok(Ok(()))
}
