use parlor_store::HostId;
use parlor_store::sql::{Access, Failure, Result, Sql};

use crate::connection::Connection;
use crate::transaction::Transaction;

/// `schema_version` counts those that a database has had. A released one is never edited.
const MIGRATIONS: &[&str] = &[include_str!("schema_1.sql")];

/// All that are missing or none. Of hosts that start together, one does it while the others wait.
pub(crate) fn migrate(connection: &Connection) -> Result<()> {
    let transaction = Transaction::begin(connection, Access::Write, HostId::default());
    let database: &dyn Sql = &transaction;
    database.take_turn("schema")?;
    let (found, known) = (version(database)?, MIGRATIONS.len() as u32);
    if found > known {
        return Err(Failure::TooNew { found, known });
    }
    for (migration, version) in MIGRATIONS.iter().zip(1_u32..).skip(found as usize) {
        connection.batch(&format!("{migration}; UPDATE schema_version SET version = {version}"))?;
    }
    transaction.commit()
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
