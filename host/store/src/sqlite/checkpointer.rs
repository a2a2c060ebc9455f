//! Copies the write-ahead log to the database on a connection of its own, while commits go on.

use std::path::Path;

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use super::schema;
use crate::sql::Result;

/// A shorter log is not worth the syncs.
const LEAST_PAGES: i64 = 256;

pub(super) struct Checkpointer(Connection);

impl Checkpointer {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let database = Connection::open(path)?;
        database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        database.pragma_update(None, "fullfsync", true)?;
        database.pragma_update(None, "synchronous", "FULL")?;
        // The first read opens the WAL by its name, which it may lose later.
        schema::version(&database)?;
        Ok(Self(database))
    }

    pub(super) fn has_work(&self) -> Result<bool> {
        let left = |row: &rusqlite::Row| Ok(row.get::<_, i64>(1)? - row.get::<_, i64>(2)?);
        Ok(self.0.query_one("PRAGMA wal_checkpoint(NOOP)", [], left)? >= LEAST_PAGES)
    }

    /// Leaves only what is committed meanwhile.
    pub(super) fn copy(&self) -> Result<()> {
        Ok(self.0.pragma_update(None, "wal_checkpoint", "PASSIVE")?)
    }
}
