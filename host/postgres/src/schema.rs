//! Making Parlor's tables, and bringing those of an earlier release up to date.

use parlor_store::HostId;
use parlor_store::sql::{Access, Failure, Result, Sql};

use crate::connection::Connection;
use crate::transaction::Transaction;

struct Migration {
    sql: &'static str,
    /// The tables whose rows or columns it changes, in the order in which a commit locks them.
    changes: &'static [&'static str],
}

/// `schema_version` counts those that a database has had. A released one is never edited.
const MIGRATIONS: &[Migration] = &[
    Migration { sql: include_str!("schema_1.sql"), changes: &[] },
    Migration {
        sql: concat!(
            include_str!("schema_2_people.sql"),
            include_str!("schema_2.sql"),
            include_str!("schema_2_moderation.sql"),
            include_str!("schema_2_seats.sql"),
            include_str!("schema_2_devices.sql"),
            include_str!("schema_2_push.sql")
        ),
        changes: &["players", "match_players"],
    },
];

/// All that are missing or none. Of hosts that start together, one does it while the others wait.
pub(crate) fn migrate(connection: &Connection) -> Result<()> {
    let transaction = Transaction::begin(connection, Access::Write, HostId::default());
    let database: &dyn Sql = &transaction;
    database.take_turn("schema")?;
    // While it waits for a table, as for one that is being dumped, the running hosts wait behind it.
    database.run("SET LOCAL lock_timeout = '5s'", &[])?;
    let found = version(database)?;
    let known = MIGRATIONS.len() as u32;
    if found > known {
        return Err(Failure::TooNew { found, known });
    }
    for (Migration { sql, changes }, version) in MIGRATIONS.iter().zip(1_u32..).skip(found as usize) {
        let copies: String = if found == 0 { String::new() } else { copies(changes, version - 1) };
        connection.batch(&format!("{copies} {sql}; UPDATE schema_version SET version = {version}"))?;
    }
    transaction.commit()
}

/// Statements that keep these tables as they were. Other hosts may be running, so each is locked first.
fn copies(tables: &[&str], version: u32) -> String {
    tables
        .iter()
        .map(|table| format!("LOCK {table}; CREATE TABLE schema_{version}_{table} AS TABLE {table};"))
        .collect()
}

fn version(database: &dyn Sql) -> Result<u32> {
    if !database.any("SELECT WHERE current_setting('server_encoding') IN ('UTF8', 'SQL_ASCII')", &[])? {
        return Err(Failure::Other("it cannot hold every nick; create it with ENCODING 'UTF8'".into()));
    }
    let sql = "SELECT tablename FROM pg_tables WHERE schemaname = 'parlor'";
    let tables = database.all(sql, &[], |row| row.text(0).map(String::from))?;
    if tables.is_empty() {
        return Ok(0);
    }
    if !tables.iter().any(|table| table == "schema_version") {
        return Err(Failure::Foreign);
    }
    database.one("SELECT version FROM schema_version", &[], |row| row.small(0))?.ok_or(Failure::Foreign)
}
