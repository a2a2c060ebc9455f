//! The one connection that writes.

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

use super::schema;
use crate::sql::{Failure, Result, Sql};

/// The commit that brings the WAL to this size copies it to the database, while all rooms wait. So it is small.
const CHECKPOINT_PAGES: u32 = 256;
/// The WAL then starts over, unless a reader holds it. One that has grown past this is then cut back to it.
pub(super) const WAL_BYTES: u32 = 8 << 20;

const CACHED_STATEMENTS: usize = 64;

pub(super) struct Writer {
    database: Connection,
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
        let mut writer = Self { database, durability: None };
        writer.prepare(Durability::Synced)?;
        schema::upgrade(&mut writer.database, path)?;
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
        work: impl FnOnce(&dyn Sql) -> Result<T>,
    ) -> Result<T> {
        self.prepare(durability)?;
        let transaction = self.database.transaction()?;
        let result = work(&*transaction)?;
        transaction.commit()?;
        Ok(result)
    }
}
