//! The store's files, as the operating system sees them.

use std::fs::{self, File, TryLockError};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::header;
use crate::sql::{Failure, Result};

const PAGES_PER_STEP: i32 = 64;
/// SQLite's default, which is 2,000 KiB.
const USUAL_CACHE_SIZE: i32 = -2000;

/// Makes a folder that only its owner can enter, if it is missing.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    #[cfg(unix)]
    fs::DirBuilder::new().mode(0o700).recursive(true).create(folder)?;
    #[cfg(windows)]
    super::windows::create_private_folder(folder)?;
    sync_name(folder)
}

/// Keeps other hosts out of a folder. The operating system lets go when the process ends, however it ends.
pub(super) struct FolderLock(File);

impl FolderLock {
    /// Makes the folder if it is missing.
    pub(super) fn take(folder: &Path) -> Result<Self> {
        create_private_folder(folder)?;
        // Unix can lock the folder itself, which adds no file and leaves none to delete by mistake.
        let file = if cfg!(unix) { File::open(folder)? } else { File::create(folder.join("parlor.lock"))? };
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(Failure::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // Closing unlocks too, but not while a child that another thread has just forked shares the file.
        self.0.unlock().ok();
    }
}

/// The database's write-ahead log.
pub(super) fn wal(database: &Path) -> PathBuf {
    with_suffix(database, "-wal")
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Makes a database that only its owner can read. It gets its name once it is whole, so no crash leaves half of one.
pub(super) fn create_database(path: &Path, fill: impl FnOnce(&mut Connection) -> Result<()>) -> Result<()> {
    if path.try_exists()? {
        return Err(Failure::Other("it exists already; choose a new name".into()));
    }
    let partial = with_suffix(path, ".partial");
    if partial.try_exists()? {
        fs::remove_file(&partial)?;
    }
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(0o600);
    let file = options.write(true).create_new(true).open(&partial)?;
    let filled = Connection::open(&partial).map_err(Failure::from).and_then(|mut database| {
        database.pragma_update(None, "journal_mode", "MEMORY")?;
        fill(&mut database)?;
        header::give_identity(&database)?;
        Ok(file.sync_all()?)
    });
    if filled.is_err() {
        // It may be what fills the disk.
        fs::remove_file(&partial)?;
        return filled;
    }
    Ok(rename_durably(&partial, path)?)
}

/// The new name survives a power cut.
pub fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to).and_then(|()| sync_name(to))
}

/// Moves the database's files into a new folder beside them, if there are any.
pub(super) fn set_aside(database: &Path) -> io::Result<Option<PathBuf>> {
    // The database goes first. Were only its log gone after a crash, it would open and lack the last commits.
    let mut files = vec![database.to_owned(), wal(database), with_suffix(database, "-shm")];
    files.retain(|file| file.exists());
    if files.is_empty() {
        return Ok(None);
    }
    let mut names = (1_u32..).map(|number| database.with_file_name(format!("before-restore-{number}")));
    let folder = names.find(|name| !name.exists()).expect("the names never run out");
    create_private_folder(&folder)?;
    files.iter().try_for_each(|file| rename_durably(file, &folder.join(file.file_name().unwrap_or_default())))?;
    Ok(Some(folder))
}

/// `STEM.db` beside the database, or `STEM.2.db` and so on. An earlier copy may be of other data.
pub(super) fn unused_name(database: &Path, stem: &str) -> PathBuf {
    let endings = std::iter::once("db".into()).chain((2_u32..).map(|number| format!("{number}.db")));
    let mut names = endings.map(|ending| database.with_file_name(stem).with_extension(ending));
    names.find(|name| !name.exists()).expect("the names never run out")
}

/// The source must not change meanwhile. Each step is synced, since one long write would hold the commits' syncs up.
pub(super) fn copy_pages(source: &Connection, copy: &mut Connection) -> Result<()> {
    copy.pragma_update(None, "cache_size", PAGES_PER_STEP)?;
    let file = copy.path().map(|path| File::options().write(true).open(path)).transpose()?;
    let backup = Backup::new(source, copy)?;
    loop {
        match backup.step(PAGES_PER_STEP)? {
            StepResult::More => file.iter().try_for_each(File::sync_data)?,
            StepResult::Done => break,
            _ => return Err(Failure::Other("another program has locked the database; try again".into())),
        }
    }
    drop(backup);
    copy.pragma_update(None, "cache_size", USUAL_CACHE_SIZE)?;
    // The copied header asks for a WAL, and the copy must be whole in one file.
    Ok(copy.pragma_update(None, "journal_mode", "MEMORY")?)
}

/// A database that was copied into place may be open to all. SQLite gives its other files the same permissions.
/// On Windows a copy takes its folder's.
#[cfg(unix)]
pub(super) fn restrict_to_owner(database: &Path) -> io::Result<()> {
    for path in [database.to_owned(), wal(database), with_suffix(database, "-shm")] {
        if fs::metadata(&path).is_ok_and(|file| file.permissions().mode() & 0o077 != 0) {
            fs::set_permissions(path, fs::Permissions::from_mode(0o600))?;
        }
    }
    Ok(())
}

/// A new name survives a power cut once the folder that holds it is synced.
pub fn sync_name(path: &Path) -> io::Result<()> {
    if let Some(folder) = std::path::absolute(path)?.parent() {
        #[cfg(unix)]
        File::open(folder)?.sync_all()?;
        #[cfg(windows)]
        super::windows::sync_folder(folder);
    }
    Ok(())
}
