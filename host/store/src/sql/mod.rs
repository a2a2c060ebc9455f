//! A [`Store`](crate::Store) on any SQL database. The tables and all that is done with them are the same in each.

mod chunks;
mod devices;
pub mod entries;
mod erasure;
mod failure;
mod journal;
mod leases;
mod matches;
mod moderation;
mod modules;
mod nicks;
mod own_rooms;
mod players;
mod prune;
mod pushes;
mod query;
mod ratings;
mod rooms;
mod scores;
mod seats;
mod store;

use std::path::Path;

pub use self::failure::{Failure, Result};
pub(crate) use self::journal::Journal;
pub use self::journal::fold_journal;
pub use self::query::{Row, Sql, Value};
pub use self::rooms::read_summary;
pub use self::store::SqlStore;
use crate::{Cluster, Error, HostId};

/// The tables that hold what users stored, each after those that it refers to. The journal is folded first.
pub const TABLES: &[&str] = &[
    "rooms",
    "snapshots",
    "chunks",
    "pruned_chunks",
    "matches",
    "match_players",
    "players",
    "ratings",
    "modules",
    "module_pieces",
    "documents",
    "rating_counts",
    "score_tables",
    "scores",
    "audit",
    "reports",
    "report_lines",
    "barred_nicks",
    "seats",
    "devices",
    "device_codes",
    "push_subscriptions",
    "pushes",
];

pub trait Database: Send + Sync {
    /// All of `work` is kept, or none of it.
    fn transact<T>(&self, access: Access, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T>;

    /// Whose rooms and journal this store writes.
    fn host(&self) -> HostId;

    /// Says which database has failed.
    fn explain(&self, failure: Failure) -> Error;

    fn back_up(&self, to: &Path) -> crate::Result<()>;

    /// Gets rid of earlier copies of what has been deleted, as far as that holds nothing up.
    fn drop_old_copies(&self) {}

    /// See [`Store::tidy`](crate::Store::tidy).
    fn tidy(&self) {}

    fn cluster(&self) -> Option<&dyn Cluster> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// A read from one consistent view.
    Read,
    Write,
    /// A write that a power cut may undo, until the next of another kind.
    Unsynced,
    /// A write of the host's own rooms, which ends in a row of its journal. It fails once the host has lost them.
    Commit,
    /// A read of the host's own rooms, which fails in the same way. Commits wait for it, so it waits for no other read.
    Claim,
}
