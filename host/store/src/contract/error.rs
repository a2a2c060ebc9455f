//! The ways in which a store fails, as an admin reads them.

use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{folder} is in use by another Parlor host; stop that host, or give this one another data folder")]
    InUse { folder: PathBuf },
    #[error(
        "the database {path} is damaged ({cause}); move it away with its -wal and -shm files, then put a backup in \
         its place or start afresh"
    )]
    Damaged { path: PathBuf, cause: String },
    #[error("{path} is another program's database, not Parlor's; move it away, or choose another data folder")]
    Foreign { path: PathBuf },
    #[error(
        "the database {path} is from a newer release of Parlor (its schema is version {found}, and this release \
         knows up to {known}); upgrade Parlor, or restore a backup that this release made"
    )]
    TooNew { path: PathBuf, found: u32, known: u32 },
    #[error("the disk that holds {path} is full; free some space on it")]
    DiskFull { path: PathBuf },
    #[error("this host's lease ran out, and its rooms have gone to other hosts")]
    LeaseLost,
    #[error("cannot reach {database}: {cause}")]
    Unreachable { database: String, cause: String },
    #[error("cannot use {database}: {cause}")]
    Unusable { database: String, cause: String },
    #[error("the store failed: {0}")]
    Failed(String),
}
