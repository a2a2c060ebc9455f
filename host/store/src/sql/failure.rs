//! What goes wrong inside a database.

use std::io;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// An [`Error`](crate::Error) that does not yet know which database it is about.
#[derive(Debug)]
pub enum Failure {
    InUse,
    Damaged(String),
    Foreign,
    TooNew {
        found: u32,
        known: u32,
    },
    DiskFull,
    /// There is no connection, or it broke. Whether its transaction was kept is unknown.
    Unreachable(String),
    LeaseLost,
    Other(String),
}

impl Failure {
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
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
