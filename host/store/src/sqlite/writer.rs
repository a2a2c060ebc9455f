//! The one connection that writes.

use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, TransactionBehavior};

use super::presence::{Loss, Presence};
use super::{files, schema};
use crate::sql::{Failure, Result, Sql};

/// If nothing has tidied the store, the commit that brings the WAL to this size copies it, while all rooms wait.
const CHECKPOINT_PAGES: u32 = 1500;
/// The WAL then starts over, unless a reader holds it. One that has grown past this is then cut back to it.
pub(super) const WAL_BYTES: u32 = 8 << 20;

const CACHED_STATEMENTS: usize = 64;

pub(super) struct Writer {
    database: Connection,
    durability: Option<Durability>,
    path: PathBuf,
    /// Where the database was copied after it lost its name.
    rescued: Option<PathBuf>,
    /// It comes after the connection, since fields drop in this order.
    presence: Presence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Durability {
    Synced,
    /// The write reaches the disk with the next synced transaction.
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
        // An erased player's words must not stay in free pages, which a backup copies too.
        database.pragma_update(None, "secure_delete", true)?;
        database.pragma_update(None, "wal_autocheckpoint", CHECKPOINT_PAGES)?;
        database.pragma_update(None, "journal_size_limit", WAL_BYTES)?;
        let mode: String = database.pragma_update_and_check(None, "journal_mode", "WAL", |row| row.get(0))?;
        if mode != "wal" {
            return Err(Failure::Other("its file system cannot hold a write-ahead log; use a local disk".into()));
        }
        database.pragma_update(None, "synchronous", "FULL")?;
        schema::upgrade(&mut database, path)?;
        // A killed host may have written a commit and not synced it. It must be on disk before anyone is shown it.
        database.pragma_update(None, "wal_checkpoint", "PASSIVE")?;
        Ok(Self { database, durability: None, path: path.into(), rescued: None, presence: Presence::of(path)? })
    }

    /// Syncs the WAL, and copies as much of it to the database as readers allow.
    pub(super) fn checkpoint(&mut self) -> Result<()> {
        self.require_files()?;
        Ok(self.database.pragma_update(None, "wal_checkpoint", "PASSIVE")?)
    }

    /// It does not wait for a reader, such as a backup. Later commits write over what that leaves.
    pub(super) fn truncate_wal(&mut self) -> Result<()> {
        self.require_files()?;
        let patience: u32 = self.database.pragma_query_value(None, "busy_timeout", |row| row.get(0))?;
        self.database.pragma_update(None, "busy_timeout", 0)?;
        let truncated = self.database.pragma_update(None, "wal_checkpoint", "TRUNCATE");
        Ok(self.database.pragma_update(None, "busy_timeout", patience).and(truncated)?)
    }

    /// Fails unless the next start would find what is written now. It saves what it can of files that have gone.
    pub(super) fn require_files(&mut self) -> Result<()> {
        let loss = self.presence.loss()?;
        // Closing must not copy this database's pages into another.
        self.database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, loss == Some(Loss::Overwritten))?;
        let Some(loss) = loss else {
            self.rescued = None;
            return Ok(());
        };
        Err(Failure::Other(match loss {
            Loss::Overwritten => "it was overwritten while this host ran. Stop the host, delete the -wal and -shm \
                                  files, and put the database that you want in its place"
                .into(),
            Loss::Wal => {
                self.empty_wal()?;
                "its -wal file was deleted or replaced while this host ran. Nothing is lost; restart the host".into()
            }
            Loss::Database => {
                let copy = match self.rescue() {
                    Ok(copy) => format!("All that it held is in {}", copy.display()),
                    Err(_) => "No copy could be made beside it, so run `parlor-host backup` while the host runs".into(),
                };
                format!("it was deleted, moved or replaced while this host ran. {copy}. Restart with that in its place")
            }
        }))
    }

    /// Leaves the open file whole by itself, and nothing in the WAL to spoil a database that has taken its name.
    fn empty_wal(&self) -> Result<()> {
        match self.database.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? {
            true => Err(Failure::Other("one of its files is gone, and a reader keeps it from being saved".into())),
            false => Ok(()),
        }
    }

    /// A deleted file lasts only as long as it is open.
    fn rescue(&mut self) -> Result<&Path> {
        let copy = match self.rescued.take() {
            Some(copy) => copy,
            None => {
                self.empty_wal()?;
                let copy = files::unused_name(&self.path, "parlor-rescued");
                files::create_database(&copy, |copy| files::copy_pages(&self.database, copy))?;
                copy
            }
        };
        Ok(self.rescued.insert(copy))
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

    pub(super) fn write<T>(&mut self, durability: Durability, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        self.require_files()?;
        let result = self.transact(durability, work)?;
        // The files may have gone during the sync, and then nobody may be told of this write.
        self.require_files().map(|()| result)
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

impl Drop for Writer {
    fn drop(&mut self) {
        // The files may have gone since the last write.
        _ = self.require_files();
    }
}
