//! Where a host keeps rooms, matches, players and modules.

mod contract;
pub mod rating;
mod sqlite;

pub use self::contract::*;
pub use self::sqlite::SqliteStore;
