//! Decides whether a database may be opened, without changing a byte of it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use super::header::Header;
use super::{HOST, files, schema};
use crate::sql::{Failure, Journal, Result};

/// Up to this size every page is checked. In a larger file, which is mostly old matches, that would slow each restart:
/// there the check covers these tables, and damage elsewhere is reported by the call that meets it.
const FULL_CHECK_BYTES: u64 = 128 << 20;
const VITAL_TABLES: &[&str] = &["journal", "rooms", "documents"];

/// Whether there is a database. Anything but a sound one of ours, or no trace of one, is refused.
pub(super) fn exists(path: &Path) -> Result<bool> {
    let has_wal = files::wal(path).try_exists()?;
    if !path.try_exists()? {
        return if has_wal { Err(Failure::damaged("it is missing, but its -wal file is there")) } else { Ok(false) };
    }
    // SQLite would take an empty file for a new database, and would finish another program's interrupted write.
    let header = read_header(path)?;

    let database = Connection::open(path)?;
    // Exclusive locking needs no -shm file. Closing deletes a WAL made by this look, and must leave an older one be.
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_wal)?;
    database.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    let found = schema::version(&database)?;
    if found > schema::VERSION {
        return Err(Failure::TooNew { found, known: schema::VERSION });
    }
    if !header.agrees_with(&database)? {
        return Err(Failure::damaged("its -wal file is another database's"));
    }
    if path.metadata()?.len() <= FULL_CHECK_BYTES {
        check_pages(&database, "quick_check(1)")?;
    } else {
        VITAL_TABLES.iter().try_for_each(|table| check_pages(&database, &format!("quick_check({table})")))?;
    }
    Journal::load(&database, HOST)?;
    Ok(true)
}

/// Checks every page and index of a backup, however large it is.
pub(super) fn check_copy(copy: &Connection) -> Result<()> {
    check_pages(copy, "integrity_check(1)")?;
    Journal::load(copy, HOST).map(drop)
}

fn read_header(path: &Path) -> Result<Header> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Header::BYTES as u64).read_to_end(&mut bytes)?;
    match Header::parse(&bytes, path.metadata()?.len()) {
        Some(header) if header.application_id == schema::APPLICATION_ID => Ok(header),
        Some(_) => Err(Failure::Foreign),
        None if bytes.is_empty() => Err(Failure::damaged("the file is empty")),
        None => Err(Failure::damaged("it does not begin as a database does")),
    }
}

/// The pragma's argument is a table, or how many faults to look for in the whole file.
fn check_pages(database: &Connection, pragma: &str) -> Result<()> {
    let verdict: String = database.query_row(&format!("PRAGMA {pragma}"), [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Failure::damaged(verdict.lines().last().unwrap_or_default())) }
}
