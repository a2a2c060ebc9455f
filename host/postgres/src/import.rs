//! Copying a single host's database into PostgreSQL.

use std::cell::Cell;
use std::path::Path;

use parlor_store::sql::{Access, Database, Failure, Result, Row, Sql, TABLES, Value, fold_journal};
use parlor_store::{Error, Sqlite, SqliteStore, params};

use crate::Postgres;

/// The tables that number their rows, and the column for that.
pub(crate) const NUMBERED: &[(&str, &str)] = &[
    ("rooms", "id"),
    ("chunks", "id"),
    ("matches", "number"),
    ("players", "id"),
    ("devices", "id"),
    ("audit", "id"),
    ("reports", "id"),
];

/// Runs a statement in PostgreSQL.
type Writer<'a> = &'a dyn Fn(&str, &[Value]) -> Result<()>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub table: &'static str,
    pub rows: u64,
}

/// Copies all that is in a data folder's database, or nothing. No host may be running on either side.
pub fn import(folder: &Path, target: &Postgres) -> parlor_store::Result<Vec<Imported>> {
    if !folder.join(SqliteStore::FILE_NAME).is_file() {
        let cause = format!("it has no {}", SqliteStore::FILE_NAME);
        return Err(Error::Unusable { database: format!("the data folder {}", folder.display()), cause });
    }
    let source = Sqlite::open(folder)?;
    let clock = source.transact(Access::Write, |from| fold_journal(from, source.host()));
    let clock = clock.map_err(|failure| source.explain(failure))?;
    let source_is_at_fault = Cell::new(false);
    let imported = target.transact(Access::Write, |to| {
        to.run("SET LOCAL idle_in_transaction_session_timeout = 0", &[])?;
        require_empty(to)?;
        // What these would add is copied too.
        to.run("ALTER TABLE ratings DISABLE TRIGGER count_rating", &[])?;
        to.run("ALTER TABLE players DISABLE TRIGGER add_first_device", &[])?;
        source_is_at_fault.set(true);
        let write: Writer = &|sql, values| to.run(sql, values).inspect_err(|_| source_is_at_fault.set(false));
        let imported = source.transact(Access::Read, |from| {
            NUMBERED.iter().try_for_each(|&(table, column)| continue_numbering(from, write, table, column))?;
            TABLES.iter().map(|&table| Ok(Imported { table, rows: copy(from, write, table)? })).collect()
        })?;
        source_is_at_fault.set(false);
        to.run("ALTER TABLE ratings ENABLE TRIGGER count_rating", &[])?;
        to.run("ALTER TABLE players ENABLE TRIGGER add_first_device", &[])?;
        to.run("UPDATE rooms SET host = NULL, left_at = ?1", params![clock])?;
        Ok(imported)
    });
    imported.map_err(|failure| if source_is_at_fault.get() { source.explain(failure) } else { target.explain(failure) })
}

fn require_empty(to: &dyn Sql) -> Result<()> {
    to.run(&format!("LOCK hosts, {}", TABLES.join(", ")), &[])?;
    for table in TABLES {
        if to.any(&format!("SELECT FROM {table} LIMIT 1"), &[])? {
            return Err(Failure::Other(
                "a host has used it already, and nothing was copied; name a new database".into(),
            ));
        }
    }
    Ok(())
}

/// Past every number that was ever given out, since a deleted room's or player's may still be named elsewhere.
fn continue_numbering(from: &dyn Sql, write: Writer, table: &str, column: &str) -> Result<()> {
    let sql = format!(
        "SELECT max(coalesce((SELECT max({column}) FROM {table}), 0),
                    coalesce((SELECT seq FROM sqlite_sequence WHERE name = ?1), 0)) + 1"
    );
    let next = from.one(&sql, params![table], |row| row.signed(0))?;
    write("SELECT setval(pg_get_serial_sequence(?1, ?2), ?3, false)", params![table, column, next])
}

fn copy(from: &dyn Sql, write: Writer, table: &str) -> Result<u64> {
    let columns = columns(from, table)?;
    let insert = insert(table, &columns);
    let mut rows = 0;
    from.each(&format!("SELECT {} FROM {table}", columns.join(", ")), &[], &mut |Row(values)| {
        rows += 1;
        write(&insert, values)
    })?;
    Ok(rows)
}

/// Those that SQLite has. PostgreSQL has more, for what only several hosts need.
pub(crate) fn columns(sqlite: &dyn Sql, table: &str) -> Result<Vec<String>> {
    sqlite.all("SELECT name FROM pragma_table_info(?1)", params![table], |row| row.text(0).map(String::from))
}

pub(crate) fn insert(table: &str, columns: &[String]) -> String {
    let places: Vec<String> = (1..=columns.len()).map(|place| format!("?{place}")).collect();
    format!("INSERT INTO {table} ({}) VALUES ({})", columns.join(", "), places.join(", "))
}
