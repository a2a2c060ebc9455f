//! The store's contract, on SQLite.

mod behaviour;
mod sqlite;

use self::sqlite::Backend;
