//! Copying what all hosts have stored into a single host's database, while they run.

use std::path::Path;
use std::sync::Arc;

use parlor_model::HostTime;
use parlor_store::sql::{Access, Result, Row, Sql, TABLES, fold_journal};
use parlor_store::{HostId, RoomSummary, Sqlite, params};

use crate::connection::Connection;
use crate::import::{NUMBERED, columns, insert};
use crate::settings::Settings;
use crate::transaction::Transaction;

/// How many rows are in memory at once. Those of some tables are large.
const ROWS_PER_FETCH: usize = 64;

/// The copy is of one moment. Its rooms are as if their hosts had died then, and one had taken them all over.
pub(crate) fn export(settings: &Arc<Settings>, file: &Path) -> Result<()> {
    let connection = Connection::open_for_long_work(settings)?;
    let transaction = Transaction::begin(&connection, Access::Read, HostId::default());
    let from: &dyn Sql = &transaction;
    from.run("SET LOCAL idle_in_transaction_session_timeout = 0", &[])?;
    Sqlite::make(file, |to| {
        TABLES.iter().try_for_each(|table| copy(from, to, table, None))?;
        for &(table, column) in NUMBERED {
            let sql = "SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence(?1, ?2)::regclass), 0)";
            let last = from.one(sql, params![table, column], |row| row.signed(0))?;
            to.run("DELETE FROM sqlite_sequence WHERE name = ?1", params![table])?;
            to.run("INSERT INTO sqlite_sequence VALUES (?1, ?2)", params![table, last])?;
        }
        put_rooms_on_one_clock(from, to)
    })
}

fn put_rooms_on_one_clock(from: &dyn Sql, to: &dyn Sql) -> Result<()> {
    let read = |row: &Row| Ok((row.signed(0)?, HostTime(row.unsigned(1)?)));
    // Each is a column of `rooms`, a value of it, and where the clock of those rooms has stopped.
    let mut groups = Vec::new();
    for (host, adopted_at) in from.all("SELECT id, adopted_at FROM hosts", &[], read)? {
        copy(from, to, "journal", Some(host))?;
        groups.push(("host", host, fold_journal(to, HostId(host))?.max(adopted_at)));
    }
    let orphans = from.all("SELECT id, left_at FROM rooms WHERE host IS NULL", &[], read)?;
    groups.extend(orphans.into_iter().map(|(room, left_at)| ("id", room, left_at)));
    let clock = groups.iter().map(|&(.., stopped_at)| stopped_at).max().unwrap_or_default();
    for (column, value, stopped_at) in groups {
        let sql = format!(
            "UPDATE rooms SET host = 0, clock_offset = clock_offset - ?2,
                 wake_at = CASE WHEN wake_at > ?3 THEN wake_at + ?2 ELSE wake_at END WHERE {column} = ?1"
        );
        to.run(&sql, params![value, clock.since(stopped_at), RoomSummary::AWAKE])?;
    }
    to.run("DELETE FROM journal", &[])?;
    to.run("INSERT INTO journal (position, host, clock, records) VALUES (0, 0, ?1, x'')", params![clock])
}

/// Replaces the table's rows, which may be a trigger's, with all that PostgreSQL has or with one host's.
fn copy(from: &dyn Sql, to: &dyn Sql, table: &str, host: Option<i64>) -> Result<()> {
    let columns = columns(to, table)?;
    let insert = insert(table, &columns);
    let filter = host.map_or_else(String::new, |host| format!("WHERE host = {host}"));
    to.run(&format!("DELETE FROM {table}"), &[])?;
    // As a read it is sent at once, and a fetch can be prepared only after it.
    from.any(
        &format!("DECLARE {table}_rows NO SCROLL CURSOR FOR SELECT {} FROM {table} {filter}", columns.join(", ")),
        &[],
    )?;
    let mut rows = ROWS_PER_FETCH;
    while rows == ROWS_PER_FETCH {
        rows = 0;
        from.each(&format!("FETCH {ROWS_PER_FETCH} FROM {table}_rows"), &[], &mut |Row(values)| {
            rows += 1;
            to.run(&insert, values)
        })?;
    }
    from.run(&format!("CLOSE {table}_rows"), &[])
}
