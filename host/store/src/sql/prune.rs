//! Forgetting. One read finds what can go, and short transactions delete it between commits.

use super::rooms::RoomId;
use super::{Access, Database, Result, Sql, chunks};
use crate::{Retention, params};

const ROWS_PER_STEP: usize = 64;
const BYTES_PER_STEP: u64 = 1 << 20;
/// A match that takes more than one such part of the cap is the first to go, so it never pushes more than that out.
const LARGE_SHARE: u64 = 16;

pub(super) fn prune(database: &impl Database, retention: &Retention) -> Result<usize> {
    let mut pruned = 0;
    for numbers in database.transact(Access::Read, |sql| old_matches(sql, retention))?.chunks(ROWS_PER_STEP) {
        pruned += step(database, |sql| numbers.iter().map(|&number| delete_match(sql, number)).sum::<Result<usize>>())?;
    }
    while step(database, delete_some_chunks)? {}
    Ok(pruned)
}

/// Every host prunes, and they take turns.
fn step<T>(database: &impl Database, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
    database.transact(Access::Write, |sql| sql.take_turn("pruning").and_then(|()| work(sql)))
}

fn old_matches(database: &dyn Sql, retention: &Retention) -> Result<Vec<i64>> {
    let sql = "SELECT number FROM matches WHERE ended_at < ?1 ORDER BY ended_at, number";
    let mut numbers = database.all(sql, params![retention.not_before], |row| row.signed(0))?;
    if retention.max_bytes < u64::MAX {
        let sql = "SELECT number FROM (
                       SELECT number, ended_at, sum(log_bytes) OVER (
                           ORDER BY CASE WHEN log_bytes > ?3 THEN log_bytes ELSE 0 END, ended_at DESC, number DESC
                       ) AS bytes FROM matches WHERE ended_at >= ?2
                   ) AS sized WHERE CAST(bytes AS BIGINT) > ?1 ORDER BY ended_at, number";
        let params = params![retention.max_bytes, retention.not_before, retention.max_bytes / LARGE_SHARE];
        numbers.extend(database.all(sql, params, |row| row.signed(0))?);
    }
    Ok(numbers)
}

/// Returns how many went: none, if another call was quicker.
fn delete_match(database: &dyn Sql, number: i64) -> Result<usize> {
    let sql = "DELETE FROM matches WHERE number = ?1 RETURNING room, log_start, log_end";
    let log = database.one(sql, params![number], |row| Ok((row.signed(0)?, row.unsigned(1)?..row.unsigned(2)?)))?;
    log.map_or(Ok(0), |(room, log)| chunks::mark_pruned(database, RoomId(room), log).map(|()| 1))
}

/// Returns whether there were any.
fn delete_some_chunks(database: &dyn Sql) -> Result<bool> {
    let sql = "SELECT id, length(entries) FROM pruned_chunks CROSS JOIN chunks WHERE id = chunk LIMIT ?1";
    let pruned = database.all(sql, params![ROWS_PER_STEP], |row| Ok((row.signed(0)?, row.unsigned(1)?)))?;
    let mut bytes = 0;
    for &(chunk, size) in &pruned {
        database.run("DELETE FROM chunks WHERE id = ?1", params![chunk])?;
        bytes += size;
        if bytes >= BYTES_PER_STEP {
            break;
        }
    }
    Ok(!pruned.is_empty())
}
