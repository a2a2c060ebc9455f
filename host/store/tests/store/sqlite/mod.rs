//! What only the SQLite store must do.

mod files;
mod growth;
mod metered;
#[cfg(unix)]
mod replacing;
mod upgrading;

use std::path::PathBuf;

use parlor_store::{SqliteStore, Store};
use rusqlite::Connection;
use tempfile::TempDir;

pub(crate) struct Backend {
    folder: TempDir,
}

impl Backend {
    pub(crate) fn new() -> Self {
        Self { folder: TempDir::new().expect("a temporary folder") }
    }

    pub(crate) fn open(&self) -> Box<dyn Store> {
        Box::new(SqliteStore::open(self.folder.path()).expect("a store"))
    }

    fn database(&self) -> PathBuf {
        self.folder.path().join(SqliteStore::FILE_NAME)
    }

    fn wal(&self) -> PathBuf {
        self.database().with_extension("db-wal")
    }

    fn connect(&self) -> Connection {
        Connection::open(self.database()).expect("a connection")
    }

    fn number(&self, sql: &str) -> i64 {
        self.connect().query_one(sql, [], |row| row.get(0)).expect("a number")
    }
}
