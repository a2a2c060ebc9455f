//! The indexed part of the rooms' logs.

use std::ops::Range;

use rusqlite::Connection;

use super::entries;
use super::failure::{Failure, Result};
use super::query::{Query, bytes, signed, unsigned};
use super::rooms::RoomId;

pub(super) fn insert(database: &Connection, room: RoomId, range: Range<u64>, packed: &[u8]) -> Result<()> {
    let sql = "INSERT INTO chunks (room, log_start, log_end, entries) VALUES (?, ?, ?, ?)";
    database.run(sql, (room.0, signed(range.start), signed(range.end), packed)).map(drop)
}

pub(super) fn read(database: &Connection, room: RoomId, range: Range<u64>) -> Result<Vec<Vec<u8>>> {
    let mut found = Vec::new();
    let sql = "SELECT log_start, entries FROM chunks WHERE room = ? AND log_end > ? AND log_start < ? ORDER BY log_end";
    database.each(sql, (room.0, signed(range.start), signed(range.end)), |row| {
        within(&range, unsigned(row, 0)?, bytes(row, 1)?).try_for_each(|entry| entry.map(|e| found.push(e.to_vec())))
    })?;
    if found.len() as u64 == range.end.saturating_sub(range.start) {
        Ok(found)
    } else {
        Err(Failure::damaged("a part of a room's log is missing"))
    }
}

/// The size of the entries in a range. It reads only the chunks that straddle the range's ends.
pub(super) fn size(database: &Connection, room: RoomId, range: Range<u64>) -> Result<u64> {
    let sql = "SELECT log_start, length(entries) - (log_end - log_start) * ?4,
                      CASE WHEN log_start < ?2 OR log_end > ?3 THEN entries END
               FROM chunks WHERE room = ?1 AND log_end > ?2 AND log_start < ?3";
    let params = (room.0, signed(range.start), signed(range.end), signed(entries::PREFIX_BYTES));
    let sizes = database.all(sql, params, |row| match row.get::<_, Option<Vec<u8>>>(2)? {
        Some(packed) => within(&range, unsigned(row, 0)?, &packed).map(|entry| Ok(entry?.len() as u64)).sum(),
        None => unsigned(row, 1),
    })?;
    Ok(sizes.iter().sum())
}

fn within<'a>(range: &Range<u64>, start: u64, packed: &'a [u8]) -> impl Iterator<Item = Result<&'a [u8]>> {
    (start..).zip(entries::unpack(packed)).filter(|(index, _)| range.contains(index)).map(|(_, entry)| entry)
}

/// The ids of the chunks that touch a range and that neither their room nor a finished match needs.
pub(super) fn unneeded(database: &Connection, room: RoomId, range: Range<u64>) -> Result<Vec<i64>> {
    let sql = "SELECT id FROM chunks AS chunk WHERE room = ?1 AND log_end > ?2 AND log_start < ?3
               AND NOT EXISTS (SELECT 1 FROM rooms WHERE id = ?1 AND keep_from < chunk.log_end)
               AND NOT EXISTS (SELECT 1 FROM matches
                               WHERE room = ?1 AND log_end > chunk.log_start AND log_start < chunk.log_end)";
    database.all(sql, (room.0, signed(range.start), signed(range.end)), |row| Ok(row.get(0)?))
}

pub(super) fn delete_unneeded(database: &Connection, room: RoomId, range: Range<u64>) -> Result<()> {
    unneeded(database, room, range)?.into_iter().try_for_each(|chunk| delete(database, chunk))
}

pub(super) fn delete(database: &Connection, chunk: i64) -> Result<()> {
    database.run("DELETE FROM chunks WHERE id = ?", [chunk]).map(drop)
}
