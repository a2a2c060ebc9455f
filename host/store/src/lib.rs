//! Where a host keeps rooms, matches, players and modules.

mod contract;
mod rating;
pub mod sql;
mod sqlite;

pub use self::contract::*;
pub use self::sql::entries;
pub use self::sqlite::{Sqlite, SqliteStore, create_private_folder, rename_durably, sync_name};
