//! Notices when the database's files are deleted or replaced under a running host.
//!
//! SQLite goes on writing to the files that it has open, so commits would succeed and be gone at the next start.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use super::files;
use super::header::Header;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Loss {
    /// The open database no longer has its name. Its content is whole.
    Database,
    /// The same for its write-ahead log.
    Wal,
    /// Something else was written into the database's file.
    Overwritten,
}

pub(super) struct Presence {
    path: PathBuf,
    /// Closing any handle of a file drops the process's locks on it, so this one must outlive the connections.
    file: File,
    wal_path: PathBuf,
    wal: Metadata,
    seen: Header,
}

impl Presence {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let seen = read_header(&file, &file.metadata()?)?.ok_or(io::ErrorKind::InvalidData)?;
        let wal_path = files::wal(path);
        Ok(Self { path: path.into(), file, wal: wal_path.metadata()?, wal_path, seen })
    }

    pub(super) fn loss(&mut self) -> io::Result<Option<Loss>> {
        let open = self.file.metadata()?;
        match read_header(&self.file, &open)? {
            Some(header) if header.can_follow(&self.seen) => self.seen = header,
            _ => return Ok(Some(Loss::Overwritten)),
        }
        Ok(if !has_name(&open, &self.path)? {
            Some(Loss::Database)
        } else {
            (!has_name(&self.wal, &self.wal_path)?).then_some(Loss::Wal)
        })
    }
}

fn read_header(mut file: &File, metadata: &Metadata) -> io::Result<Option<Header>> {
    let mut bytes = [0; Header::BYTES];
    match file.rewind().and_then(|()| file.read_exact(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
        read => read.map(|()| Header::parse(&bytes, metadata.len())),
    }
}

#[cfg(unix)]
fn has_name(open: &Metadata, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    match path.metadata() {
        Ok(named) => Ok((named.dev(), named.ino()) == (open.dev(), open.ino())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}

/// Windows lets nobody rename or delete a file that SQLite has open.
#[cfg(not(unix))]
fn has_name(_: &Metadata, _: &Path) -> io::Result<bool> {
    Ok(true)
}
