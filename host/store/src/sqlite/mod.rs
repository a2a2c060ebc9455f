//! The store of a single host: one SQLite database in its data folder.

mod checkpointer;
mod files;
mod header;
mod inspect;
mod presence;
mod query;
mod schema;
#[cfg(windows)]
mod windows;
mod writer;

use std::path::{Path, PathBuf};

use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, OpenFlags};

use self::checkpointer::Checkpointer;
use self::files::FolderLock;
pub use self::files::{create_private_folder, rename_durably, sync_name};
use self::writer::{Durability, WAL_BYTES, Writer};
use crate::sql::{Access, Database, Failure, Result, Sql, SqlStore};
use crate::{Error, HostId};

const HOST: HostId = HostId(0);

pub type SqliteStore = SqlStore<Sqlite>;

impl SqliteStore {
    /// The database's name in the data folder.
    pub const FILE_NAME: &str = "parlor.db";

    /// Makes the folder and the database if they are missing. A folder that is refused is left as it was.
    pub fn open(folder: &Path) -> crate::Result<Self> {
        Sqlite::open(folder).map(Self::new)
    }

    /// Makes a file on the same disk the database of a folder that no host is using. Returns where the one from before
    /// is kept, which may be damaged.
    pub fn replace(folder: &Path, file: &Path) -> crate::Result<Option<PathBuf>> {
        let _lock = FolderLock::take(folder).map_err(|failure| explain(failure, folder))?;
        let path = folder.join(Self::FILE_NAME);
        let replaced = files::set_aside(&path).and_then(|earlier| rename_durably(file, &path).map(|()| earlier));
        replaced.map_err(|error| explain(error.into(), &path))
    }
}

pub struct Sqlite {
    path: PathBuf,
    // Fields drop in this order. The writer, as the last connection, empties the WAL; only then may another host come.
    reader: Mutex<Connection>,
    checkpointer: Mutex<Checkpointer>,
    writer: Mutex<Writer>,
    _lock: FolderLock,
}

impl Sqlite {
    pub fn open(folder: &Path) -> crate::Result<Self> {
        // SQLite reads a relative name that starts with "file:" as a URI.
        let folder = std::path::absolute(folder).map_err(|error| explain(error.into(), folder))?;
        let lock = FolderLock::take(&folder).map_err(|failure| explain(failure, &folder))?;
        let path = folder.join(SqliteStore::FILE_NAME);
        let (writer, reader, checkpointer) = connect(&path).map_err(|failure| explain(failure, &path))?;
        Ok(Self { path, reader: reader.into(), checkpointer: checkpointer.into(), writer: writer.into(), _lock: lock })
    }

    /// Makes a new database with the rows that `fill` puts into its tables.
    pub fn make(file: &Path, fill: impl FnOnce(&dyn Sql) -> Result<()>) -> Result<()> {
        files::create_database(file, |database| {
            schema::create(database)?;
            let transaction = database.transaction()?;
            fill(&*transaction)?;
            Ok(transaction.commit()?)
        })
    }

    fn with_writer<T>(&self, work: impl FnOnce(&mut Writer) -> T) -> T {
        let mut writer = self.writer.lock();
        let result = work(&mut writer);
        // Otherwise a thread that writes in a loop could take the lock again before a waiting commit wakes.
        MutexGuard::unlock_fair(writer);
        result
    }

    /// The WAL starts over only once all of it is copied, so commits wait for the last few pages.
    fn checkpoint(&self) -> Result<()> {
        let checkpointer = self.checkpointer.lock();
        if !checkpointer.has_work()? {
            return Ok(());
        }
        self.with_writer(Writer::require_files)?;
        checkpointer.copy()?;
        let _no_reads = self.reader.lock();
        self.with_writer(Writer::checkpoint)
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

fn connect(path: &Path) -> Result<(Writer, Connection, Checkpointer)> {
    if !inspect::exists(path)? {
        files::create_database(path, schema::create)?;
    }
    #[cfg(unix)]
    files::restrict_to_owner(path)?;
    Ok((Writer::open(path)?, open_reader(path)?, Checkpointer::open(path)?))
}

fn open_reader(path: &Path) -> Result<Connection> {
    let reader = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    // The first read opens the WAL by its name, which it may lose later.
    schema::version(&reader)?;
    Ok(reader)
}

impl Database for Sqlite {
    fn transact<T>(&self, access: Access, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        match access {
            Access::Read => self.read(work),
            Access::Claim => self.with_writer(|writer| writer.transact(Durability::Synced, work)),
            Access::Unsynced => self.with_writer(|writer| writer.write(Durability::Deferred, work)),
            Access::Write | Access::Commit => self.with_writer(|writer| writer.write(Durability::Synced, work)),
        }
    }

    fn host(&self) -> HostId {
        HOST
    }

    fn explain(&self, failure: Failure) -> Error {
        explain(failure, &self.path)
    }

    fn drop_old_copies(&self) {
        let _no_other_checkpoint = self.checkpointer.lock();
        let _no_reads = self.reader.lock();
        // A disk that fails this fails commits too, which report it.
        self.with_writer(Writer::truncate_wal).ok();
    }

    fn tidy(&self) {
        // A disk that fails this fails commits too, which report it.
        self.checkpoint().ok();
    }

    fn back_up(&self, to: &Path) -> crate::Result<()> {
        let copy_from = |source: &Connection| {
            files::create_database(to, |copy| {
                // Without one view for all its steps, the copy would start over after each commit.
                let view = source.unchecked_transaction()?;
                schema::version(&view)?;
                files::copy_pages(&view, copy)?;
                drop(view);
                inspect::check_copy(copy)
            })
        };
        let copied = match self.with_writer(Writer::require_files) {
            // A connection of its own, so that other reads go on too.
            Ok(()) => copy_from(&open_reader(&self.path).map_err(|failure| self.explain(failure))?),
            // The name leads elsewhere now.
            Err(_) => copy_from(&self.reader.lock()),
        };
        copied.map_err(|failure| match failure {
            Failure::Damaged(_) => self.explain(failure),
            _ => explain(failure, to),
        })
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
