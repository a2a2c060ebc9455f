//! Forgetting. The reader finds what can go, and the writer deletes it in short transactions between commits.

use rusqlite::Connection;

use super::failure::Result;
use super::query::{Query, signed, unsigned};
use super::rooms::RoomId;
use super::{SqliteStore, chunks};
use crate::Retention;

const ROWS_PER_STEP: usize = 64;
const BYTES_PER_STEP: u64 = 1 << 20;

/// Selects from `players` those whose nick was held until before ?1, and who left no trace.
const TRACELESS: &str = "held_until < ?1 AND NOT seated
                         AND NOT EXISTS (SELECT 1 FROM match_players WHERE player = players.id)
                         AND NOT EXISTS (SELECT 1 FROM ratings WHERE player = players.id)";

pub(super) fn prune(store: &SqliteStore, retention: &Retention) -> crate::Result<usize> {
    let mut pruned = 0;
    for step in store.read(|database| old_matches(database, retention))?.chunks(ROWS_PER_STEP) {
        pruned +=
            store.write(|database| step.iter().map(|&number| delete_match(database, number)).sum::<Result<usize>>())?;
    }
    while store.write(delete_some_chunks)? {}

    let not_before = signed(retention.not_before);
    let sql = format!("SELECT id FROM players WHERE {TRACELESS}");
    let players: Vec<i64> = store.read(|database| database.all(&sql, [not_before], |row| Ok(row.get(0)?)))?;
    // A player may have come back since.
    let sql = format!("DELETE FROM players WHERE id = ?2 AND {TRACELESS}");
    for step in players.chunks(ROWS_PER_STEP) {
        store.write(|database| step.iter().try_for_each(|&id| database.run(&sql, [not_before, id]).map(drop)))?;
    }
    Ok(pruned)
}

/// Oldest first.
fn old_matches(database: &Connection, retention: &Retention) -> Result<Vec<i64>> {
    let (mut old, mut bytes) = (Vec::new(), 0);
    database.each(
        "SELECT number, ended_at, log_bytes FROM matches ORDER BY ended_at DESC, number DESC",
        [],
        |row| {
            bytes += unsigned(row, 2)?;
            if bytes > retention.max_bytes || unsigned(row, 1)? < retention.not_before {
                old.push(row.get(0)?);
            }
            Ok(())
        },
    )?;
    old.reverse();
    Ok(old)
}

/// Returns how many went: none, if another call was quicker.
fn delete_match(database: &Connection, number: i64) -> Result<usize> {
    let sql = "DELETE FROM matches WHERE number = ? RETURNING room, log_start, log_end";
    let logs = database.all(sql, [number], |row| Ok((RoomId(row.get(0)?), unsigned(row, 1)?..unsigned(row, 2)?)))?;
    for (room, log) in &logs {
        for chunk in chunks::unneeded(database, *room, log.clone())? {
            database.run("INSERT OR IGNORE INTO pruned_chunks (chunk) VALUES (?)", [chunk])?;
        }
    }
    Ok(logs.len())
}

/// Returns whether there were any.
fn delete_some_chunks(database: &Connection) -> Result<bool> {
    let sql = "SELECT id, length(entries) FROM pruned_chunks CROSS JOIN chunks ON id = chunk LIMIT ?";
    let pruned = database.all(sql, [signed(ROWS_PER_STEP)], |row| Ok((row.get(0)?, unsigned(row, 1)?)))?;
    let mut bytes = 0;
    for &(chunk, size) in &pruned {
        chunks::delete(database, chunk)?;
        bytes += size;
        if bytes >= BYTES_PER_STEP {
            break;
        }
    }
    Ok(!pruned.is_empty())
}
