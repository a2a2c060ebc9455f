//! The store of a single host: one SQLite database in its data folder.

mod files;
mod inspect;
mod query;
mod schema;
mod writer;

use std::path::{Path, PathBuf};

use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, OpenFlags};

use self::files::FolderLock;
use self::writer::{Durability, WAL_BYTES, Writer};
use crate::sql::{Access, Database, Failure, Result, Sql, SqlStore};
use crate::{Error, HostId};

const HOST: HostId = HostId(0);

pub type SqliteStore = SqlStore<Sqlite>;

impl SqliteStore {
    /// The database's name in the data folder. A backup is restored by putting it there.
    pub const FILE_NAME: &str = "parlor.db";

    /// Makes the folder and the database if they are missing. A folder that is refused is left as it was.
    pub fn open(folder: &Path) -> crate::Result<Self> {
        Sqlite::open(folder).map(Self::new)
    }
}

pub struct Sqlite {
    path: PathBuf,
    // Fields drop in this order. The writer, as the last connection, empties the WAL; only then may another host come.
    reader: Mutex<Connection>,
    writer: Mutex<Writer>,
    _lock: FolderLock,
}

impl Sqlite {
    pub fn open(folder: &Path) -> crate::Result<Self> {
        // SQLite reads a relative name that starts with "file:" as a URI.
        let folder = std::path::absolute(folder).map_err(|error| explain(error.into(), folder))?;
        let lock = FolderLock::take(&folder).map_err(|failure| explain(failure, &folder))?;
        let path = folder.join(SqliteStore::FILE_NAME);
        let (writer, reader) = connect(&path).map_err(|failure| explain(failure, &path))?;
        Ok(Self { path, reader: Mutex::new(reader), writer: Mutex::new(writer), _lock: lock })
    }

    fn with_writer<T>(&self, work: impl FnOnce(&mut Writer) -> T) -> T {
        let mut writer = self.writer.lock();
        let result = work(&mut writer);
        // Otherwise a thread that writes in a loop could take the lock again before a waiting commit wakes.
        MutexGuard::unlock_fair(writer);
        result
    }

    /// Reads from one consistent view, beside the writer.
    fn read<T>(&self, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        let mut reader = self.reader.lock();
        // The WAL starts over only after a checkpoint that no read overlaps, which reads in a row would never allow.
        if files::wal(&self.path).metadata().is_ok_and(|wal| wal.len() > WAL_BYTES.into()) {
            // A disk that fails this fails commits too, which report it. Reading may still work.
            self.with_writer(|writer| writer.checkpoint()).ok();
        }
        work(&*reader.transaction()?)
    }
}

fn connect(path: &Path) -> Result<(Writer, Connection)> {
    if !inspect::exists(path)? {
        files::create_database(path, schema::create)?;
    }
    files::restrict_to_owner(path)?;
    Ok((Writer::open(path)?, open_reader(path)?))
}

fn open_reader(path: &Path) -> Result<Connection> {
    Ok(Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)?)
}

impl Database for Sqlite {
    fn transact<T>(&self, access: Access, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        match access {
            Access::Read => self.read(work),
            Access::Unsynced => self.with_writer(|writer| writer.transact(Durability::Deferred, work)),
            Access::Write | Access::Commit | Access::Claim => {
                self.with_writer(|writer| writer.transact(Durability::Synced, work))
            }
        }
    }

    fn host(&self) -> HostId {
        HOST
    }

    fn explain(&self, failure: Failure) -> Error {
        explain(failure, &self.path)
    }

    fn back_up(&self, to: &Path) -> crate::Result<()> {
        // A connection of its own, so that other reads go on too.
        let source = open_reader(&self.path).map_err(|failure| self.explain(failure))?;
        files::create_database(to, |copy| files::copy_pages(&source, copy)).map_err(|failure| explain(failure, to))
    }
}

fn explain(failure: Failure, path: &Path) -> Error {
    let path = path.to_owned();
    match failure {
        Failure::InUse => Error::InUse { folder: path },
        Failure::Damaged(cause) => Error::Damaged { path, cause },
        Failure::Foreign => Error::Foreign { path },
        Failure::TooNew { found, known } => Error::TooNew { path, found, known },
        Failure::DiskFull => Error::DiskFull { path },
        Failure::LeaseLost => Error::LeaseLost,
        Failure::Other(cause) | Failure::Unreachable(cause) => Error::Failed(format!("{}: {cause}", path.display())),
    }
}
