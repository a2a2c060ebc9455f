//! The indexed part of the rooms' logs.

use std::ops::Range;

use super::rooms::RoomId;
use super::{Failure, Result, Row, Sql, entries};
use crate::params;

/// Selects from `chunks` those of room ?1 that no finished match needs.
const UNPLAYED: &str = "room = ?1 AND NOT EXISTS (SELECT 1 FROM matches WHERE matches.room = ?1
                        AND matches.log_end > chunks.log_start AND matches.log_start < chunks.log_end)";

pub(super) fn insert(database: &dyn Sql, room: RoomId, range: Range<u64>, packed: &[u8]) -> Result<()> {
    let sql = "INSERT INTO chunks (room, log_start, log_end, entries) VALUES (?1, ?2, ?3, ?4)";
    database.run(sql, params![room.0, range.start, range.end, packed])
}

pub(super) fn read(database: &dyn Sql, room: RoomId, range: Range<u64>) -> Result<Vec<Vec<u8>>> {
    let mut found = Vec::new();
    let sql =
        "SELECT log_start, entries FROM chunks WHERE room = ?1 AND log_end > ?2 AND log_start < ?3 ORDER BY log_end";
    database.each(sql, params![room.0, range.start, range.end], &mut |row| {
        within(&range, row.unsigned(0)?, row.bytes(1)?).try_for_each(|entry| entry.map(|e| found.push(e.to_vec())))
    })?;
    if found.len() as u64 == range.end.saturating_sub(range.start) {
        Ok(found)
    } else {
        Err(Failure::damaged("a part of a room's log is missing"))
    }
}

/// The size of the entries in a range. It reads only the chunks that straddle the range's ends.
pub(super) fn size(database: &dyn Sql, room: RoomId, range: Range<u64>) -> Result<u64> {
    let sql = "SELECT log_start, length(entries) - (log_end - log_start) * ?4,
                      CASE WHEN log_start < ?2 OR log_end > ?3 THEN entries END
               FROM chunks WHERE room = ?1 AND log_end > ?2 AND log_start < ?3";
    let params = params![room.0, range.start, range.end, entries::PREFIX_BYTES];
    let sizes = database.all(sql, params, |row| match row.optional(2, Row::bytes)? {
        Some(packed) => within(&range, row.unsigned(0)?, packed).map(|entry| Ok(entry?.len() as u64)).sum(),
        None => row.unsigned(1),
    })?;
    Ok(sizes.iter().sum())
}

fn within<'a>(range: &Range<u64>, start: u64, packed: &'a [u8]) -> impl Iterator<Item = Result<&'a [u8]>> {
    (start..).zip(entries::unpack(packed)).filter(|(index, _)| range.contains(index)).map(|(_, entry)| entry)
}

/// Deletes those that the room has needed so far, and that end by this index.
pub(super) fn let_go(database: &dyn Sql, room: RoomId, until: u64) -> Result<()> {
    let kept_from = "(SELECT keep_from FROM rooms WHERE id = ?1)";
    let sql = format!("DELETE FROM chunks WHERE log_end > {kept_from} AND log_end <= ?2 AND {UNPLAYED}");
    database.run(&sql, params![room.0, until])
}

/// Marks for deletion those of a deleted match that nothing else needs.
pub(super) fn mark_pruned(database: &dyn Sql, room: RoomId, range: Range<u64>) -> Result<()> {
    let sql = format!(
        "INSERT INTO pruned_chunks (chunk) SELECT id FROM chunks WHERE log_end > ?2 AND log_start < ?3 AND {UNPLAYED}
         AND NOT EXISTS (SELECT 1 FROM rooms WHERE rooms.id = ?1 AND keep_from < chunks.log_end) ON CONFLICT DO NOTHING"
    );
    database.run(&sql, params![room.0, range.start, range.end])
}
