//! The tables, and upgrades from those of earlier releases.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use super::files;
use crate::sql::{Failure, Result};

/// "Prlr", in the database's header.
pub(super) const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Prlr");

/// A database's `user_version` counts those that it has had. A released one is never edited.
const MIGRATIONS: &[&str] = &[
    include_str!("schema_1.sql"),
    concat!(
        include_str!("schema_2_people.sql"),
        include_str!("schema_2.sql"),
        include_str!("schema_2_moderation.sql"),
        include_str!("schema_2_seats.sql"),
        include_str!("schema_2_devices.sql"),
        include_str!("schema_2_push.sql")
    ),
];

pub(super) const VERSION: u32 = MIGRATIONS.len() as u32;

pub(super) fn version(database: &Connection) -> Result<u32> {
    Ok(database.pragma_query_value(None, "user_version", |row| row.get(0))?)
}

pub(super) fn create(database: &mut Connection) -> Result<()> {
    apply(database, MIGRATIONS)
}

/// Brings the database at `path` up to date, and keeps a copy of it as it was.
pub(super) fn upgrade(database: &mut Connection, path: &Path) -> Result<()> {
    let found = version(database)?;
    if found == VERSION {
        return Ok(());
    }
    let copy = files::unused_name(path, &format!("parlor-schema-{found}"));
    files::create_database(&copy, |copy| files::copy_pages(database, copy)).map_err(|failure| {
        let cause = super::explain(failure, &copy);
        Failure::Other(format!("it is upgraded only once a copy is kept beside it, and {cause}"))
    })?;
    // Nothing has changed after a failure, and a service that starts again and again must not fill the disk.
    apply(database, MIGRATIONS).inspect_err(|_| _ = fs::remove_file(&copy))
}

/// All that are missing or none, so that after a failed upgrade the earlier release still runs.
fn apply(database: &mut Connection, migrations: &[&str]) -> Result<()> {
    let transaction = database.transaction()?;
    for (migration, version) in migrations.iter().zip(1_u32..).skip(version(&transaction)? as usize) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    Ok(transaction.commit()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upgrade_runs_all_the_missing_migrations_or_none() {
        let mut database = Connection::open_in_memory().unwrap();
        let first = "CREATE TABLE t (a); INSERT INTO t VALUES (1)";
        let second = "UPDATE t SET a = a + 1";
        let state = |database: &Connection| {
            (version(database).unwrap(), database.query_one("SELECT a FROM t", [], |row| row.get(0)).unwrap())
        };
        apply(&mut database, &[first]).unwrap();
        apply(&mut database, &[first, second, "not SQL"]).unwrap_err();
        assert_eq!(state(&database), (1, 1));
        for _ in 0..2 {
            apply(&mut database, &[first, second]).unwrap();
            assert_eq!(state(&database), (2, 2));
        }
    }
}
