use std::io;
use std::path::Path;

use rusqlite::ErrorCode;
use rusqlite::ffi::SQLITE_IOERR_SHMSIZE;

use crate::Error;

pub(super) type Result<T, E = Failure> = std::result::Result<T, E>;

/// An [`Error`] that does not yet know which file it is about.
#[derive(Debug)]
pub(super) enum Failure {
    InUse,
    Damaged(String),
    Foreign,
    TooNew { found: u32, known: u32 },
    DiskFull,
    Other(String),
}

impl Failure {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub(super) fn at(self, path: &Path) -> Error {
        let path = path.to_owned();
        match self {
            Self::InUse => Error::InUse { folder: path },
            Self::Damaged(cause) => Error::Damaged { path, cause },
            Self::Foreign => Error::Foreign { path },
            Self::TooNew { found, known } => Error::TooNew { path, found, known },
            Self::DiskFull => Error::DiskFull { path },
            Self::Other(cause) => Error::Failed(format!("{}: {cause}", path.display())),
        }
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error().map(|error| (error.code, error.extended_code.get())) {
            Some((ErrorCode::DiskFull, _) | (_, SQLITE_IOERR_SHMSIZE)) => Self::DiskFull,
            Some((ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _)) => Self::damaged(error),
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(format!("a row cannot be read: {error}"))
    }
}
